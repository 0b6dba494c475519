/** Plots are measured, by a named experiment or by repeating a script. Neither touches the lesson's world. */
import type { Chart, Prose } from '../api';
import { type Field, Fields, wholeNumber } from './fields';
import { LESSON_LIMITS } from '../mistakes/limits';
import { say } from '../../common/localized';
import { BLOCK, FIELD } from '../mistakes/messages';
import type { Fenced } from '../outline';
import { Mistake } from '../mistakes/problems';
import { evaluate } from '../query/evaluate';
import { parseQuery, sourcesIn } from '../query/parse';
import { numberOf } from '../query/value';
import type { Rehearsal } from '../rehearsal';
import { copyOf } from '../query/side-world';

const NAMED = ['experiment', 'caption'];
const REPEATED = ['repeat', 'times', 'measure', 'label', 'x', 'y', 'caption'];
/** These sources replay the whole run each time they are read. */
const REPLAYING = ['ask', 'replies'];

/** A lesson's own words are already in its language. */
const verbatim = (text: string): Chart['x']['label'] => say(text, text);

async function repeat(fields: Fields, errors: boolean, rehearsal: Rehearsal): Promise<Chart | null> {
  const { problems, pacer } = rehearsal;
  const script = fields.required('repeat');
  const rounds = wholeNumber(fields.required('times'), 2, LESSON_LIMITS.plotRounds);
  const inRound = (round: number): Field => ({
    ...script,
    text: script.text.replaceAll('{n}', String(round)),
  });
  const groups = fields.groups('measure', 'label');
  if (groups.length === 0) throw new Mistake(FIELD.missing('measure'));
  if (groups.length > LESSON_LIMITS.plotSeries) throw new Mistake(BLOCK.tooManySeries);

  const known = problems.count;
  const measures = [];
  for (const { head, label = head } of groups) {
    const query = await problems.attempt(head.line, () => parseQuery(head.text));
    const slow = query && sourcesIn(query).find((name) => REPLAYING.includes(name));
    if (slow) problems.add(head.line, BLOCK.slowMeasure(slow));
    if (query)
      measures.push({
        query,
        line: head.line,
        label: verbatim(label.text),
        points: [] as [number, number][],
      });
  }
  rehearsal.budget(inRound(rounds), rounds);

  const drawn = measures.some(({ query }) => sourcesIn(query).some((name) => name.startsWith('step')));
  const timeline = await copyOf(rehearsal.timeline.run, pacer, drawn);
  for (let round = 1; round <= rounds && problems.count === known; round++) {
    await rehearsal.play(timeline, inRound(round), errors);
    for (const { query, line, points } of measures) {
      await problems.attempt(line, async () =>
        points.push([round, numberOf(await evaluate(query, { timeline, pacer }))]),
      );
    }
  }
  if (problems.count > known) return null;
  const axis = (name: string, fallback: string): Chart['x'] => ({
    label: verbatim(fields.optional(name)?.text ?? fallback),
    scale: 'linear',
  });
  return {
    x: axis('x', 'n'),
    y: axis('y', ''),
    series: measures.map(({ label, points }) => ({ label, points })),
  };
}

export async function readPlot(
  { body, errors }: Fenced,
  rehearsal: Rehearsal,
): Promise<{ kind: 'plot'; chart: Chart; caption: Prose } | null> {
  if (++rehearsal.plots > LESSON_LIMITS.plots) throw new Mistake(BLOCK.tooManyPlots);
  const named = /^\s*experiment\s*[:：]/im.test(body.text);
  const fields = new Fields(body, named ? NAMED : REPEATED, rehearsal.problems);
  const chart = named
    ? await rehearsal.side.experiment(fields.required('experiment'))
    : await repeat(fields, errors, rehearsal);
  if (!chart) return null;
  rehearsal.chart = chart;
  return { kind: 'plot', chart, caption: await rehearsal.prose.text(fields.optional('caption')) };
}
