/** Goals on state, which any route may meet. The solution proves that one exists. */
import type { Pacer } from '../../common/pacer';
import type { Timeline } from '../../run/timeline';
import type { Challenge, Goal, GoalStatus } from '../api';
import { Fields } from './fields';
import { BLOCK, FIELD } from '../mistakes/messages';
import type { Fenced } from '../outline';
import { Mistake, Problems, Stopped } from '../mistakes/problems';
import { ProseWriter } from './prose';
import { evaluate, figure, parseComparison } from '../query/evaluate';
import type { Subject } from '../query/subject';
import type { Rehearsal } from '../rehearsal';

const NAMES = ['task', 'goal', 'missing', 'hint', 'solution', 'why'];

async function holds(check: string, subject: Subject): Promise<boolean> {
  return (await evaluate(parseComparison(check), subject)) === true;
}

/** A goal about something that is not there, such as the dict of a hash that is still a listpack, is not met yet. */
async function isMet(check: string, subject: Subject): Promise<boolean> {
  return (await new Problems().attempt(0, () => holds(check, subject))) ?? false;
}

export async function readChallenge(
  { body, line, errors }: Fenced,
  rehearsal: Rehearsal,
): Promise<Challenge> {
  const { problems, prose, timeline, pacer, chart } = rehearsal;
  const fields = new Fields(body, NAMES, problems);
  const solution = fields.required('solution');
  const groups = fields.groups('goal', 'missing');
  if (groups.length === 0) throw new Mistake(FIELD.missing('goal'));
  const task = await prose.text(fields.required('task'));
  const hint = await prose.text(fields.optional('hint'));

  let metAlready = true;
  for (const { head } of groups) metAlready &&= await isMet(head.text, rehearsal);
  if (metAlready) problems.add(line, BLOCK.alreadyMet);

  const action = await rehearsal.act(solution, errors);
  for (const { head, missing } of groups) {
    const met = await problems.attempt(head.line, () => holds(head.text, { timeline, pacer, chart }));
    if (met === false) problems.add(head.line, BLOCK.unmet(head.text));
    if (!missing) problems.add(head.line, FIELD.missing('missing'));
    // It is written out afresh for each attempt. Here only its mistakes matter.
    await prose.text(missing);
  }
  const goals = groups.map(({ head, missing }) => ({ check: head.text, missing: missing?.text ?? '' }));
  return { kind: 'challenge', ...action, task, goals, hint, why: await prose.text(fields.optional('why')) };
}

export async function progress(
  goals: Goal[],
  timeline: Timeline,
  pacer: Pacer,
): Promise<GoalStatus[] | null> {
  const subject = { timeline, pacer };
  const prose = new ProseWriter(new Problems(), (query) => figure(query, subject));
  const statuses: GoalStatus[] = [];
  try {
    for (const { check, missing } of goals) {
      const met = await isMet(check, subject);
      statuses.push({ met, missing: met ? [] : await prose.text({ text: missing, line: 1 }) });
    }
    return statuses;
  } catch (error) {
    if (error instanceof Stopped) return null;
    throw error;
  }
}
