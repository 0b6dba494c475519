/** What a lesson can ask about the steps of the last command. */
import type { Step } from '../../api';
import { QUERY } from '../mistakes/messages';
import { Mistake } from '../mistakes/problems';
import { nthOf, type Source, textOf } from './source';
import type { Subject } from './subject';
import { asValue, follow, type Value } from './value';

/** The event loop's steps are a list of their own, which its view plays in place of the command's. */
async function lastSteps({ timeline }: Subject, kind: string): Promise<Step[]> {
  const { latest } = timeline.runner;
  if (!latest) throw new Mistake(QUERY.noCommand);
  const trace = latest.trace === null ? null : await timeline.trace(latest.trace);
  return (/^loop[./]/.test(kind) ? trace?.loop : trace)?.steps ?? [];
}

/** `dict.hash`, or `value/dict.hash` for only those on that target. */
const isKind = (step: Step, kind: string): boolean =>
  kind === step.kind || kind === `${step.target}/${step.kind}`;

/** `first`, `last`, a kind, or a kind and which of them: `dict.hash#2`, `dict.hash#-1`. */
export async function findStep(subject: Subject, name: string): Promise<{ step: Step; index: number }> {
  const steps = await lastSteps(subject, name);
  const [kind = '', nth = kind === 'last' ? '-1' : '1'] = name.split('#');
  const matching = steps.filter((step) => kind === 'first' || kind === 'last' || isKind(step, kind));
  if (/^-[1-9]\d*$/.test(nth) && kind !== 'last') requireWhole(steps);
  const step = nthOf(matching, nth);
  if (!step) throw new Mistake(QUERY.noStep(name, new Set(steps.map((other) => other.kind))));
  return { step, index: steps.indexOf(step) };
}

function requireWhole(steps: Step[]): Step[] {
  if (steps.some(({ kind }) => kind.startsWith('trace.'))) throw new Mistake(QUERY.folded);
  return steps;
}

const stepValue = ({ vars, frame }: Step): Value => asValue({ ...vars, frame });

export const STEP_SOURCES: Readonly<Record<string, Source>> = {
  step: {
    usage: 'step KIND PATH',
    read: async (subject, [name, path]) =>
      follow(stepValue((await findStep(subject, name!)).step), textOf(path)),
  },
  steps: {
    usage: 'steps KIND [PATH]',
    async read(subject, [kind, path]) {
      const steps = requireWhole(await lastSteps(subject, kind!)).filter((step) => isKind(step, kind!));
      return follow(steps.map(stepValue), textOf(path));
    },
  },
};
