/** Borrows the stage to take pictures of it. It is then out of sight, and moves only when it is told to. */
import { motionTime, setMotionTime } from '../kit/canvas/motion';
import { isCounting, withFrames } from './frames';
import { useRun } from './store';
import { codeOnStage } from './views';
import './studio.css';

/** Longer than any movement takes. */
const REST_MS = 2000;
/** A far moment of a heavy run takes a replay. */
const PATIENCE_MS = 600_000;

const stage = (): HTMLElement => document.getElementById('stage')!;
const painted = (): Promise<number> => new Promise(requestAnimationFrame);

/** Returns what gives the stage back. */
export function openStudio(theme?: 'light'): () => void {
  const { dataset } = stage();
  Object.assign(dataset, { studio: '' }, theme && { theme });
  setMotionTime(motionTime());
  return () => {
    delete dataset.studio;
    delete dataset.theme;
    for (const animation of stage().getAnimations({ subtree: true })) animation.cancel();
    setMotionTime(null);
  };
}

/** Lets the shapes move for so long, and resolves once that is drawn. */
export async function letMove(ms: number): Promise<void> {
  setMotionTime(motionTime() + ms);
  for (const animation of stage().getAnimations({ subtree: true })) {
    if (ms >= REST_MS) animation.cancel();
    else animation.currentTime = Number(animation.currentTime) + ms;
  }
  await painted();
}

function holdAnimations(): void {
  for (const animation of stage().getAnimations({ subtree: true })) {
    animation.pause();
    animation.currentTime = 0;
  }
}

function isDrawn(): boolean {
  const { view, framed, frames } = useRun.getState();
  if (frames.problem) return true;
  const narrated = document.querySelector('.caption-bar p') !== null;
  return narrated && codeOnStage() !== null && framed.view === view && !isCounting();
}

/** Makes a change, and resolves once the stage has its frames and is about to move. */
export async function pose(change: () => void, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  await withFrames(change, PATIENCE_MS);
  // A view may answer a step by asking for another picture, and it measures its room before it draws.
  for (let rounds = 0; rounds < 2; rounds = isDrawn() ? rounds + 1 : 0) {
    signal?.throwIfAborted();
    holdAnimations();
    await painted();
    await withFrames(() => {}, PATIENCE_MS);
  }
  signal?.throwIfAborted();
  holdAnimations();
}

export const comeToRest = (): Promise<void> => letMove(REST_MS);
