/** A lab's code, for a console. */
import type { Localized } from '../common/localized';
import type { LabFrame } from './api';
import { both, LAB } from './messages';

export function placeOf({ workers, code }: LabFrame, name: string): Localized[] {
  const { line, doing } = workers.find((worker) => worker.name === name)!;
  if (doing === null) return [LAB.noJob(name)];
  const found = line === null ? undefined : code.en.split('\n')[line - 1];
  return found ? [LAB.place(name, found.trim())] : [];
}

export function listing({ workers, code }: LabFrame): Localized {
  const marked = (line: string, index: number): string => {
    const names = workers.filter((worker) => worker.line === index + 1).map(({ name }) => name);
    return names.length > 0 ? `${line}  <- ${names.join(' ')}` : line;
  };
  return both((language) => code[language].split('\n').map(marked).join('\n'));
}
