/** Saves the diagram that is on the stage, or a lesson's plot. */
import { isStageMoving, stageFigure } from '../../../kit/picture/stage';
import { saveFile } from '../../../kit/save-file';
import { holdClock } from '../../../state/clock';
import { useRun } from '../../../state/store';
import { goTo } from '../../../state/transport';
import { isTimed } from '../../../state/views';
import { plotInSight, readPlot, readStage } from './read';
import { fileNameOf, fontFaces, paint, PNG_SCALE, slideCanvas } from './render';
import { type Parts, slideOf } from './slide';

export function hasPicture(): boolean {
  return plotInSight() !== undefined || stageFigure() !== null;
}

/** Shapes glide and colours fade from one step to the next. */
async function settledStage(): Promise<Parts> {
  const { playing, position } = useRun.getState();
  if (playing) goTo(position);
  if (isTimed(useRun.getState())) holdClock('paused');
  do await new Promise(requestAnimationFrame);
  while (isStageMoving());
  const moving = document.getElementById('stage')?.getAnimations({ subtree: true }) ?? [];
  await Promise.allSettled(moving.map(({ finished }) => finished));
  const parts = readStage();
  if (!parts.figure) throw new Error('The diagram has gone');
  return parts;
}

export async function savePicture(format: 'svg' | 'png'): Promise<void> {
  const fonts = await fontFaces();
  const plot = plotInSight();
  const parts = plot ? readPlot(plot) : await settledStage();
  const svg = slideOf(parts, fonts);
  const name = `${fileNameOf(parts.title)}.${format}`;
  if (format === 'svg') return saveFile(name, 'image/svg+xml', svg);
  const canvas = slideCanvas(PNG_SCALE);
  await paint(svg, canvas);
  saveFile(name, 'image/png', await canvas.convertToBlob());
}
