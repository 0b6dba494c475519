/** A lab's code, for a console. */
import { type Localized, say } from '../localized';
import type { LabFrame } from './api';
import { LAB } from './messages';

const linesOf = ({ firstLine, text }: LabFrame['code'][number]): [number, string][] =>
  text.split('\n').map((line, index) => [firstLine + index, line]);

export function placeOf({ workers, code }: LabFrame, name: string): Localized[] {
  const { line, doing } = workers.find((worker) => worker.name === name)!;
  if (doing === null) return [LAB.noJob(name)];
  const found = code.flatMap(linesOf).find(([number]) => number === line);
  return found ? [LAB.place(name, found[1].trim())] : [];
}

export function listing({ workers, code }: LabFrame): Localized[] {
  const marked = ([number, line]: [number, string]): string => {
    const names = workers.filter((worker) => worker.line === number).map(({ name }) => name);
    return names.length > 0 ? `${line}  <- ${names.join(' ')}` : line;
  };
  const text = code.map((excerpt) => linesOf(excerpt).map(marked).join('\n')).join('\n\n');
  return [text ? say(text, text) : LAB.noCode];
}
