/** Follows whom Redis has granted a lock, and who believes so. A worker knows only what its own commands found. */
import type { LockSight, Standing } from '../picture';
import type { Scene } from '../scene';
import type { Worker } from '../worker';
import { sightOf } from './keys';

const KEPT_STANDINGS = 150;
const MOST_LOCKS = 3;
/** Redis counts whole milliseconds, so one deadline reads a little differently each time. */
const SAME_MS = 2;

interface Locks {
  /** The first is shown from the start, and the others once a command names them. */
  keys: string[];
  /** A key that counts permits. */
  counter?: string;
  windowMs: number;
  nodes?: number[];
  /** Those of which a majority must grant it. */
  asked?: () => number[];
  /** Who is inside together with somebody whom it should exclude. */
  clashing: () => string[];
}

interface Grant {
  token: string;
  name: string | null;
  count: number;
  since: number;
}

/** One node's say on a lock. */
interface Vote {
  grants: Grant[];
  end: number;
}

/** When a majority will no longer have a grant to `name`, of those made from `since` on. */
function leaseOf(name: string, votes: Vote[], since = -Infinity): number | null {
  const ends = votes
    .filter(({ grants }) => grants.some((grant) => grant.name === name && grant.since >= since))
    .map(({ end }) => end);
  return ends.sort((a, b) => b - a)[Math.floor(votes.length / 2)] ?? null;
}

function isSame(a: Standing, b: Standing): boolean {
  const sameLease =
    typeof a.lease === 'number' && typeof b.lease === 'number'
      ? Math.abs(a.lease - b.lease) < SAME_MS
      : a.lease === b.lease;
  return (
    sameLease &&
    a.wants === b.wants &&
    a.mishap === b.mishap &&
    a.clashes === b.clashes &&
    String(a.believes) === String(b.believes)
  );
}

export function watchLocks(scene: Scene, locks: Locks): void {
  const { counter, windowMs, nodes = [scene.primary], asked = () => [scene.primary] } = locks;
  const named = new Set<string>();
  const known = new Map<string, Grant[]>();
  const beliefs = new Map<string, { believes: string[]; wants: string | null }>();
  const tracks: Record<string, Standing[]> = {};
  let longestMs = 0;

  const keys = (): string[] => (named.size > 0 ? [...named].sort() : locks.keys.slice(0, 1));
  const workerIn = (token: string): string | null =>
    scene.workers.find(({ name }) => token.split(':')[0] === name)?.name ?? null;

  function grantsOf(key: string, port: number): Grant[] {
    const sight = sightOf(scene.ground.server(port), key);
    const before = known.get(`${port} ${key}`) ?? [];
    if (!sight) return [];
    if (key === counter) return before;
    const fields = sight.entries.filter(({ name }) => workerIn(name));
    const tokens = fields.length > 0 ? fields : [{ name: sight.text ?? '', value: '1' }];
    return tokens.map(({ name: token, value }) => ({
      token,
      name: workerIn(token),
      since: scene.now,
      ...before.find((grant) => grant.token === token),
      count: Number(value) || 1,
    }));
  }

  /** Each lock on each node that is asked, read once for all the workers. */
  function survey(): Map<string, Vote[]> {
    const votesFor = (key: string): Vote[] =>
      asked().map((port) => ({
        grants: grantsOf(key, port),
        end: scene.now + (scene.peek(key, port)?.ttlMs ?? Infinity),
      }));
    return new Map(keys().map((key) => [key, votesFor(key)]));
  }

  function standingOf({ name, busy, crashed, paused }: Worker, votes: Map<string, Vote[]>): Standing {
    const ends = [...votes.values()].flatMap((each) => leaseOf(name, each) ?? []);
    const end = Math.max(...ends);
    return {
      from: scene.now,
      lease: ends.length === 0 ? null : end === Infinity ? 'endless' : end,
      ...((busy && beliefs.get(name)) || { believes: [], wants: null }),
      mishap: crashed ? 'crash' : paused ? 'pause' : null,
      clashes: locks.clashing().includes(name),
    };
  }

  function extended(worker: Worker, votes: Map<string, Vote[]>): Standing[] {
    const track = tracks[worker.name] ?? [];
    const [last, next] = [track.at(-1), standingOf(worker, votes)];
    return last && isSame(last, next) ? track : [...track.slice(-KEPT_STANDINGS), next];
  }

  /** A lock whose value names nobody goes to the worker that has just set it, and a permit to the one that raised the count. */
  function attribute(name: string, key: string, command: string, reply: unknown): void {
    for (const port of asked()) {
      const grants = grantsOf(key, port);
      const mine = { token: grants[0]?.token ?? '', name, count: 1, since: scene.now };
      const place = `${port} ${key}`;
      if (key === counter) {
        const { jobBegan } = scene.workers.find((worker) => worker.name === name)!;
        const others = grants.filter((grant) => grant.name !== name || grant.since < jobBegan);
        const raised = others.length === grants.length && Number(scene.peek(key)?.text) > grants.length;
        known.set(place, raised ? [...grants, mine] : others);
      } else if (grants.length === 1 && !workerIn(mine.token) && reply && !(reply instanceof Error)) {
        if (grants[0]!.name === null || /^SET/i.test(command)) known.set(place, [mine]);
      }
    }
  }

  scene.onStep.push((name, words, reply, background) => {
    const [command = '', first = ''] = words;
    const takes =
      /^SETNX$/i.test(command) || (/^SET$/i.test(command) && words.some((word) => /^NX$/i.test(word)));
    const said = command === 'EVAL' ? words.slice(2) : [first];
    const key = said.find((word) => takes || named.has(word) || locks.keys.includes(word));
    if (key === undefined || background || (named.size === MOST_LOCKS && !named.has(key))) return;
    named.add(key);
    attribute(name, key, command, reply);
    const { jobBegan } = scene.workers.find((worker) => worker.name === name)!;
    const before = beliefs.get(name)?.believes ?? [];
    const others = before.filter((other) => other !== key);
    const holds = leaseOf(name, survey().get(key)!, jobBegan) !== null;
    beliefs.set(name, {
      believes: holds ? [...others, key].sort() : others,
      wants: holds || before.includes(key) ? null : key,
    });
  });

  scene.watch.onMove.push(() => {
    for (const key of keys()) {
      for (const port of nodes) known.set(`${port} ${key}`, grantsOf(key, port));
    }
    const votes = survey();
    for (const worker of scene.workers) {
      if (!worker.busy) beliefs.delete(worker.name);
      const { lease, from } = (tracks[worker.name] = extended(worker, votes)).at(-1)!;
      if (typeof lease === 'number') longestMs = Math.max(longestMs, lease - from);
    }
  });

  const lockOf = (key: string, port: number): LockSight => ({
    key,
    port,
    up: scene.ground.server(port) !== null,
    asked: asked().includes(port),
    holders: grantsOf(key, port).map(({ name, count }) => ({ name, count })),
    ttlMs: scene.peek(key, port)?.ttlMs ?? null,
  });
  scene.watch.subject = () => ({
    kind: 'locks',
    locks: nodes.flatMap((port) =>
      keys()
        .slice(0, nodes.length > 1 ? 1 : MOST_LOCKS)
        .map((key) => lockOf(key, port)),
    ),
    longestMs,
    windowMs,
    tracks: Object.fromEntries(scene.workers.map((worker) => [worker.name, extended(worker, survey())])),
  });
}
