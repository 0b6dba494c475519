import { error } from '../../commands/arguments';
import type { ScanOptions } from '../../commands/scan';
import type { Call } from '../../server/call';

/** `NOVALUES` and its like. Every scan knows the word, and only one takes it. */
export function namesOnly({ name }: Call, options: ScanOptions, word: string, command: string): () => void {
  return () => {
    if (name !== command.toLowerCase()) throw error(`${word} option can only be used in ${command}`);
    options.width = 1;
  };
}
