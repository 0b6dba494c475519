import { ChevronDown, GraduationCap } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLanguage, useText } from '../../../kit/text/language';
import { chooseCourse, useCourses } from '../kept/courses';
import { CourseShelf } from './CourseShelf';
import { readyCourses } from '../kept/plan';
import { libraryText } from './text';

export function ReadyCourses(): ReactNode {
  const text = useText(libraryText);
  const ready = readyCourses(useLanguage((state) => state.language));
  const chosen = useCourses((courses) => courses.chosen);
  const open = ready.find(({ id }) => id === chosen);
  return (
    <>
      <div className="ready-courses" role="group" aria-label={text.readyCourses}>
        {ready.map(({ id, summary, course }) => (
          <button
            key={id}
            type="button"
            className="lesson-tile"
            data-course={id}
            aria-expanded={id === chosen}
            onClick={() => chooseCourse(id === chosen ? undefined : id)}
          >
            <span className="tile-number">
              <GraduationCap size={16} aria-hidden />
            </span>
            <strong>{course.title}</strong>
            <span className="soft tile-summary">{summary}</span>
            <ChevronDown size={18} aria-hidden />
          </button>
        ))}
      </div>
      {open && <CourseShelf course={open.course} ready />}
    </>
  );
}
