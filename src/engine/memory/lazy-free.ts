/**
 * The background thread that frees large values (`lazyfree.c`). The key is gone at once, but its memory comes
 * back only as the thread gets through its queue, in time that the main thread does not pay for.
 */
import type { Bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Address, Relocate } from '../machine/heap';
import type { Database } from '../server/database';
import type { Server } from '../server/server';
import type { KeyTable } from '../structures/key-table';
import type { AnyValue } from '../values/types';
import { effortOf, piecesOf } from './pieces';

/** Up to this effort, handing a value over would cost more than freeing it. */
const THRESHOLD = 64;
const SAMPLES = 16;
/** The thread is simulated in turns of this many microseconds. */
const TURN = 250;
const FREES_PER_MICROSECOND = 1000 / (COST.allocation + COST.hop);

/** Shows a few more allocations to `visit` each time that it is resumed. */
type Walk = Generator<void, void, void>;

export interface Job {
  readonly id: number;
  readonly db: number;
  /** Null for a whole database. */
  readonly key: Bytes | null;
  readonly objects: number;
  /** An estimate of what is left. */
  bytes: number;
  readonly walk: Walk;
}

export function worthHandingOver(value: AnyValue): boolean {
  return effortOf(value) > THRESHOLD;
}

function* walkValue(value: AnyValue, visit: Relocate): Walk {
  const pieces = piecesOf(value);
  if (!pieces) return value.relocate(visit);
  for (const piece of pieces.all()) yield piece.relocate(visit);
  pieces.relocateShell(visit);
}

function* walkDict<V>(
  dict: KeyTable<V>,
  visit: Relocate,
  walkItem?: (item: V, visit: Relocate) => Walk,
): Walk {
  for (const entry of dict) {
    if (walkItem) yield* walkItem(entry.value, visit);
    yield dict.relocateEntry(entry, visit);
  }
  dict.relocateShell(visit);
}

function* inTurn(...walks: Walk[]): Walk {
  for (const walk of walks) yield* walk;
}

export class LazyFree {
  /** The first is under way. */
  readonly jobs: Job[] = [];
  /** Values and, of a database, keys. */
  pendingObjects = 0;
  /** What the first job's walk has found and the thread has yet to free. */
  private readonly found: Address[] = [];
  private workedUntil = -Infinity;
  private scheduled = false;
  private nextId = 1;

  constructor(private readonly server: Server) {}

  /** `freeObjAsync`, of a value that no key holds any more. */
  freeValue(db: number, key: Bytes, value: AnyValue): void {
    const { heap, trace } = this.server.machine;
    const effort = effortOf(value);
    if (effort <= THRESHOLD) {
      trace?.step(this, 'lazyfree.small', { key, effort, threshold: THRESHOLD });
      return heap.release(value);
    }
    const bytes = value.usage(heap, SAMPLES);
    this.enqueue({ db, key, objects: 1, bytes, walk: walkValue(value, this.note) });
    trace?.step(this, 'lazyfree.value', { key, effort, threshold: THRESHOLD, bytes });
  }

  /** `emptyDbAsync` */
  freeDatabase(db: Database): void {
    const { databases, machine, startupMemory } = this.server;
    const objects = db.keys.size;
    const allKeys = databases.reduce((sum, { keys }) => sum + keys.size, 0);
    const live = Math.max(0, machine.heap.stored - startupMemory - this.pendingBytes);
    const bytes = objects && Math.round((live * objects) / allKeys);
    const walk = inTurn(
      walkDict(db.keys.handOver(), this.note, walkValue),
      walkDict(db.expires.handOver(), this.note),
    );
    this.enqueue({ db: db.id, key: null, objects, bytes, walk });
    if (objects > 0) machine.trace?.step(this, 'lazyfree.database', { db: db.id, keys: objects });
  }

  get pendingBytes(): number {
    return this.jobs.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** Does what the thread has done by now, for a main thread that looks in the middle of its own work. */
  catchUp(): void {
    this.workUntil(this.server.machine.cpu.now);
  }

  private readonly note: Relocate = (address) => {
    this.found.push(address);
    return address;
  };

  private enqueue(job: Omit<Job, 'id'>): void {
    const { cpu } = this.server.machine;
    cpu.charge(COST.allocation + COST.hop);
    if (this.jobs.length === 0) this.workedUntil = cpu.now;
    this.jobs.push({ id: this.nextId++, ...job });
    this.pendingObjects += job.objects;
    this.scheduleTurn();
  }

  /** On the wall clock the turns share our one real thread, so each waits for what has arrived since the last. */
  private scheduleTurn(): void {
    if (this.scheduled || this.jobs.length === 0) return;
    const { clock } = this.server.machine;
    this.scheduled = true;
    if (clock.wall) this.workedUntil = Math.ceil(clock.wall());
    this.server.machine.at(this.workedUntil + TURN, () => {
      this.scheduled = false;
      this.workUntil(Math.min(clock.now, this.workedUntil + TURN));
      this.scheduleTurn();
    });
  }

  private workUntil(time: number): void {
    const { machine, stats } = this.server;
    let frees = (time - this.workedUntil) * FREES_PER_MICROSECOND;
    this.workedUntil = Math.max(this.workedUntil, time);
    let done = 0;
    for (let job = this.jobs[0]; job && frees > 0; job = this.jobs[done]) {
      const address = this.found.pop();
      if (address !== undefined) {
        job.bytes = Math.max(0, job.bytes - machine.heap.sizeAt(address));
        machine.heap.freeInBackground(address);
        frees--;
      } else if (job.walk.next().done && this.found.length === 0) {
        this.pendingObjects -= job.objects;
        stats.count.lazyFreed += job.objects;
        done++;
      }
    }
    this.jobs.splice(0, done);
  }
}
