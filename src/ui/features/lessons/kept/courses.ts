/** The course that this visitor is putting together, those that others have sent, and the ready one that is open. */
import * as v from 'valibot';
import { create } from 'zustand';
import { keptStore } from '../../../kit/kept-store';
import { localText } from '../../../kit/web-storage';
import { Course, MAX_TEXT, sameSource } from '../../../state/lesson-place';
import { readyCourses } from './plan';

const KEY = 'redscope.courses.1';

const Courses = v.object({ own: Course, received: v.array(Course), chosen: v.optional(v.string()) });
type Courses = v.InferOutput<typeof Courses>;

const Stored = v.pipe(v.string(), v.parseJson(), Courses);

function stored(): Courses | null {
  const read = v.safeParse(Stored, localText.getItem(KEY));
  return read.success ? read.output : null;
}

export const useCourses = keptStore<Courses>({ own: { title: '', lessons: [] }, received: [] }, () => {
  useCourses.setState({ ...stored() });
  // Each tab takes up the other's changes, so that neither writes an old copy over them.
  addEventListener(
    'storage',
    ({ key }) => key === KEY && useCourses.setState({ chosen: undefined, ...stored() }),
  );
});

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

const alike = (a: Course, b: Course): boolean => JSON.stringify(a) === JSON.stringify(b);

function receivedBut(course: Course): Course[] {
  return useCourses.getState().received.filter((other) => !alike(other, course));
}

export function receiveCourse(course: Course): void {
  change({ received: [course, ...receivedBut(course)] });
}

export function forgetCourse(course: Course): void {
  change({ received: receivedBut(course) });
}

export function chooseCourse(chosen: string | undefined): void {
  change({ chosen });
}

/** Whether a copy has just pushed a course out of the builder. */
export const usePutAside = create(() => false);

/** The builder holds one course, so work that is in it goes to the library's top, from where it can be copied back. */
export function copyCourse(course: Course): void {
  const { own } = useCourses.getState();
  const ready = [...readyCourses('en'), ...readyCourses('zh')].map((it) => it.course);
  const worthKeeping = own.lessons.length > 0 && ![course, ...ready].some((other) => alike(other, own));
  if (worthKeeping) receiveCourse(own);
  usePutAside.setState(worthKeeping, true);
  change({ own: course });
}
