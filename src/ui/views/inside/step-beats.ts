/** The beats among a trace's steps. They go by the kinds of the steps, and know no command. */
import type { KeyFrame, Step, Trace } from '../../../world/api';
import { chaptersOfSteps } from '../../narration/chapters';
import type { Beat } from './beat';

type Placeless = Omit<Beat, 'position'>;

/** Of a transaction or a sweep, the first few keys stand for all. */
const MOST_KEYS = 3;
const CHANGES = new Set(['store', 'change', 'convert', 'free']);

function ofKeyspace(step: Step): Placeless | null {
  const base = { part: 'keyspace', road: 'lookup' } as const;
  const gone = { ...base, loss: true, token: null } as const;
  switch (step.kind) {
    case 'dict.found':
    case 'dict.absent': {
      const { key } = step.vars;
      const bucket = step.kind === 'dict.found' ? step.vars.bucket : null;
      if (step.target !== 'keys') return null;
      return {
        ...base,
        kind: 'find',
        chapter: 'find',
        key,
        says: (t) => (bucket === null ? t.absent(key) : t.found(key, bucket)),
      };
    }
    case 'key.deadline': {
      const { key, inMs } = step.vars;
      return { ...base, kind: 'deadline', chapter: 'store', key, says: (t) => t.deadline(key, inMs) };
    }
    case 'key.free': {
      const { key, emptied } = step.vars;
      return { ...base, loss: true, kind: 'free', chapter: 'free', key, says: (t) => t.free(key, emptied) };
    }
    case 'key.expire': {
      const { key, lateMs } = step.vars;
      return { ...gone, kind: 'expire', chapter: 'expire', key, says: (t) => t.expire(key, lateMs) };
    }
    case 'evict.victim': {
      const { key, policy } = step.vars;
      return {
        ...gone,
        road: undefined,
        kind: 'evict',
        chapter: 'evict',
        key,
        says: (t) => t.evict(key, policy),
      };
    }
    default:
      return null;
  }
}

function ofUpkeep({ kind, vars }: Step): Placeless | null {
  const timer = { part: 'timer', chapter: 'timer', token: null } as const;
  switch (kind) {
    case 'expire.sample':
      return vars.expired > 0
        ? { ...timer, kind: 'sample', says: (t) => t.sample(vars.sampled, vars.expired) }
        : null;
    case 'rehash.cron':
      return { ...timer, kind: 'rehash', says: (t) => t.rehash };
    case 'save.due':
    case 'rewrite.due':
      return { ...timer, kind: 'due', says: (t) => t.due };
    case 'fork.reap':
      return { ...timer, kind: 'reaped', loss: !vars.ok, says: (t) => t.ended(vars.ok) };
    case 'evict.over':
      return {
        kind: 'over',
        chapter: 'evict',
        part: 'memory',
        says: (t) => t.over(vars.used - vars.limit, vars.limit),
      };
    case 'evict.refuse':
      return {
        kind: 'full',
        chapter: 'refuse',
        part: 'memory',
        loss: true,
        says: (t) => t.full(vars.limit, vars.policy),
      };
    default:
      return null;
  }
}

function ofClients({ kind, vars }: Step): Placeless | null {
  const client = { part: 'client', which: 'client' in vars ? vars.client : undefined } as const;
  const multi = { ...client, chapter: 'transaction' } as const;
  switch (kind) {
    case 'block.wait':
      return { ...client, kind: 'wait', chapter: 'wait', token: null, says: (t) => t.wait(vars.key) };
    case 'block.wake':
      return {
        ...client,
        kind: 'wake',
        key: vars.key,
        chapter: 'wake',
        road: 'reply',
        token: null,
        says: (t) => t.wake(vars.client, vars.key),
      };
    case 'multi.begin':
      return { ...multi, kind: 'multi', token: null, says: (t) => t.multi };
    case 'multi.queue':
      return {
        ...multi,
        kind: 'queue',
        loss: !vars.kept,
        says: (t) => (vars.kept ? t.queue(vars.length) : t.doomed),
      };
    case 'multi.check':
      return vars.verdict === 'run'
        ? { kind: 'exec', chapter: 'transaction', part: 'loop', says: (t) => t.exec(vars.length) }
        : {
            ...multi,
            kind: 'abort',
            loss: true,
            says: (t) => (vars.verdict === 'changed' ? t.abort : t.doomed),
          };
    case 'multi.discard':
      return { ...multi, kind: 'discard', says: (t) => t.discard(vars.length) };
    case 'script.start':
      return { kind: 'script', chapter: 'script', part: 'loop', says: (t) => t.script };
    case 'pubsub.subscribe':
      return {
        ...client,
        kind: 'subscribe',
        chapter: 'publish',
        token: null,
        says: (t) => t.subscribe(vars.channel),
      };
    case 'pubsub.done':
      return { kind: 'publish', chapter: 'publish', part: 'loop', says: (t) => t.publish(vars.copies) };
    default:
      return null;
  }
}

function ofDisk({ kind, vars }: Step, replies: boolean): Placeless | null {
  const buffer = { part: 'buffer', chapter: 'log' } as const;
  const load = { chapter: 'load', token: null } as const;
  switch (kind) {
    case 'aof.feed':
      return { ...buffer, kind: 'log', road: 'log', token: vars.command, says: (t) => t.log(vars.command) };
    case 'aof.postpone':
      return { ...buffer, kind: 'postpone', says: (t) => t.postpone };
    case 'aof.full':
      return { ...buffer, kind: 'diskFull', loss: true, says: (t) => t.diskFull };
    case 'aof.write':
      return {
        kind: 'write',
        chapter: 'log',
        part: 'cache',
        road: 'write',
        says: (t) => (replies ? t.write : t.flushed)(vars.bytes),
      };
    case 'aof.synced':
      return {
        kind: 'fsync',
        chapter: 'fsync',
        part: 'disk',
        road: 'fsync',
        says: (t) => t.synced(vars.micros, vars.background),
      };
    case 'fork.start':
      return {
        kind: 'fork',
        chapter: 'fork',
        part: 'child',
        road: 'fork',
        token: null,
        says: (t) => t.fork(vars.micros, vars.keys),
      };
    case 'save.rename':
      return {
        kind: 'saved',
        chapter: 'save',
        part: 'disk',
        road: 'save',
        token: null,
        says: (t) => t.renamed(vars.to),
      };
    case 'crash.kill':
      return {
        kind: 'crash',
        chapter: 'crash',
        part: 'process',
        loss: true,
        token: null,
        says: (t) => t.crash,
      };
    case 'crash.power':
      return {
        kind: 'power',
        chapter: 'crash',
        part: 'cache',
        loss: true,
        token: null,
        says: (t) => t.power,
      };
    case 'load.choose':
      return { ...load, kind: 'source', part: 'disk', says: (t) => t.source(vars.source) };
    case 'load.refuse':
      return { ...load, kind: 'unloadable', part: 'disk', loss: true, says: (t) => t.unloadable(vars.file) };
    case 'load.done':
      return { ...load, kind: 'loaded', part: 'keyspace', says: (t) => t.loaded(vars.keys) };
    default:
      return null;
  }
}

/** All that is done to one key's value is one beat, at the last step of it. */
function ofValues({ steps, after }: Trace, wrote: boolean | undefined): Beat[] {
  const keyOf = ({ frame }: Step): string | undefined =>
    frame.view === 'key' && frame.value ? frame.name.label : undefined;
  const isWork = ({ kind, target }: Step): boolean =>
    (target === 'value' || target === 'companion') && !/^(key\.(free|expire|deadline)|lfu\.)/.test(kind);
  // What a woken client then takes is a beat of its own.
  const woken = steps.findIndex(({ kind }) => kind === 'block.offer');
  const work = (woken < 0 ? steps : steps.slice(0, woken)).filter(isWork);
  const keys = [...new Set(work.flatMap((step) => keyOf(step) ?? []))];
  return keys.slice(0, MOST_KEYS).flatMap((key): Beat | [] => {
    const own = work.filter((step) => keyOf(step) === key);
    const stored = own.some(({ kind }) => kind === 'key.store');
    const last = own.at(-1)!;
    // A step may come just before its change.
    const { value } = woken < 0 && after.key?.name.label === key ? after.key : (last.frame as KeyFrame);
    if (!value) return [];
    const changed = wrote !== false && chaptersOfSteps(own).some(({ name }) => CHANGES.has(name));
    const kind = stored ? 'store' : changed || (wrote && keys.length === 1) ? 'change' : 'look';
    const chapter = kind === 'look' ? 'walk' : kind;
    return {
      kind,
      chapter,
      part: 'object',
      road: 'pointer',
      key,
      position: steps.indexOf(last),
      says: (t) => t[kind](key, value),
    };
  });
}

/** `wrote` is whether the command changed anything, if that is known. */
export function beatsOfSteps(trace: Trace, wrote: boolean | undefined): Beat[] {
  const beats: Beat[] = [];
  const isNews = ({ kind, key, which }: Placeless): boolean => {
    const alike = beats.filter((beat) => beat.kind === kind);
    // The search for a key that is being removed is a part of that, and so is freeing one that has expired.
    const within = kind === 'find' ? /evict|free/ : kind === 'free' ? /evict|expire/ : null;
    const told = beats.some((beat) => beat.key === key && within?.test(beat.kind));
    return (
      !told && alike.length < MOST_KEYS && !alike.some((beat) => beat.key === key && beat.which === which)
    );
  };
  for (const [position, step] of trace.steps.entries()) {
    const beat =
      ofKeyspace(step) ?? ofUpkeep(step) ?? ofClients(step) ?? ofDisk(step, trace.loop !== undefined);
    if (beat && isNews(beat))
      beats.push({
        ...beat,
        position,
        ...(trace.cause === 'cron' && beat.part === 'keyspace' && { road: undefined }),
      });
  }
  return [...beats, ...ofValues(trace, wrote)].sort((a, b) => a.position - b.position);
}
