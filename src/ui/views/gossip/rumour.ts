/** The one story that the nodes' opinions tell: whom they doubt most, and what each has to say about it. */
import type { NetworkEvent } from '../../../world/network/api';
import type { Tone } from '../../kit/drawing/shapes';
import type { Namer } from '../../../narrative/names';
import { type Observer, type Opinion, opinionOf } from './beliefs';
import type { GossipText } from './text';

/** A message stays drawn for so many microseconds after it has had its effect. */
const LINGER = 400_000;
const WEIGHTS: Record<Opinion['kind'], number> = { unknown: 0, waiting: 1, pfail: 100, fail: 10_000 };

export interface Rumour {
  /** The node that is doubted most, if any is. */
  subject: Observer | undefined;
  /** The masters that own slots, and those of them that doubt the subject. */
  masters: number;
  doubters: number;
  quorum: number;
  stage: Opinion['kind'];
  /** The replica that stands for the subject's place, or that has taken it. */
  heir: Observer | undefined;
}

const isDoubt = (opinion: Opinion | null): boolean => opinion?.kind === 'pfail' || opinion?.kind === 'fail';

export function rumourOf(observers: Observer[], at: number): Rumour {
  const running = observers.filter((observer) => observer.running);
  const about = ({ port }: Observer): Opinion['kind'][] =>
    running.flatMap((observer) => opinionOf(observer, port, at)?.kind ?? []);
  const weight = (node: Observer): number =>
    about(node).reduce((total, kind) => total + WEIGHTS[kind], node.running ? 0 : 0.5);
  const [worst] = observers.toSorted((a, b) => weight(b) - weight(a));
  const subject = worst && weight(worst) > 0 ? worst : undefined;
  const kinds = subject ? about(subject) : [];
  const witness = running.find((observer) => observer !== subject) ?? observers[0];
  const bids = running.filter(({ view }) => subject && view.election?.master === subject.port);
  const won = bids.find(({ view, port }) => view.election?.phase === 'won' && subject?.self.master !== port);
  return {
    subject,
    masters: witness?.view.nodes.filter(({ slotCount }) => slotCount > 0).length ?? 0,
    doubters: running.filter(
      (each) => subject && each.self.slotCount > 0 && isDoubt(opinionOf(each, subject.port, at)),
    ).length,
    quorum: witness?.view.quorum ?? 0,
    stage: (['fail', 'pfail', 'waiting'] as const).find((kind) => kinds.includes(kind)) ?? 'unknown',
    heir: won ?? bids.find(({ view }) => view.election?.phase === 'voting'),
  };
}

export function headlineOf(
  { subject, doubters, masters, stage, heir }: Rumour,
  name: Namer,
  text: GossipText,
): string {
  const { headlines } = text;
  if (!subject) return headlines.calm;
  const who = name(subject.port);
  if (heir)
    return headlines[heir.view.election?.phase === 'won' ? 'replaced' : 'stands'](name(heir.port), who);
  if (stage === 'fail') return headlines.failed(who);
  if (stage !== 'pfail') return headlines.silent(who);
  return doubters > 0 ? headlines.doubted(doubters, masters, who) : headlines.whispered(who);
}

export interface Remark {
  words: string;
  tone: Tone;
}

/** What a running node believes that matters most just now. */
export function remarkOf(
  observer: Observer,
  { subject, heir }: Rumour,
  observers: Observer[],
  at: number,
  name: Namer,
  { remarks }: GossipText,
): Remark | null {
  const { election, lastVote, nodes } = observer.view;
  const bid = heir?.view.election;
  if (observer === heir && bid?.phase === 'won') return { words: remarks.won(bid.epoch!), tone: 'new' };
  if (election?.phase === 'voting')
    return { words: remarks.votes(election.votes.length, election.needed), tone: 'vote' };
  if (election?.phase === 'waiting') return { words: remarks.willStand, tone: 'vote' };
  if (
    heir &&
    bid?.phase === 'won' &&
    nodes.some(({ port, slotCount }) => port === heir.port && slotCount > 0)
  )
    return { words: remarks.accepts(name(heir.port)), tone: 'new' };
  if (lastVote.epoch === bid?.epoch && lastVote.candidate)
    return { words: remarks.voted(name(lastVote.candidate)), tone: 'vote' };

  const own = subject && opinionOf(observer, subject.port, at);
  if (subject && own?.kind === 'fail') return { words: remarks.failed(name(subject.port)), tone: 'removed' };
  const doubted = observers.filter(({ port }) => isDoubt(opinionOf(observer, port, at)));
  if (doubted.length > 2) return { words: remarks.suspectsMany(doubted.length), tone: 'visited' };
  if (doubted.length > 0)
    return { words: remarks.suspects(doubted.map(({ port }) => name(port))), tone: 'visited' };
  if (subject && own?.kind === 'waiting')
    return { words: remarks.waits(name(subject.port), own.silentMs! / 1000), tone: 'muted' };
  return null;
}

export interface Word {
  from: number;
  to: number;
  says: keyof GossipText['says'];
  about: number;
}

function wordOf({ kind, vars, site }: NetworkEvent): Word | null {
  const port = Number(site);
  if (kind === 'cluster.report') return { from: vars.from, to: port, says: 'doubt', about: vars.peer };
  if (kind === 'cluster.failHeard') return { from: vars.from, to: port, says: 'fail', about: vars.peer };
  if (kind === 'cluster.voteGranted')
    return { from: port, to: vars.candidate, says: 'vote', about: vars.candidate };
  if (kind === 'cluster.slotsLearned' && vars.from !== null)
    return { from: vars.owner, to: port, says: 'claim', about: vars.from };
  return null;
}

/** The messages that have just changed a node's mind: the latest, and the others that said the same. */
export function wordsAt(events: NetworkEvent[], at: number): Word[] {
  const words = events.filter((event) => at - event.at < LINGER).flatMap((event) => wordOf(event) ?? []);
  const last = words.at(-1);
  const alike = words.filter(({ says, about }) => says === last?.says && about === last.about);
  return [...new Map(alike.map((word) => [`${word.from} ${word.to}`, word])).values()];
}
