/** A step's variables as rows of text. Their names are code, and the same in both languages. */
import type { Step } from '../../../world/api';
import { q, score } from './words';

type Row = [name: string, value: string];

/** Variables that hold users' data, which is quoted so that an empty or numeric string can be told apart. */
const DATA = new Set(['key', 'other', 'member', 'element', 'entry', 'next', 'previous', 'at']);

function format(step: Step, name: string, value: string | number | boolean | null): string {
  if (value === null)
    return name === 'at' || (name === 'previous' && step.kind !== 'skiplist.backward') ? 'head' : '∅';
  if (typeof value === 'number')
    return name === 'hash' ? `0x${value.toString(16).padStart(8, '0')}` : score(value);
  const isData = step.kind.startsWith('listpack.')
    ? name !== 'encoding'
    : DATA.has(name) && !step.kind.startsWith('intset.');
  return typeof value === 'string' && isData ? q(value) : String(value);
}

/** What a skiplist search has recorded, level 1 first as in Redis's arrays. */
function searchPath({ frame, kind }: Step): Row[] {
  if (frame.view !== 'key' || !kind.startsWith('skiplist.')) return [];
  const update = frame.value?.parts.find((part) => part.part === 'skiplist')?.update;
  if (!update?.length) return [];
  return [
    ['update[]', `[${update.map((cell) => (cell ? (cell.member ?? 'head') : '·')).join(', ')}]`],
    ['rank[]', `[${update.map((cell) => cell?.rank ?? '·').join(', ')}]`],
  ];
}

export function variables(step: Step): Row[] {
  const own = Object.entries<string | number | boolean | null>({ ...step.vars });
  return [...searchPath(step), ...own.map(([name, value]): Row => [name, format(step, name, value)])];
}
