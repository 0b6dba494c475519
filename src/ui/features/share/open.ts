/** Opens what a link or a file holds, always as a run of its own. */
import { checkFiles } from '../../state/aside';
import { save } from '../../state/autosave';
import { ask } from '../../state/connection';
import { features } from '../../state/features';
import { lessonPlace, showLibrary } from '../../state/lesson';
import { loadLessonRun } from '../../state/lesson-run';
import { enter, unsaved } from '../../state/load';
import { dismiss, notify } from '../../state/notices';
import { standAtPlace } from '../../state/place';
import { Place } from '../../state/storage/place';
import { work } from '../../state/work';
import { gather } from '../../state/files/gather';
import { gatherHandIns } from '../../state/files/hand-ins';
import { isRedisKind } from '../../state/files/kinds';
import { offerFiles, storeFiles } from '../../state/files/open';
import { claimIn, showClaim } from '../../state/claims';
import { withoutAnswers } from './answers';
import { withDetails } from './details';
import { type OwnFiles, repoint, unpack } from './enclosures';
import { readFile } from './file';
import { readLink } from './link';
import { problemText } from './problems';
import type { Problem, Reading, Shared } from './shared';

export { supplyFiles } from './supply';

type Source = 'link' | 'file';

function refuse(source: Source, problem: Problem): void {
  showLibrary(null);
  notify({ kind: 'refused', source, problem: problemText(problem) });
}

async function loadShared(run: unknown, own: OwnFiles, place: Partial<Place>, source: Source): Promise<void> {
  await save();
  const opened = await ask((world) => world.open(run));
  if (!opened.ok) return notify({ kind: 'refused', source, problem: opened.problem });
  const done = opened.run.lines.length;
  const held: Partial<Place> = { ...place, hold: 'shared' };
  await enter(opened, unsaved(done), held);
  for (const [hash, files] of own) await storeFiles(hash, files);
  if (opened.stopped) notify({ kind: 'cutShort', done });
  else await standAtPlace(place, true);
}

/** The lesson has opened at its page's start. This takes its world on to where the sender stood. */
async function loadSharedInLesson(run: unknown, place: Partial<Place>): Promise<void> {
  const opened = await loadLessonRun(() => ask((world) => world.open(run)), place);
  if (opened.ok && !opened.stopped) await standAtPlace(place, true);
}

export async function openShared(shared: Shared, source: Source): Promise<void> {
  const { lesson, place = {}, details } = shared;
  let { run } = shared;
  const own: OwnFiles = new Map();
  for (const [hash, files] of unpack(shared)) {
    const checked = await checkFiles(files);
    if (checked?.ok === false) notify({ kind: 'refused', source, problem: checked.problem });
    if (!checked?.ok) return;
    own.set(checked.hash, files);
    run &&= repoint(run, hash, checked.hash);
  }
  await withDetails(details, async () => {
    if (lesson === undefined) return work('replay', () => loadShared(run, own, place, source));
    await features.openLessonPlace(lesson);
    if (run !== undefined && lessonPlace()) await work('replay', () => loadSharedInLesson(run, place));
  });
}

async function open(reading: Reading, source: Source): Promise<void> {
  dismiss('refused');
  if ('problem' in reading) return refuse(source, reading.problem);
  // It would cover what opens. A course or an assignment brings it back.
  showLibrary(null);
  await openShared({ ...reading.shared, lesson: withoutAnswers(reading.shared.lesson) }, source);
}

export async function openLink(fragment: string): Promise<void> {
  const claim = claimIn(fragment);
  if (claim === undefined) await open(readLink(fragment), 'link');
  else showClaim(claim, true);
}

async function isHandIn(file: File): Promise<boolean> {
  return /^\s*\{\s*"redscopeHandIn"/.test(await file.slice(0, 100).text());
}

/** Hand-ins go together, with whatever lay among them, and so do Redis's files. Of anything else, the first is opened. */
export async function openFiles(picked: (File | FileSystemEntry)[]): Promise<void> {
  const files = (await gatherHandIns(picked)) ?? [];
  if ((await Promise.all(files.map(isHandIn))).includes(true))
    return features.openLessonPlace({ kind: 'handIns', files });
  const found = await gather(picked);
  if (!found) return refuse('file', { cause: 'crowded' });
  const ofRedis = found.filter(({ kind }) => isRedisKind(kind));
  if (ofRedis.length > 0) {
    showLibrary(null);
    return offerFiles(ofRedis);
  }
  const [first] = found;
  if (first?.kind === 'lesson') return features.openLessonFile(first.file);
  await open(first ? await readFile(first.file) : { problem: { cause: 'foreign' } }, 'file');
}
