/** Decides what the page opens: the link in its address, the lesson it was in, or the visitor's own run. */
import { EMBEDDED } from '../../kit/embedded';
import { tabText } from '../../kit/web-storage';
import { tabRunId } from '../../state/current';
import { useLesson } from '../../state/lesson';
import { notify, useNotices } from '../../state/notices';
import { lentDetails } from '../../state/preferences';
import { resumeRun } from '../../state/runs';
import { useRun } from '../../state/store';
import { offerUnrunLines } from '../../state/unrun';
import { work } from '../../state/work';
import { currentShared } from './current';
import { withDetails } from './details';
import { opener } from './opener';
import { readShared } from './shared';

const TAB_LESSON = 'redscope.lesson';
const TAB_DETAILS = 'redscope.details';

/** The history entry records how far its link got, so a reload never repeats one that hangs. */
type LinkState = 'opening' | 'opened' | null;

let shown: string | null = null;

function linkInAddress(): string | null {
  return /^#(v\d|v$|claim=)/i.test(location.hash) ? location.hash.slice(1) : null;
}

/** The link stays in the address, to be bookmarked or passed on, until the user goes beyond it. */
function dropLinkOnceLeft(fragment: string): void {
  const arrived = useRun.getState();
  const stop = useRun.subscribe(({ run, lineCount }) => {
    if (run?.id === arrived.run?.id && lineCount === arrived.lineCount) return;
    stop();
    if (linkInAddress() !== fragment || EMBEDDED) return;
    shown = null;
    history.replaceState(null, '', location.pathname + location.search);
  });
}

/** Something must be on the stage, even if what was asked for was refused. */
async function ensureRun(): Promise<void> {
  await work('replay', () => Promise.resolve());
  if (useRun.getState().run) return;
  const { notices } = useNotices.getState();
  await resumeRun();
  notices.forEach(notify);
}

async function follow(fragment: string): Promise<void> {
  shown = fragment;
  history.replaceState('opening' satisfies LinkState, '');
  await opener.run(({ openLink }) => openLink(fragment));
  await ensureRun();
  if (linkInAddress() !== fragment) return;
  history.replaceState('opened' satisfies LinkState, '');
  dropLinkOnceLeft(fragment);
}

function onNavigation(): void {
  const fragment = linkInAddress();
  if (fragment && (fragment !== shown || history.state === null)) void follow(fragment);
}

/** Kept only by a page that has no long work under way, and taken at once, so a lesson that hangs is not opened again. */
function keepLesson(): void {
  if (!useLesson.getState().open) return;
  const shared = currentShared();
  if (shared.lesson !== undefined && useRun.getState().busy === null)
    tabText.setItem(TAB_LESSON, JSON.stringify(shared));
}

function takeLesson(): string | null {
  const kept = tabText.getItem(TAB_LESSON);
  tabText.removeItem(TAB_LESSON);
  return kept;
}

/** A link's Details switch outlasts a reload, as its run does. */
function keepDetails(): void {
  tabText.setItem(TAB_DETAILS, String(lentDetails()));
}

function keptDetails(): boolean | undefined {
  return { true: true, false: false }[tabText.getItem(TAB_DETAILS) ?? ''];
}

export async function arrive(): Promise<void> {
  // Entering the address that is already there changes no hash, but does pop the state.
  addEventListener('popstate', onNavigation);
  addEventListener('hashchange', onNavigation);
  addEventListener('pagehide', keepLesson);
  addEventListener('pagehide', keepDetails);
  addEventListener('pageshow', ({ persisted }) => persisted && takeLesson());

  const fragment = linkInAddress();
  const state = history.state as LinkState;
  const kept = takeLesson();
  const forgotten = state === 'opened' && kept === null && tabRunId() === null;
  if (fragment && (state === null || forgotten || EMBEDDED)) return follow(fragment).then(offerUnrunLines);

  shown = fragment;
  const lesson = kept === null ? null : readShared(kept);
  if (lesson && 'shared' in lesson) await opener.run(({ openShared }) => openShared(lesson.shared, 'link'));
  await withDetails(useRun.getState().run ? undefined : keptDetails(), ensureRun);
  offerUnrunLines();
  if (!fragment) return;
  if (state === 'opening') notify({ kind: 'linkUnfinished', act: () => void follow(fragment) });
  dropLinkOnceLeft(fragment);
}
