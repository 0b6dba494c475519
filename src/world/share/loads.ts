import type { RunLine } from '../api';
import type { InstructionOf } from '../console/action';
import { parseLine } from '../console/parse';
import type { Shelf } from '../files/shelf';

export function loadIn({ text }: RunLine): InstructionOf<'load'> | null {
  const action = /^\s*:load\s/i.test(text) ? parseLine(text) : null;
  return action?.kind === 'load' ? action : null;
}

export async function missingLoad(lines: readonly RunLine[], shelf: Shelf): Promise<number | null> {
  for (const [index, line] of lines.entries()) {
    const load = loadIn(line);
    if (load && !(await shelf.find(load.hash))) return index;
  }
  return null;
}
