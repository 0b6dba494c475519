/** The Eviction view's pictures, each under its headline. */
import type { EvictionFrame, StepKind } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import { cut } from '../../kit/drawing/measure';
import { combine, type Drawing, type Options } from '../../kit/drawing/shapes';
import { headed, percent } from '../board/marks';
import type { Picture } from '../board/pictures';
import { layoutComparison } from './comparison';
import type { Outcome } from './contest';
import { layoutCounter } from './counter';
import { layoutHistory, ratioOf } from './history';
import { layoutLineup } from './lineup';
import { evictionText } from './text';
import { layoutGauge, layoutVictim } from './victim';

type Says = (typeof evictionText)['en']['says'];

interface Subject {
  frame: EvictionFrame;
  outcome: Outcome | null;
  step?: StepKind;
}

const GAUGE = 26;
const CHOOSING = new Set<StepKind | undefined>(['evict.sample', 'evict.pool', 'evict.victim']);

function aboutVictim({ frame, step }: Subject, says: Says): string {
  const { gauge, victim, sample, coverage, measure, policy } = frame;
  const name = victim && cut(victim.key, 150, 'headline');
  if (step === 'evict.sample') return says.sample(sample.length, coverage.total);
  if (step === 'evict.pool') return says.pool[measure];
  if (step === 'evict.victim' && name !== null) return says.victim(name);
  if (gauge.limit === 0) return says.unlimited;
  if (gauge.used <= gauge.limit)
    return name === null ? says.free(byteSize(gauge.limit - gauge.used)) : says.last(name);
  const refusing =
    step === 'evict.refuse' || (step !== 'evict.over' && (gauge.outOfMemory || policy === 'noeviction'));
  return refusing ? says.refusing : says.over(byteSize(gauge.used - gauge.limit));
}

function aboutCounter({ lfu }: EvictionFrame, says: Says): string {
  if (!lfu) return says.noCounters;
  return lfu.access ? says.access(lfu.access.to, lfu.access.to > lfu.access.from) : says.counters;
}

function aboutContest(outcome: Outcome | null, says: Says): string {
  if (!outcome || 'problem' in outcome.answer) return says.compare;
  const [best] = outcome.answer.results.toSorted((a, b) => b.hitRatio - a.hitRatio);
  return best ? says.best(best.policy, percent(best.hitRatio)) : says.compare;
}

function layoutChoosing({ frame, step }: Subject, options: Options): Drawing {
  const lineup = layoutLineup(frame, CHOOSING.has(step), { ...options, height: options.height - GAUGE });
  return combine([
    { part: 'gauge', drawing: layoutGauge(frame, options), y: 0 },
    { part: 'ranking', drawing: lineup, y: GAUGE },
  ]);
}

export function layoutEviction(picture: Picture<'eviction'>, subject: Subject, options: Options): Drawing {
  const { frame, outcome } = subject;
  const { says } = evictionText[options.language];
  switch (picture) {
    case 'victim':
      return headed(aboutVictim(subject, says), options, (rest) =>
        options.details ? layoutVictim(frame, rest) : layoutChoosing(subject, rest),
      );
    case 'counter':
      return headed(aboutCounter(frame, says), options, (rest) => layoutCounter(frame, rest));
    case 'time': {
      const ratio = ratioOf(frame.counts);
      return headed(ratio === null ? says.noReads : says.hits(percent(ratio)), options, (rest) =>
        layoutHistory(frame, rest),
      );
    }
    case 'compare':
      return headed(aboutContest(outcome, says), options, (rest) => layoutComparison(outcome, rest));
  }
}
