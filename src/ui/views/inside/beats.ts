/** A command's whole way through the server, from what the engine reported of it. */
import type { Arrival, Entry, Journey, LoopChart, Trace } from '../../../world/api';
import { BEFORE } from '../../state/stops';
import { type Beat, named, type NamedBeat } from './beat';
import type { Captions } from './captions';
import { beatsOfSteps } from './step-beats';

const REPLY_LENGTH = 56;
const AFTER_THE_WORK = /^(log|write|postpone|diskFull|fsync)$/;

export interface Reported {
  /** Null for a command that was refused before it began. */
  trace: Trace | null;
  entry: Entry | null;
  journey: Journey | null;
  /** What the event loop did meanwhile. */
  chart: LoopChart | null;
  /** Whether the server keeps an AOF. */
  logs: boolean;
}

function replyOf(entry: Entry | null): { text: string; error: boolean } | null {
  const said = entry?.output.findLast(({ kind }) => kind === 'reply' || kind === 'error');
  if (said?.kind !== 'reply' && said?.kind !== 'error') return null;
  const [first = '', ...rest] = said.text.split('\n');
  const cut = first.length > REPLY_LENGTH || rest.length > 0;
  return { text: cut ? `${first.slice(0, REPLY_LENGTH)} …` : first, error: said.kind === 'error' };
}

function ofArrival(arrival: Arrival, client: number | undefined): Omit<Beat, 'position'> {
  const { kind } = arrival;
  switch (arrival.kind) {
    case 'fsync':
      return { kind, chapter: 'fsync', part: 'disk', road: 'fsync', says: (t) => t.fsync(arrival.byKernel) };
    case 'replica':
      return {
        kind: `${kind} ${arrival.name}`,
        chapter: 'replicate',
        part: 'replica',
        road: 'send',
        which: arrival.port,
        says: (t) => t.replica(arrival.name),
      };
    case 'saved':
      return { kind, chapter: 'save', part: 'disk', road: 'save', token: null, says: (t) => t.saved };
    case 'reaped':
      return {
        kind,
        chapter: 'timer',
        part: 'timer',
        token: null,
        loss: !arrival.ok,
        says: (t) => t.reaped(arrival.ok),
      };
    case 'answer':
      return {
        kind,
        chapter: 'reply',
        part: 'client',
        road: 'reply',
        which: client,
        token: arrival.empty ? '(nil)' : null,
        says: (t) => t.answer(arrival.empty),
      };
  }
}

/** Those that have happened come first, in the order in which they did. */
function afterReply({ journey, entry }: Reported, told: Beat[], position: number): Beat[] {
  const order = ({ at }: Arrival): number => at ?? Number.MAX_SAFE_INTEGER;
  const news = journey?.arrivals.filter(({ kind }) => !told.some((beat) => beat.kind === kind)) ?? [];
  return news
    .toSorted((a, b) => order(a) - order(b))
    .map((arrival) => {
      const beat = ofArrival(arrival, entry?.client ?? undefined);
      const { at } = arrival;
      const says = (t: Captions): string =>
        at === null ? beat.says(t) : t.later(at - journey!.ranAt, beat.says(t));
      return { ...beat, position, at, says };
    });
}

/** What is at stake comes before a crash, and what is left after it. */
function aroundCrash(beats: Beat[], { before, after, steps }: Trace): Beat[] {
  const [risk, ending] = [before.disk?.writes.atRisk, after.disk?.crash.ending];
  if (!risk || !ending || !beats.some(({ chapter }) => chapter === 'crash')) return beats;
  const part = before.disk?.writes.aof === 'on' ? 'cache' : 'keyspace';
  return [
    {
      kind: 'risk',
      chapter: 'risk',
      part,
      token: null,
      position: BEFORE,
      says: (t) => t.risk(risk.kill, risk.power),
    },
    ...beats,
    {
      kind: 'left',
      chapter: 'left',
      part: 'disk',
      token: null,
      position: steps.length,
      says: (t) => t.left(ending.lost, ending.acknowledged),
    },
  ];
}

/** A read often has no step on its value, and a long eviction may leave the trace no room for the command's own. */
function withValue(
  beats: Beat[],
  { before, after: { key }, steps }: Trace,
  wrote: boolean | undefined,
): Beat[] {
  const value = key?.value;
  const own = beats.filter((beat) => beat.key === key?.name.label);
  const position = own[0]?.position ?? steps.findIndex(({ kind }) => kind === 'trace.rest');
  if (!value || position < 0 || own.some(({ kind }) => kind !== 'find')) return beats;
  const { label } = key.name;
  const kind = !wrote ? 'look' : before.key?.value ? 'change' : 'store';
  const chapter = kind === 'look' ? 'walk' : kind;
  const beat: Beat = {
    kind,
    chapter,
    part: 'object',
    road: 'pointer',
    key: label,
    position,
    says: (t) => t[kind](label, value),
  };
  return [...beats, beat].sort((a, b) => a.position - b.position);
}

function ofWork({ trace, journey, logs }: Reported & { trace: Trace }, failed: boolean): Beat[] {
  const grew = (counter: 'writes' | 'offset' | 'logged'): number | undefined =>
    journey ? journey.after[counter] - journey.before[counter] : undefined;
  const wrote = journey ? grew('writes')! > 0 : undefined;
  // Others' writes may reach the disk while this line lasts.
  const own = beatsOfSteps(trace, wrote).filter(
    ({ kind }) => grew('logged') !== 0 || !AFTER_THE_WORK.test(kind),
  );
  const beats = failed ? own : withValue(own, trace, wrote);
  const first = beats.findIndex(({ kind }) => AFTER_THE_WORK.test(kind));
  const place = first < 0 ? beats.length : first;
  const firstOnDisk = trace.steps.findIndex(({ target }) => target === 'disk');
  const position = Math.max(
    beats[place - 1]?.position ?? BEFORE,
    (firstOnDisk < 0 ? trace.steps.length : firstOnDisk) - 1,
  );
  const streamed = grew('offset') ?? 0;
  const passed: Beat[] = [];
  if (streamed > 0)
    passed.push({
      kind: 'stream',
      chapter: 'log',
      part: 'backlog',
      road: 'stream',
      position,
      says: (t) => t.stream(streamed),
    });
  if (wrote && !logs)
    passed.push({
      kind: 'unlogged',
      chapter: 'log',
      part: 'buffer',
      token: null,
      position,
      says: (t) => t.unlogged,
    });
  return aroundCrash(beats.toSpliced(place, 0, ...passed), trace);
}

export function beatsOf(reported: Reported): NamedBeat[] {
  const { trace, entry, journey, chart } = reported;
  const client = entry?.client ?? undefined;
  const reply = replyOf(entry);
  const end = trace?.steps.length ?? 0;
  const spans = chart?.spans.filter((span) => span.client === client && span.start >= (entry?.at ?? 0)) ?? [];
  const [read, ran] = ['read', 'execute'].map((phase) => spans.findLast((span) => span.phase === phase));
  const loop = { part: 'loop', position: BEFORE } as const;

  const beats: Beat[] = [];
  if (read)
    beats.push({ ...loop, kind: 'read', chapter: 'read', road: 'request', says: (t) => t.read(read.size) });
  const work = trace ? ofWork({ ...reported, trace }, reply?.error ?? false) : [];
  // A user's rules refuse a command before it begins, too, and its trace has only their steps.
  const forbidden = reply?.error && trace?.steps[0]?.kind === 'acl.command';
  if ((!trace || forbidden) && reply) {
    const code = reply.text.replace('(error) ', '').split(' ')[0]!;
    if (!read && !forbidden)
      return named([
        {
          kind: 'unheard',
          chapter: 'refuse',
          part: 'client',
          which: client,
          loss: true,
          position: end,
          says: (t) => t.unheard,
        },
      ]);
    beats.push({ ...loop, kind: 'refused', chapter: 'refuse', loss: true, says: (t) => t.refused(code) });
  } else if (ran && work.every(({ chapter }) => chapter === 'log' || chapter === 'fsync'))
    beats.push({ ...loop, kind: 'run', chapter: 'run', says: (t) => t.run(ran.end - ran.start) });
  beats.push(...work);

  const later = afterReply(reported, beats, end);
  const atRisk = journey !== null && later.some(({ kind }) => kind === 'fsync');
  if (reply && read)
    beats.push({
      kind: 'reply',
      chapter: 'reply',
      part: 'client',
      road: 'reply',
      which: client,
      position: end,
      loss: reply.error,
      token: reply.text.replace(/^\((error|integer)\) /, ''),
      says: (t) => (atRisk ? t.replyAtRisk : t.reply)(reply.text),
    });
  return named([...beats, ...later]);
}
