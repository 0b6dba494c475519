/** What every framer shares: where to look, and how to cut a window. Nothing here changes the engine. */
import type { Address, Heap } from '../machine/heap';
import type { StepEvent } from '../steps';
import type { Block, ByteField, ByteRole, ByteRun, Gap, Page } from './frames';

/** A step as the tracer heard it. Its strings are still bytes. */
export interface Focus {
  source: object;
  event: StepEvent;
  /** What the source itself reported. */
  facts: object;
  node?: object;
}

/** A part is framed around the step that is working on it, or else from an offset. */
export interface Lens {
  heap: Heap;
  event?: StepEvent;
  offset?: number;
}

export function block(heap: Heap, address: Address, size: number): Block {
  return { address, size, allocated: heap.classOf(size) };
}

/** Around `centre` if there is one. It moves by half its size, so that most steps leave it where it is. */
export function pageOf(total: number, size: number, centre: number | undefined, offset = 0): Page {
  const half = Math.ceil(size / 2);
  const wanted = centre === undefined ? Math.floor(offset) : Math.floor(centre / half) * half - (size >> 2);
  return { offset: Math.max(0, Math.min(wanted, total - size)), size: Math.min(size, total), total };
}

export function indexes({ offset, size }: Page): number[] {
  return Array.from({ length: size }, (_, i) => offset + i);
}

export function gap(id: string, count: number): Gap[] {
  return count > 0 ? [{ gap: true, id, count }] : [];
}

export function between<T>({ offset, size, total }: Page, shown: T[]): (T | Gap)[] {
  return [...gap('before', offset), ...shown, ...gap('after', total - offset - size)];
}

/** Makes IDs of names that may repeat. */
export function uniqueIds(): (name: string) => string {
  const seen = new Map<string, number>();
  return (name) => {
    const count = seen.get(name) ?? 0;
    seen.set(name, count + 1);
    return `${name}#${count}`;
  };
}

export const RUN_BYTES = 12;

export function run(role: ByteRun['role'], data: Uint8Array): ByteRun {
  return { role, bytes: [...data.subarray(0, RUN_BYTES)], omitted: Math.max(0, data.length - RUN_BYTES) };
}

export function dataField(
  role: ByteRole,
  offset: number,
  data: Uint8Array,
  text: string | number,
): ByteField {
  return { id: role, role, offset, size: data.length, text: String(text), runs: [run('data', data)] };
}

export function unusedField(role: 'hole' | 'spare', offset: number, size: number): ByteField {
  return { id: role, role, offset, size, text: '', runs: [{ role: 'unused', bytes: [], omitted: size }] };
}
