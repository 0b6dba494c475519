/** Assignments and hand-ins that come by a link or a drop. */
import { readAssignment, readHandInFile } from '../../../homework/formats';
import { whyUnread } from '../../../homework/messages';
import type { Localized } from '../../../world/api';
import { EMBEDDED } from '../../kit/embedded';
import { showLibrary } from '../../state/lesson';
import { notify } from '../../state/notices';
import { keepAssignment, useHomework } from './kept/homework';
import { markFiles } from './marking';
import { refusals } from './text';

/** The library would cover the notice. */
function refuse(source: 'link' | 'file', problem: Localized): void {
  showLibrary(null);
  notify({ kind: 'refused', source, problem });
}

export function receiveAssignment(data: unknown): void {
  const read = readAssignment(data);
  if ('cause' in read) return refuse('link', whyUnread(read, 'assignment'));
  if (EMBEDDED) return refuse('link', refusals.embeddedHomework);
  keepAssignment(read, true);
  showLibrary('lessons');
}

/** They are marked for the assignment that most of them name. */
export async function receiveHandIns(files: File[]): Promise<void> {
  const named: string[] = [];
  for (const file of files) {
    const read = await readHandInFile(file);
    if (!('cause' in read)) named.push(read.assignment);
  }
  const [best] = useHomework
    .getState()
    .kept.map(({ assignment }) => ({ assignment, count: named.filter((id) => id === assignment.id).length }))
    .toSorted((a, b) => b.count - a.count);
  if (!best?.count) return refuse('file', refusals.noAssignment);
  showLibrary('course');
  void markFiles(best.assignment, files);
}
