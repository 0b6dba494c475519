/** What each typed command set going, and when that came to its end. Much of it comes after the reply. */
import type { DiskEvent } from '../../engine/inspect/disk-recorder';
import type { Server } from '../../engine/server/server';
import type { Node } from '../machines/node';
import type { World } from '../machines/world';

/** As many as a transcript has lines. */
const KEPT = 1000;

/** A server's counters, on one side of a command. */
export interface Counters {
  writes: number;
  /** Of the replication stream. */
  offset: number;
  /** Bytes in the AOF and its buffer. */
  logged: number;
  memory: number;
  child: number | null;
}

export function countersOf({ eviction, persistence, propagation, replication }: Server): Counters {
  const { aof, child } = persistence;
  return {
    writes: propagation.ledger.count,
    offset: replication.offset,
    logged: aof.size + aof.buffer.length,
    memory: eviction.counted,
    child: child?.pid ?? null,
  };
}

type Awaited =
  | { kind: 'fsync'; byKernel: boolean }
  | { kind: 'replica'; port: number; name: string }
  /** A child's snapshot has its name, and then the cron finds that the child has ended. */
  | { kind: 'saved'; file: string }
  | { kind: 'reaped'; ok: boolean }
  /** The reply to a client that had to wait. */
  | { kind: 'answer'; empty: boolean };

/** `at` is null until it has happened, and only then are its other values final. */
export type Arrival = Awaited & { at: number | null };

export interface Journey {
  /** When its line began, which names it, and when its command had run. */
  at: number;
  ranAt: number;
  node: number;
  pid: number;
  before: Counters;
  after: Counters;
  arrivals: Arrival[];
}

interface Pending {
  journey: Journey;
  arrival: Arrival;
  /** `never` frees the queue of one whose process or history has gone. It holds no server, which may be huge. */
  test: () => boolean | 'never';
}

export class Journeys {
  /** The journey whose next arrival is to halt the clock. */
  awaited: number | null = null;
  private readonly all: Journey[] = [];
  /** By kind and port. Each is in the order in which it will be served, so only its head is ever tested. */
  private readonly queues = new Map<string, Pending[]>();

  constructor(
    private readonly world: World,
    private readonly halt: () => void,
  ) {}

  /** For the command of the line that began `at`, as it ends. */
  begin(at: number, node: Node, before: Counters): void {
    const { server, port } = node;
    const { aof, child } = server.persistence;
    const { pid } = server.machine;
    const after = countersOf(server);
    const journey: Journey = {
      at,
      ranAt: this.world.clock.now,
      node: port,
      pid,
      before,
      after,
      arrivals: [],
    };
    if (this.all.push(journey) > KEPT) this.all.shift();

    if (after.offset > before.offset) {
      const { id } = server.replication.history;
      for (const replica of this.world.nodes.values())
        if (replica.master === port)
          this.expect(
            journey,
            replica.port,
            { kind: 'replica', port: replica.port, name: replica.name },
            () => holds(replica, port, id, after.offset),
          );
    }
    if (after.writes > before.writes && after.logged > before.logged && aof.state === 'on') {
      const byKernel = server.config.values.appendfsync === 'no';
      this.expect(journey, port, { kind: 'fsync', byKernel }, () =>
        node.server.machine.pid === pid ? node.server.persistence.aof.syncedMark >= after.writes : 'never',
      );
    }
    if (child && after.child !== before.child) {
      const own = (): true | 'never' => node.server.persistence.lastChild?.pid === after.child || 'never';
      if (child.purpose === 'rdb') this.expect(journey, port, { kind: 'saved', file: '' }, own);
      this.expect(journey, port, { kind: 'reaped', ok: true }, own);
    }
  }

  /** For a line whose client still waits. What it returns is to be called with the reply. */
  expectAnswer(at: number): (empty: boolean) => void {
    const journey = this.all.at(-1);
    if (journey?.at !== at) return () => {};
    const arrival: Arrival = { kind: 'answer', empty: false, at: null };
    journey.arrivals.push(arrival);
    return (empty) => this.arrive(journey, Object.assign(arrival, { empty }));
  }

  /** Something of this kind has happened on the node. `facts` are what it turned out to be. */
  hear({ port }: Node, kind: Arrival['kind'], facts?: Partial<Arrival>): void {
    if (this.queues.size === 0) return;
    const name = `${kind} ${port}`;
    const queue = this.queues.get(name) ?? [];
    for (let verdict = queue[0]?.test(); verdict; verdict = queue[0]?.test()) {
      const { journey, arrival } = queue.shift()!;
      if (verdict === true) this.arrive(journey, Object.assign(arrival, facts));
      else journey.arrivals.splice(journey.arrivals.indexOf(arrival), 1);
    }
    if (queue.length === 0) this.queues.delete(name);
  }

  hearDisk(node: Node, { kind, vars }: DiskEvent): void {
    if (kind === 'save.rename' && node.server.persistence.child) this.hear(node, 'saved', { file: vars.to });
    if (kind === 'fork.reap') this.hear(node, 'reaped', { ok: vars.ok });
  }

  /** Without what can no longer happen. Null if that line ran no command, or is too long ago. */
  find(at: number): Journey | null {
    const journey = this.all.findLast((each) => each.at === at);
    if (!journey) return null;
    const node = this.world.nodes.get(journey.node);
    const alive = node?.running === true && node.server.machine.pid === journey.pid;
    const childless = node?.server.persistence.child?.pid !== journey.after.child;
    const mayCome = ({ kind }: Arrival): boolean => alive && !(childless && /saved|reaped/.test(kind));
    const arrivals = journey.arrivals.filter((each) => each.at !== null || mayCome(each));
    return { ...journey, arrivals: arrivals.map((each) => ({ ...each })) };
  }

  private expect(journey: Journey, port: number, awaited: Awaited, test: Pending['test']): void {
    const arrival = { ...awaited, at: null };
    journey.arrivals.push(arrival);
    const name = `${arrival.kind} ${port}`;
    const queue = this.queues.get(name) ?? [];
    if (queue.push({ journey, arrival, test }) > KEPT) queue.shift();
    this.queues.set(name, queue);
  }

  private arrive(journey: Journey, arrival: Arrival): void {
    arrival.at ??= this.world.clock.now;
    if (journey.at === this.awaited) this.halt();
  }
}

/** Whether a replica has this history up to `offset`. */
function holds(replica: Node, master: number, id: string, offset: number): boolean | 'never' {
  const { history } = replica.server.replication;
  if (history.id === id) return history.offset >= offset || (replica.master !== master && 'never');
  return (history.previous?.id === id && history.previous.upTo > offset) || 'never';
}
