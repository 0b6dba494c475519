/** Takes a handout's pictures on the real stage, and then gives the learner their own world back. */
import type { Entry } from '../../../../world/api';
import type { Lesson } from '../../../../world/lessons/api';
import type { Rect } from '../../../kit/drawing/shapes';
import { type Sign, stageCaption, stageFigure, stageLegend } from '../../../kit/picture/stage';
import { currentRun } from '../../../state/current';
import { useLesson } from '../../../state/lesson';
import { loadAgain } from '../../../state/load';
import { endStretch } from '../../../state/paced-play';
import { currentPlace } from '../../../state/place';
import { useRun } from '../../../state/store';
import { comeToRest, openStudio, pose } from '../../../state/studio';
import { work } from '../../../state/work';
import { maskAt } from '../beats';
import { setMask } from '../mask';
import { isAt, setScene } from '../scene';
import { asksForCode, type Shot } from './plan';

export interface Print {
  box: Rect;
  shapes: Element;
  legend: Sign[];
  caption: string;
  /** The same for two pictures that show the same, masked or not. */
  look: string;
}

export interface Taken {
  /** A moment with no diagram has none. */
  prints: Map<Shot, Print>;
  /** What the console showed for each line of the run. */
  entries: Map<number, Entry>;
  /** The code that a question asks to have changed. */
  listings: Map<Shot, string>;
}

interface Watch {
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

function printOf({ scene: { show }, open }: Shot): Print | null {
  const figure = stageFigure();
  // Only a step or an event has a caption that is about the picture.
  const caption = !open && (show.step || show.at !== undefined) ? stageCaption() : '';
  const stage = document.getElementById('stage')!;
  const labels = [...stage.querySelectorAll('text, [data-line]')].map(({ textContent }) => textContent);
  const look = JSON.stringify([labels, stage.querySelectorAll('[data-mark]').length, caption]);
  return figure && { box: figure.box, shapes: figure.copy(), legend: stageLegend(), caption, look };
}

async function takeAll(lesson: Lesson, shots: Shot[], { signal, onProgress }: Watch): Promise<Taken | null> {
  const taken: Taken = { prints: new Map(), entries: new Map(), listings: new Map() };
  for (const [index, shot] of shots.entries()) {
    if (signal.aborted) return null;
    setMask(shot.open?.kind === 'predict' ? shot.open.mask : null);
    await setScene(lesson, shot.scene);
    if (!(await isAt(lesson, shot.scene.moment))) return null;
    // Stopping is not a failure of the job, so it waits for this picture.
    await pose(() => {});
    await comeToRest();
    const print = printOf(shot);
    if (print) taken.prints.set(shot, print);
    const { lab } = useRun.getState().frames;
    if (lab && asksForCode(shot)) taken.listings.set(shot, lab.code[lesson.head.language]);
    for (const entry of useRun.getState().entries)
      if (entry.line !== null) taken.entries.set(entry.line, entry);
    onProgress((index + 1) / shots.length);
  }
  return taken;
}

/** It is one job, so no challenge is checked against the solutions that it plays. Null if it did not get through. */
export async function take(lesson: Lesson, shots: Shot[], watch: Watch): Promise<Taken | null> {
  let taken: Taken | null = null;
  await work('replay', async () => {
    endStretch();
    const { run, pictureHeld } = useRun.getState();
    const [saved, place] = [currentRun(), currentPlace()];
    if (!run?.lesson || !saved || watch.signal.aborted) return;
    const close = openStudio('light');
    try {
      taken = await takeAll(lesson, shots, watch);
    } finally {
      close();
      const { page, beat } = useLesson.getState();
      setMask(maskAt(lesson.pages[page], beat));
      await loadAgain(run, saved, place);
      useRun.setState({ pictureHeld });
    }
  });
  return taken;
}
