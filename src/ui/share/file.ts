/** A run as a file: the JSON that a link holds, with each command on a line of its own. */
import type { SavedRun } from '../../world/api';
import { SHARE_LIMITS } from './limits';
import { type Reading, readShared, type Shared } from './shared';

export type Outgoing = Shared & { run?: SavedRun };

function block(open: string, rows: string[], close: string, indent: string): string {
  return [open, rows.map((row) => `${indent}  ${row}`).join(',\n'), indent + close].join('\n');
}

function fields(object: object): string[] {
  return Object.entries(object).flatMap(([name, value]) =>
    value === undefined ? [] : [`"${name}": ${JSON.stringify(value)}`],
  );
}

function writeRun({ lines, ...rest }: SavedRun): string {
  const rows = lines.map(({ text, ...facts }) => `{ ${fields({ text, ...facts }).join(', ')} }`);
  return block('"run": {', [...fields(rest), block('"lines": [', rows, ']', '    ')], '}', '  ');
}

export function writeFile({ run, ...rest }: Outgoing): string {
  return `${block('{', [...fields(rest), ...(run ? [writeRun(run)] : [])], '}', '')}\n`;
}

export async function readFile(file: Blob): Promise<Reading> {
  if (file.size > SHARE_LIMITS.file) return { problem: { cause: 'largeFile' } };
  const text = await file.text();
  return /^\s*\{/.test(text) ? readShared(text) : { problem: { cause: 'foreign' } };
}
