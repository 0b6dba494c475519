import { zipSync } from 'fflate';
import { PNG_SCALE, slideCanvas } from '../picture/render';
import type { Writer } from './writer';

export function stillsWriter(): Writer {
  const canvas = slideCanvas(PNG_SCALE);
  const files: Record<string, Uint8Array> = {};
  return {
    canvas,
    moves: false,
    extension: 'zip',
    async add() {
      const name = `step-${String(Object.keys(files).length + 1).padStart(3, '0')}.png`;
      files[name] = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
    },
    finish: () => new Blob([zipSync(files, { level: 0 })], { type: 'application/zip' }),
  };
}
