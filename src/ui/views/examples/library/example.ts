/** An example is a lesson of one page, written as compact data. Its lines and `show` are those of lessons. */
import { onePage, type Passage } from '../../../../lessons/one-page';
import type { Topology, Version, ViewName } from '../../../../world/api';
import type { Catalogue } from '../../../kit/text/language';
import { inDialect } from '../../../state/dialect';

/** `errors`, `show` and `assert` are as in a lesson. `show` may name an `event`, a `step`, a `node` or a `key`. */
interface Options extends Omit<Passage, 'run' | 'says'> {
  seed?: number;
  topology?: Topology;
  /** The versions on which it would not show what it is for. It then runs on 7.0. */
  notOn?: Version[];
  /** The one version on which it runs, whichever was chosen. */
  needs?: Version;
  /** What to type next, in order, each with its question. */
  next?: [line: string, en: string, zh: string][];
}

export interface Example extends Options {
  /** It is in links and stored runs, so it never changes. */
  id: string;
  /** A title and a second line. */
  text: Catalogue<string[]>;
  view: ViewName;
  picture?: string;
  setup: string[];
  /** The player stands at the start of this line's work, unless `show` names a step or an event. */
  command: string;
}

type Stage = ViewName | [ViewName, picture: string];

/** Gives the function that makes an example of each ID in `texts`. The last of its lines is the one on show. */
export function examplesWith<Id extends string>(texts: Catalogue<Record<Id, string[]>>) {
  return (id: Id, stage: Stage, lines: string[], options: Options = {}): Example => {
    const [view, picture] = typeof stage === 'string' ? [stage] : stage;
    const text = { en: texts.en[id], zh: texts.zh[id] };
    return { id, text, view, picture, setup: lines.slice(0, -1), command: lines.at(-1)!, ...options };
  };
}

/** `versions` are all that must take its lines. */
export function lessonOf(example: Example, versions: (Version | undefined)[], date?: string): string {
  const { id, seed, topology, setup, command, view, picture, errors, show, assert, next = [] } = example;
  const spelt = (lines: string[]): string[] => lines.map((line) => inDialect(line, versions));
  // Each block starts as client 1.
  const client = setup.findLast((line) => line.startsWith(':client '));
  const shown = client && client !== ':client 1' ? [client, command] : [command];
  const before = shown[0] === setup.at(-1) ? setup.slice(0, -1) : setup;
  return onePage({ title: id, seed, topology, date }, { run: spelt(before), errors }, [
    { run: spelt(shown), errors, show: { view, picture, ...show }, assert },
    ...next.map(([line]) => ({ run: [line], errors })),
  ]);
}
