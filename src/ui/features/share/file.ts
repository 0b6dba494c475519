/** A run as a file: the JSON that a link holds, with each command on a line of its own. */
import type { SavedRun } from '../../../world/api';
import { SHARE_LIMITS } from './limits';
import { type Reading, readShared, type Shared } from './shared';

export type Outgoing = Shared & { run?: SavedRun };

function fields(object: object): string[] {
  return Object.entries(object).flatMap(([name, value]) =>
    value === undefined ? [] : [`"${name}": ${JSON.stringify(value)}`],
  );
}

/** In pieces, so that it can be measured before it is joined. */
function block(open: string, rows: (string | string[])[], close: string, indent: string): string[] {
  const body = rows.flatMap((row, index) => [`${index > 0 ? ',' : ''}\n${indent}  `].concat(row));
  return [open, ...body, `\n${indent}${close}`];
}

function writeRun({ lines, ...rest }: SavedRun): string[] {
  const rows = lines.map(({ text, ...facts }) => `{ ${fields({ text, ...facts }).join(', ')} }`);
  return block('"run": {', [...fields(rest), block('"lines": [', rows, ']', '    ')], '}', '  ');
}

/** Null if it would be too large to open. */
export function writeFile({ run, ...rest }: Outgoing): Blob | null {
  const pieces = [...block('{', [...fields(rest), ...(run ? [writeRun(run)] : [])], '}', ''), '\n'];
  if (pieces.reduce((sum, piece) => sum + piece.length, 0) > SHARE_LIMITS.file) return null;
  const file = new Blob([pieces.join('')]);
  return file.size > SHARE_LIMITS.file ? null : file;
}

export async function readFile(file: Blob): Promise<Reading> {
  if (file.size > SHARE_LIMITS.file) return { problem: { cause: 'largeFile' } };
  const text = await file.text();
  return /^\s*\{/.test(text) ? readShared(text) : { problem: { cause: 'foreign' } };
}
