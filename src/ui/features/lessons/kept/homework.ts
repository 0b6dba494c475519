/** The assignments that were set or opened in this browser, and all work that was done on them. */
import * as v from 'valibot';
import { Assignment } from '../../../../homework/formats';
import { studentKey } from '../../../../homework/names';
import { keptStore } from '../../../kit/kept-store';
import { localText } from '../../../kit/web-storage';
import { mergeWorks, Work } from './work';

const ASSIGNMENTS = 'redscope.assignments.1';
const WORK = 'redscope.homework.1';

const Kept = v.object({
  assignment: Assignment,
  /** It came by a link or a file, and so is there to be done. */
  received: v.boolean(),
  /** Who is doing it. */
  student: v.optional(v.string()),
});
export type Kept = v.InferOutput<typeof Kept>;

/** Null if there is nothing to read. What is damaged is put aside before it can be written over. */
function stored<T>(key: string, element: v.GenericSchema<unknown, T>): T[] | null {
  const text = localText.getItem(key);
  const read = v.safeParse(v.pipe(v.string(), v.parseJson(), v.array(element)), text);
  if (text !== null && !read.success) localText.setItem(`${key}.damaged`, text);
  return read.success ? read.output : null;
}

export const useHomework = keptStore<{ kept: Kept[]; works: Work[] }>({ kept: [], works: [] }, () => {
  const takeUp = (): void => useHomework.setState({ kept: stored(ASSIGNMENTS, Kept) ?? [] });
  takeUp();
  addWork();
  addEventListener('storage', ({ key, newValue }) => {
    if (key === ASSIGNMENTS) takeUp();
    if (key === WORK && newValue !== null) addWork();
  });
});

/** What is stored comes first, so an answer that another tab has given stays the first. */
export function addWork(...added: Work[]): void {
  const before = stored(WORK, Work) ?? [];
  const works = mergeWorks([...before, ...useHomework.getState().works, ...added]);
  useHomework.setState({ works });
  // Written as it will be read, so that two tabs agree on whether there is anything new.
  const text = JSON.stringify(v.parse(v.array(Work), works));
  if (text !== JSON.stringify(before)) localText.setItem(WORK, text);
}

function change(edit: (kept: Kept[]) => Kept[]): void {
  const kept = edit(useHomework.getState().kept);
  useHomework.setState({ kept });
  localText.setItem(ASSIGNMENTS, JSON.stringify(kept));
}

/** It goes to the top of the list. */
export function keepAssignment(assignment: Assignment, received: boolean): void {
  change((kept) => {
    const known = kept.find((it) => it.assignment.id === assignment.id);
    const others = kept.filter((it) => it !== known);
    return [{ assignment, ...known, received: received || known?.received === true }, ...others];
  });
}

/** The work on it stays, and is there again when its link is opened. */
export function forgetAssignment({ id }: Assignment): void {
  change((kept) => kept.filter(({ assignment }) => assignment.id !== id));
}

export function nameStudent({ id }: Assignment, student: string | undefined): void {
  if (student !== undefined) addWork({ redscopeHandIn: 1, assignment: id, student, sheets: [] });
  change((kept) => kept.map((it) => (it.assignment.id === id ? { ...it, student } : it)));
}

export function workOf(works: Work[], { assignment: { id }, student = '' }: Kept): Work | undefined {
  return works.find((work) => work.assignment === id && studentKey(work.student) === studentKey(student));
}
