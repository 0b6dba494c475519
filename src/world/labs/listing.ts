/** A lab's code, for a console. */
import type { Localized } from '../common/localized';
import type { Excerpt, LabFrame } from './api';
import { both, LAB } from './messages';

const linesOf = ({ firstLine, text }: Excerpt, language: keyof Localized): [number, string][] =>
  text[language].split('\n').map((line, index) => [firstLine + index, line]);

export function placeOf({ workers, code }: LabFrame, name: string): Localized[] {
  const { line, doing } = workers.find((worker) => worker.name === name)!;
  if (doing === null) return [LAB.noJob(name)];
  const found = code.flatMap((excerpt) => linesOf(excerpt, 'en')).find(([number]) => number === line);
  return found ? [LAB.place(name, found[1].trim())] : [];
}

export function listing({ workers, code }: LabFrame): Localized[] {
  const marked = ([number, line]: [number, string]): string => {
    const names = workers.filter((worker) => worker.line === number).map(({ name }) => name);
    return names.length > 0 ? `${line}  <- ${names.join(' ')}` : line;
  };
  if (code.length === 0) return [LAB.noCode];
  return [
    both((language) => code.map((excerpt) => linesOf(excerpt, language).map(marked).join('\n')).join('\n\n')),
  ];
}
