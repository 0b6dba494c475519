/** A course is one list of lessons, which its classes, if it has any, cut into stretches. */
import { COURSES } from '../../../../lessons/courses';
import type { Language } from '../../../../world/lessons/api';
import type { Course, Source } from '../../../state/lesson-place';

export interface Class {
  title: string;
  minutes: number;
  lessons: Source[];
}

/** The last class takes all that are left, so a lesson that is added joins it. */
export function classesOf({ lessons, classes = [] }: Course): Class[] {
  const rest = [...lessons];
  return classes.map(({ title, minutes, size }, at) => ({
    title,
    minutes,
    lessons: rest.splice(0, at === classes.length - 1 ? Infinity : size),
  }));
}

function courseOf(title: string, all: Class[]): Course {
  const classes = all.filter(({ lessons }) => lessons.length > 0);
  return {
    title,
    lessons: classes.flatMap(({ lessons }) => lessons),
    classes: classes.map(({ title, minutes, lessons }) => ({ title, minutes, size: lessons.length })),
  };
}

/** The class that has the course's lesson `index`, and that lesson's place in it. */
export function locate(classes: Class[], index: number): { home: Class; at: number } | null {
  let at = index;
  for (const home of classes) {
    if (at < home.lessons.length) return { home, at };
    at -= home.lessons.length;
  }
  return null;
}

export function without(course: Course, index: number): Course {
  const classes = classesOf(course);
  const found = locate(classes, index);
  if (!found) return { ...course, lessons: course.lessons.toSpliced(index, 1) };
  found.home.lessons.splice(found.at, 1);
  return courseOf(course.title, classes);
}

/** At the edge of its class, a lesson crosses into the next one and passes nothing. */
export function moved(course: Course, index: number, by: 1 | -1): Course {
  const classes = classesOf(course);
  const found = locate(classes, index);
  const { lessons } = course;
  if (!found || found.home.lessons[found.at + by])
    return {
      ...course,
      lessons: lessons.with(index, lessons[index + by]!).with(index + by, lessons[index]!),
    };
  const neighbour = classes[classes.indexOf(found.home) + by]!;
  neighbour.lessons.splice(by === 1 ? 0 : Infinity, 0, ...found.home.lessons.splice(found.at, 1));
  return courseOf(course.title, classes);
}

export function readyCourses(language: Language): { id: string; summary: string; course: Course }[] {
  return COURSES.map(({ id, title, summary, classes }) => ({
    id,
    summary: summary[language],
    course: courseOf(
      title[language],
      classes.map((it) => ({ ...it, title: it.title[language], lessons: it.lessons.map((id) => ({ id })) })),
    ),
  }));
}
