/** A question about what happens next. The author says where to read the answer, and the engine gives it. */
import type { Asking, Prediction, Prose, Verdict } from '../api';
import { type Field, Fields } from './fields';
import { BLOCK } from '../mistakes/messages';
import type { Fenced } from '../outline';
import { Mistake } from '../mistakes/problems';
import { evaluate } from '../query/evaluate';
import { parseQuery } from '../query/parse';
import { display, numberOf, same } from '../query/value';
import type { Rehearsal } from '../rehearsal';
import { readMask } from './mask';
import { targetsOf } from './targets';

const NAMES = [
  'ask',
  'run',
  'answer',
  'click',
  'choice',
  'label',
  'wrong',
  'guess',
  'otherwise',
  'why',
  'mask',
  'hide',
];

type Option = { head: Field; label?: Field; wrong?: Field };

/** Those of `choice:` are offered to the learner; those of `guess:` are only foreseen. */
function optionsOf(fields: Fields): { offered: boolean; options: Option[] } {
  const offered = fields.groups('choice').length > 0;
  const mixed = offered && (fields.groups('guess')[0]?.head ?? fields.optional('click'));
  if (mixed) throw new Mistake(BLOCK.mixed, mixed.line);
  return { offered, options: fields.groups(offered ? 'choice' : 'guess', 'label', 'wrong') };
}

async function askingOf(click: Field | undefined, choices: Option[], rehearsal: Rehearsal): Promise<Asking> {
  const { show, timeline, prose } = rehearsal;
  const { server } = timeline.runner.world.nodeOr(show.node ?? timeline.runner.client(1).port);
  if (click) return { by: 'click', show, targets: targetsOf(click, show, server) };
  if (choices.length === 0) return { by: 'number' };
  const labelled = [];
  for (const { head, label } of choices) {
    const code = [{ kind: 'code' as const, text: head.text }];
    labelled.push({ value: head.text, label: label ? await prose.label(label) : code });
  }
  return { by: 'choice', choices: labelled };
}

/** Throws unless the learner can give the answer and every foreseen guess. */
function checkAsking(asking: Asking, answer: string, options: Option[]): void {
  if (asking.by === 'number') {
    for (const value of [answer, ...options.map(({ head }) => head.text)]) numberOf(value);
  } else if (asking.by === 'choice') {
    const values = asking.choices.map(({ value }) => value);
    const right = values.filter((value) => same(value, answer)).length;
    if (values.length < 2 || right > 1 || new Set(values).size < values.length)
      throw new Mistake(BLOCK.fewChoices);
    if (right === 0) throw new Mistake(BLOCK.noneRight(answer));
  } else {
    const values = asking.targets.map(({ value }) => value);
    for (const { text, line } of [{ text: answer, line: undefined }, ...options.map(({ head }) => head)])
      if (!values.some((value) => same(value, text)))
        throw new Mistake(BLOCK.notClickable(text, values), line);
  }
}

export async function readPrediction(
  { body, line, errors }: Fenced,
  rehearsal: Rehearsal,
): Promise<Prediction> {
  const { problems, prose } = rehearsal;
  const fields = new Fields(body, NAMES, problems);
  const { offered, options } = optionsOf(fields);
  const source = fields.required('answer');
  const question = await prose.text(fields.required('ask'));
  const mask = await readMask(fields, rehearsal);
  const asking = await problems.attempt(line, () =>
    askingOf(fields.optional('click'), offered ? options : [], rehearsal),
  );

  const action = await rehearsal.act(fields.optional('run'), errors);
  const answer = await problems.attempt(source.line, async () =>
    display(await evaluate(parseQuery(source.text), rehearsal)),
  );
  if (asking && answer !== null)
    await problems.attempt(source.line, () => checkAsking(asking, answer, options));

  const otherwise = await prose.text(fields.optional('otherwise'));
  if (!offered && otherwise.length === 0) problems.add(line, BLOCK.noReason);
  const reasons: { value: string; reason: Prose }[] = [];
  for (const { head, wrong } of options) {
    const right = answer !== null && same(head.text, answer);
    if (wrong && right) problems.add(wrong.line, BLOCK.rightCalledWrong(head.text));
    else if (wrong) reasons.push({ value: head.text, reason: await prose.text(wrong) });
    else if (answer !== null && !right && otherwise.length === 0) problems.add(head.line, BLOCK.noReason);
  }
  const why = await prose.text(fields.optional('why'));
  return {
    kind: 'predict',
    ...action,
    question,
    mask,
    asking: asking ?? { by: 'number' },
    answer: answer ?? '?',
    reasons,
    otherwise,
    why,
  };
}

/** A number may be typed with full-width digits or thousands separators. */
export function typedNumber(guess: string): string {
  const text = guess.normalize('NFKC').trim().replace('−', '-');
  return /^[-+]?\d{1,3}([, ]\d{3})+$/.test(text) ? text.replace(/[, ]/g, '') : text;
}

export function judge({ asking, answer, reasons, otherwise }: Prediction, guess: string): Verdict {
  const given = asking.by === 'number' ? typedNumber(guess) : guess;
  if (same(given, answer)) return { right: true, reason: [] };
  return { right: false, reason: reasons.find(({ value }) => same(value, given))?.reason ?? otherwise };
}
