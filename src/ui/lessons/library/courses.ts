/** The course that this visitor is putting together, and those that others have sent. */
import * as v from 'valibot';
import { create } from 'zustand';
import { localText } from '../../preferences/web-storage';
import { Course, MAX_TEXT, sameSource } from '../place';

const KEY = 'redscope.courses.1';

const Courses = v.object({ own: Course, received: v.array(Course) });
type Courses = v.InferOutput<typeof Courses>;

const Stored = v.pipe(v.string(), v.parseJson(), Courses);

function stored(): Courses | null {
  const read = v.safeParse(Stored, localText.getItem(KEY));
  return read.success ? read.output : null;
}

export const useCourses = create<Courses>(
  () => stored() ?? { own: { title: '', lessons: [] }, received: [] },
);

// Each tab takes up the other's changes, so that neither writes an old copy over them.
addEventListener('storage', ({ key }) => key === KEY && useCourses.setState(stored() ?? {}));

function change(part: Partial<Courses>): void {
  useCourses.setState(part);
  localText.setItem(KEY, JSON.stringify(useCourses.getState()));
}

export function editCourse(part: Partial<Course>): void {
  change({ own: { ...useCourses.getState().own, ...part } });
}

/** The course holds a draft as its text, so that it can be shared whole. */
export function followDraft(before: string, text: string): void {
  const { lessons } = useCourses.getState().own;
  const at = lessons.findIndex((source) => sameSource(source, { text: before }));
  if (at !== -1 && text.length <= MAX_TEXT) editCourse({ lessons: lessons.with(at, { text }) });
}

function receivedBut(course: Course): Course[] {
  const text = JSON.stringify(course);
  return useCourses.getState().received.filter((other) => JSON.stringify(other) !== text);
}

export function receiveCourse(course: Course): void {
  change({ received: [course, ...receivedBut(course)] });
}

export function forgetCourse(course: Course): void {
  change({ received: receivedBut(course) });
}
