/** Levels count from 1 here, as in the diagrams. A null member is the header, or the end of a level. */
import { scoreLabel } from '../../data/display';
import type { Skiplist } from '../../structures/skiplist';
import type { SkiplistNode } from '../../structures/skiplist-node';
import type { SkiplistSteps } from '../../structures/steps/skiplist';
import type { Rules } from './rules';

const nameOf = (list: Skiplist, node: SkiplistNode | null): string | null =>
  node && node !== list.header ? node.member : null;

function sought({ goal, target }: SkiplistSteps['skiplist.start']) {
  if (typeof target === 'number') return { goal, target: String(target), member: null };
  if ('by' in target) return { goal, target: goal === 'rangeEnd' ? target.max : target.min, member: null };
  return { goal, target: scoreLabel(target.score), member: target.member };
}

function compared(step: SkiplistSteps['skiplist.advance']) {
  const { target, from, level, passed } = step;
  const next = from.forward(level);
  const tie = (score: number) => (next?.score === score ? 'member' : 'score');
  return {
    ...sought(step),
    level: level + 1,
    next: next?.member ?? null,
    nextScore: next?.score ?? null,
    span: from.span(level),
    rank: passed,
    /** What decided: the scores, the members' bytes (equal scores, or a lexical range) or the spans. */
    by: typeof target === 'number' ? 'rank' : 'by' in target ? target.by : tie(target.score),
  } as const;
}

function neighbours(list: Skiplist, node: SkiplistNode, level: number, previous: SkiplistNode | null) {
  const next = nameOf(list, node.forward(level));
  return { member: node.member, level: level + 1, previous: nameOf(list, previous), next };
}

export const SKIPLIST = {
  'skiplist.start': (step) => ({ ...sought(step), level: step.source.level, length: step.source.length }),
  'skiplist.advance': compared,
  'skiplist.drop': (step) => ({ ...compared(step), at: nameOf(step.source, step.from) }),
  'skiplist.height': ({ source, node: { member, height }, oldLevel, kept }) => ({
    ...(kept && { kept }),
    member,
    height,
    bytes: source.bytesOf({ member, height }),
    oldLevel,
  }),
  'skiplist.link': ({ source, node, level, previous }) => ({
    ...neighbours(source, node, level, previous),
    spanBefore: previous.span(level),
    spanAfter: node.span(level),
  }),
  'skiplist.spans': ({ source, node, by }) => ({
    member: node.member,
    from: node.height + 1,
    to: source.level,
    by,
  }),
  'skiplist.backward': ({ source, node }) => ({
    ...neighbours(source, node, 0, node.backward),
    length: source.length,
  }),
  'skiplist.unlink': ({ source, node, level, previous }) => ({
    ...neighbours(source, node, level, previous),
    span: previous.span(level),
  }),
  'skiplist.removed': ({ source: { length, level }, node: { member }, oldLevel }) => ({
    member,
    length,
    level,
    oldLevel,
  }),
  'skiplist.rescore': ({ node: { member }, from, to, inPlace }) => ({ member, from, to, inPlace }),
  'skiplist.reach': ({ node: { member, score }, goal, rank }) => ({ goal, member, score, rank }),
  'skiplist.walk': ({ node: { member, score }, backward }) => ({ member, score, backward }),
} satisfies Rules<SkiplistSteps, Skiplist, SkiplistNode>;
