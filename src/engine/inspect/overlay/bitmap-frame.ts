import type { Bytes } from '../../data/bytes';
import { label } from '../../data/display';
import type { StepEvent } from '../../steps';
import { byteOf, countOnes } from '../../overlays/bits';
import type { Page } from '../frames';
import { type Focus, pageOf } from '../lens';
import type { BitmapFrame } from './frames';

const WINDOW_BYTES = 16;
/** Rows of sources take room, so a `BITOP` shows fewer bytes. */
const OPERATION_BYTES = 8;
const MAX_SOURCES = 3;
const SLICES = 96;
/** Two million bits. Counting more for every step would make a trace slow. */
const CENSUS_BYTES = 256 * 1024;

function censusOf(data: Uint8Array): BitmapFrame['census'] {
  if (data.length > CENSUS_BYTES) return null;
  const count = Math.min(SLICES, data.length);
  const edge = (slice: number): number => Math.floor((slice * data.length) / count) * 8;
  let ones = 0;
  const slices = Array.from({ length: count }, (_, slice) => {
    const own = countOnes(data, edge(slice), edge(slice + 1) - 1);
    ones += own;
    return own / (edge(slice + 1) - edge(slice));
  });
  return { ones, slices };
}

function marksOf(event: StepEvent | undefined): Pick<BitmapFrame, 'span' | 'bit' | 'field'> {
  switch (event?.kind) {
    case 'bitmap.extend':
      return { span: { from: event.vars.from * 8, to: event.vars.to * 8 - 1, mark: 'new' } };
    case 'bitmap.locate': {
      const { byte, offset } = event.vars;
      return {
        span: { from: byte * 8, to: byte * 8 + 7, mark: 'visited' },
        bit: { offset, mark: 'current' },
      };
    }
    case 'bitmap.get':
      return { bit: { offset: event.vars.offset, mark: 'current' } };
    case 'bitmap.set': {
      const { offset, from, to } = event.vars;
      return { bit: { offset, mark: from === to ? 'current' : 'new' } };
    }
    case 'bitmap.count':
      return { span: { from: event.vars.first, to: event.vars.last, mark: 'visited' } };
    case 'bitmap.find': {
      const { first, last, found } = event.vars;
      const span = { from: first, to: found < 0 ? last : found, mark: 'visited' } as const;
      return found < 0 ? { span } : { span, bit: { offset: found, mark: 'current' } };
    }
    case 'bitmap.readField':
    case 'bitmap.writeField': {
      const { type, offset, width, value } = event.vars;
      const written = event.kind === 'bitmap.writeField' && event.vars.overflow !== 'fail';
      const span = { from: offset, to: offset + width - 1, mark: written ? 'new' : 'visited' } as const;
      return { span, field: { type, value } };
    }
    default:
      return {};
  }
}

function through(data: Uint8Array, { offset, size }: Page): number[] {
  return [...data.subarray(offset, offset + size)];
}

/** `position` is the byte last used. The window goes there unless it has been moved, and always during a step. */
export function bitmapFrame(data: Uint8Array, position: number, focus?: Focus, offset?: number): BitmapFrame {
  const event = focus?.event;
  const marks = marksOf(event);
  const wanted = marks.bit ? byteOf(marks.bit.offset) : position;
  const combining = event?.kind === 'bitmap.combine';
  const size = combining ? OPERATION_BYTES : WINDOW_BYTES;
  // Whole rows of four bytes, with room after the wanted one for a field of nine.
  const start = event?.kind.startsWith('bitmap.') || offset === undefined ? (wanted & ~3) - 4 : offset;
  const page = pageOf(data.length, size, undefined, start);
  const sources = combining ? (focus!.node as { key: Bytes; data: Uint8Array }[]) : [];
  return {
    part: 'overlay',
    overlay: 'bitmap',
    step: event?.kind,
    bytes: through(data, page),
    census: censusOf(data),
    ...marks,
    operation: combining
      ? {
          operator: event.vars.operator,
          sources: sources
            .slice(0, MAX_SOURCES)
            .map((source) => ({ key: label(source.key), bytes: through(source.data, page) })),
          omitted: Math.max(0, sources.length - MAX_SOURCES),
        }
      : undefined,
    page,
  };
}
