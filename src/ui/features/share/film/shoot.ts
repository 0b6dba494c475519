/** Takes the real player through some steps, and hands each picture of the stage to a writer. */
import { interpolateObject } from 'd3-interpolate';
import type { Rect } from '../../../kit/drawing/shapes';
import { useLanguage } from '../../../kit/text/language';
import { prefersStillness } from '../../../state/preferences';
import { useRun } from '../../../state/store';
import { comeToRest, letMove, pose } from '../../../state/studio';
import { steadyViews } from '../picture/camera';
import { readStage } from '../picture/read';
import { fileNameOf, fontFaces, paint } from '../picture/render';
import { bandsFor, type Parts, roomIn, slideOf } from '../picture/slide';
import { holdMs } from './range';
import type { Take } from './reel';
import { FRAME_MS, type Writer } from './writer';

/** As long as the stage's own movements. */
const MOVING_FRAMES = 8;
/** The part of the work that the rehearsal is taken to be. */
const REHEARSAL = 0.15;
const EVERYWHERE: Rect = { x: 0, y: 0, width: 1, height: 1 };

interface Watch {
  signal: AbortSignal;
  /** From 0 to 1. The writer's canvas has the latest picture. */
  onProgress: (share: number) => void;
}

async function standAt({ stand }: Take, signal: AbortSignal): Promise<void> {
  await pose(stand, signal);
  const { problem } = useRun.getState().frames;
  if (problem) throw new Error(problem[useLanguage.getState().language]);
}

/** All the steps are looked at first, to find a layout and a view that suit them all. */
async function rehearse(takes: Take[], { signal, onProgress }: Watch): Promise<Parts[]> {
  const seen: Parts[] = [];
  for (const take of takes) {
    await standAt(take, signal);
    await comeToRest();
    seen.push(readStage());
    onProgress((REHEARSAL * seen.length) / takes.length);
  }
  return seen;
}

export async function shoot(takes: Take[], writer: Writer, watch: Watch): Promise<File> {
  const { signal, onProgress } = watch;
  const [fonts, seen] = await Promise.all([fontFaces(), rehearse(takes, watch)]);
  const bands = bandsFor(seen);
  const boxes = seen.map(({ figure }) => figure?.box ?? EVERYWHERE);
  const views = steadyViews(boxes, roomIn(bands));
  let painted = '';
  const add = async (view: Rect, ms: number): Promise<void> => {
    signal.throwIfAborted();
    const slide = slideOf(readStage(), fonts, { bands, view });
    if (slide !== painted) await paint((painted = slide), writer.canvas);
    await writer.add(ms);
  };
  for (const [index, take] of takes.entries()) {
    await standAt(take, signal);
    const [from, to] = [views[index - 1], views[index]!];
    for (let frame = 1; from && writer.moves && !prefersStillness() && frame < MOVING_FRAMES; frame++) {
      await letMove(FRAME_MS);
      const t = frame / MOVING_FRAMES;
      await add(interpolateObject(from, to)(t * t * (3 - 2 * t)), FRAME_MS);
    }
    await comeToRest();
    await add(to, holdMs(seen[index]!.caption));
    onProgress(REHEARSAL + ((1 - REHEARSAL) * (index + 1)) / takes.length);
  }
  const blob = await writer.finish();
  signal.throwIfAborted();
  return new File([blob], `${fileNameOf(seen[0]!.title)}.${writer.extension}`, { type: blob.type });
}
