import { applyPalette, GIFEncoder, quantize } from 'gifenc';
import { slideCanvas } from '../picture/render';
import type { Writer } from './writer';

/** The commonest colours are kept exactly, or a flat background would show where something had been on it. */
const EXACT = 63;
const BLENDED = 192;
/** A frame holds only the pixels that changed. The others have this index, and show the frame before. */
const UNCHANGED = EXACT + BLENDED;
const KEEP_UNDERNEATH = 1;

function commonest(pixels: Uint32Array): number[] {
  const counts = new Map<number, number>();
  for (const pixel of pixels) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
  return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!).slice(0, EXACT);
}

function indexed(pixels: Uint32Array, before: Uint32Array): { indices: Uint8Array; palette: number[][] } {
  const changed = pixels.filter((pixel, at) => pixel !== before[at]);
  const exact = commonest(changed);
  const places = new Map(exact.map((pixel, index) => [pixel, index]));
  const rest = new Uint8Array(changed.filter((pixel) => !places.has(pixel)).buffer);
  const colours = [
    ...exact.map((pixel) => [...new Uint8Array(Uint32Array.of(pixel).buffer, 0, 3)]),
    ...(rest.length > 0 ? quantize(rest, BLENDED) : []),
  ];
  const nearest = applyPalette(rest, colours);
  const indices = new Uint8Array(pixels.length).fill(UNCHANGED);
  for (let at = 0, next = 0; at < pixels.length; at++)
    if (pixels[at] !== before[at]) indices[at] = places.get(pixels[at]!) ?? nearest[next++]!;
  return {
    indices,
    palette: Array.from({ length: UNCHANGED + 1 }, (_, index) => colours[index] ?? [0, 0, 0]),
  };
}

export function gifWriter(): Writer {
  const canvas = slideCanvas(1);
  const { width, height } = canvas;
  const encoder = GIFEncoder();
  let before = new Uint32Array(width * height);
  return {
    canvas,
    moves: true,
    extension: 'gif',
    add(delay) {
      const pixels = new Uint32Array(canvas.getContext('2d')!.getImageData(0, 0, width, height).data.buffer);
      const { indices, palette } = indexed(pixels, before);
      const look = { transparent: true, transparentIndex: UNCHANGED, dispose: KEEP_UNDERNEATH };
      encoder.writeFrame(indices, width, height, { palette, delay, ...look });
      before = pixels;
    },
    finish() {
      encoder.finish();
      return new Blob([encoder.bytes()], { type: 'image/gif' });
    },
  };
}
