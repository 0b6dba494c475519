import { buildOf, loadProfile } from '../../../engine/machine/profile';
import { QUERY } from '../mistakes/messages';
import { Mistake } from '../mistakes/problems';
import { breathe, copyOf } from './side-world';
import { ARITHMETIC, COMPARISONS, FUNCTIONS } from './operators';
import { parseQuery, type Query } from './parse';
import { SOURCES } from './sources';
import { nodeOn, sideOf, type Subject } from './subject';
import { display, type Value } from './value';

export async function evaluate(query: Query, subject: Subject): Promise<Value> {
  switch (query.kind) {
    case 'literal':
      return query.text;
    case 'source':
      await breathe(subject.pacer);
      return SOURCES[query.name]!.read(subject, query.words);
    case 'on': {
      const { timeline, pacer, chart, side } = subject;
      return evaluate(query.of, { timeline, pacer, chart, side, node: nodeOn(subject, query.port) });
    }
    case 'in': {
      const { run } = subject.timeline;
      const profile = buildOf(query.version);
      await loadProfile(profile);
      const timeline = await copyOf({ ...run, header: { ...run.header, profile } }, subject.pacer);
      return evaluate(query.of, { timeline, pacer: subject.pacer, chart: subject.chart });
    }
    case 'after':
      return evaluate(query.of, {
        timeline: await sideOf(subject).after(query.scripts),
        pacer: subject.pacer,
      });
    case 'function':
      return FUNCTIONS[query.name]!(await evaluate(query.of, subject));
    default: {
      const operate = (query.kind === 'comparison' ? COMPARISONS : ARITHMETIC)[query.name]!;
      return operate(await evaluate(query.left, subject), await evaluate(query.right, subject));
    }
  }
}

export function parseComparison(text: string): Query {
  const query = parseQuery(text);
  if (query.kind !== 'comparison') throw new Mistake(QUERY.notComparison);
  return query;
}

/** The query's value as text. A comparison must hold, and stands for the value of its left side. */
async function plainFigure(text: string, subject: Subject): Promise<string> {
  const query = parseQuery(text);
  if (query.kind !== 'comparison') return display(await evaluate(query, subject));
  const left = await evaluate(query.left, subject);
  const holds = COMPARISONS[query.name]!(left, await evaluate(query.right, subject));
  if (!holds) throw new Mistake(QUERY.untrue(text, display(left)));
  return display(left);
}

const GROUPED = /^grouped\s+/i;
const NAMED = /^named\s+/i;

/** Only a writer can tell a count from a port or a slot, so commas and nodes' names come on request. */
export async function figure(text: string, subject: Subject): Promise<string> {
  if (NAMED.test(text)) {
    const { name, port } = nodeOn(subject, await plainFigure(text.replace(NAMED, ''), subject));
    return `${name} (${port})`;
  }
  const shown = await plainFigure(text.replace(GROUPED, ''), subject);
  if (!GROUPED.test(text)) return shown;
  return shown.replace(/^-?[1-9]\d*(?=$|\.)/, (whole) => BigInt(whole).toLocaleString('en'));
}
