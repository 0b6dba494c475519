/** What the Sentinels view writes under the nodes of the scene: each Sentinel's three stages, and each replica's merits. */
import type { Choice } from '../../../engine/inspect/sentinel-frame';
import type { NodeFrame } from '../../../world/api';
import type { Context } from '../network/scene/context';
import type { Emphasis } from '../network/scene/figures';
import { ballotOf, type Line, type Standing, timerOf } from '../network/scene/standing';
import { decidingRule, verdictOf } from './candidates';
import { sentinelText } from './text';
import type { Watcher } from './watchers';

function ofWatcher({ node, own, belief }: Watcher, context: Context): Emphasis | undefined {
  if (!belief || node.state !== 'up' || own.tiltUntil !== null) return undefined;
  const { agree, election, odown, quorum, sdown } = belief;
  const [timer, ballot] = [timerOf(belief, context), ballotOf(own, belief, context)];
  const agreement: Line = { says: context.text.agreeing(agree, quorum), tone: odown ? 'bad' : 'doubt' };
  const ring: Standing['ring'] = ballot?.ring ?? (odown ? { tone: 'bad', share: 1 } : timer.ring);
  return {
    lines: [timer, ...(sdown ? [agreement] : []), ...(ballot ? [ballot] : [])],
    standing: { ...(ballot ?? timer), ring },
    data: { sentinel: node.port, sdown, odown, leader: election?.won },
  };
}

function ofCandidate(
  port: number,
  { candidates, made }: Choice,
  { language }: Context,
): Emphasis | undefined {
  const text = sentinelText[language];
  const place = candidates.findIndex((each) => each.port === port);
  const candidate = candidates[place];
  if (!candidate) return undefined;
  const { excluded, offset, priority, runId } = candidate;
  const rule = decidingRule(candidates, place);
  const [verdict, tone] = verdictOf(candidate, place, made !== null, text);
  const merit = (name: typeof rule, says: string[]): Line => ({
    says,
    tone: name === rule ? 'doubt' : 'plain',
  });
  const merits = [
    merit('priority', text.merits.priority(priority)),
    merit('offset', text.merits.offset(offset)),
    ...(rule === 'runId' ? [merit(rule, text.merits.runId(runId?.slice(0, 4) ?? '?'))] : []),
  ];
  const brief = text.brief[excluded ? 'excluded' : place > 0 ? 'beaten' : 'first'];
  return {
    lines: [
      { says: [verdict, brief], tone: excluded ? 'bad' : place === 0 ? 'good' : 'plain' },
      ...merits.filter(({ tone }) => tone !== 'plain'),
      ...merits.filter(({ tone }) => tone === 'plain'),
    ],
    data: {
      candidate: port,
      picked: tone === 'new',
      rule: rule ?? undefined,
      excluded: excluded ?? undefined,
    },
  };
}

export function emphasisOf(
  node: NodeFrame,
  watchers: Watcher[],
  choice: Choice,
  context: Context,
): Emphasis | undefined {
  const watcher = watchers.find((each) => each.node === node);
  if (watcher) return ofWatcher(watcher, context);
  // The choice is the subject once the master is agreed to be down, or if someone has set the replicas apart.
  const isSubject =
    choice.made !== null ||
    watchers.some(({ belief, node: { state } }) => state === 'up' && belief?.odown) ||
    choice.candidates.some(
      ({ beatenOn, excluded }) => beatenOn === 'priority' || excluded === 'priorityZero',
    );
  return isSubject && node.state === 'up' ? ofCandidate(node.port, choice, context) : undefined;
}
