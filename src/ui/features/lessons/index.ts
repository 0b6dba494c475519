/** What the shell needs of the lessons. All the rest is fetched when it is first used. */
export { lessonPlace, openLessonFile, openLessonPlace, turnLesson } from './entry';
export { LessonPanel, LessonsButton, Library } from './Mounts';
export { useLesson } from './store';
