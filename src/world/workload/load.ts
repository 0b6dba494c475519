/**
 * An application that uses the server as a cache. Its requests come on time whether or not earlier ones have been
 * answered, as those of many users do, so a stall of the server shows in full in their latency.
 */
import { type Bytes, bytes, encodeUtf8 } from '../../engine/data/bytes';
import { Random } from '../../engine/machine/random';
import type { World } from '../machines/world';
import type { TrafficStatus, Workload } from './api';
import type { Meter, Result } from './meter';
import type { Outlet } from './outlet';
import { type Access, Requests } from './requests';

/** With this many unanswered, further requests are given up. */
const MAX_PENDING = 20_000;
/** Values are cut from one text, at so many different places. */
const VALUE_STARTS = 1024;

const [GET, SET, PX] = ['GET', 'SET', 'PX'].map(bytes) as [Bytes, Bytes, Bytes];

/** Letters that do not compress, so that a snapshot is as large as its data. */
function letters(seed: number, length: number): string {
  const random = new Random(seed, 'traffic values');
  return Array.from({ length }, () => String.fromCharCode(0x61 + random.below(26))).join('');
}

export class Load {
  readonly counts: TrafficStatus['counts'] = { replies: 0, hits: 0, misses: 0, errors: 0, lost: 0 };
  private readonly requests: Requests;
  private readonly prefix: Bytes;
  private readonly text: string;
  private pending = 0;
  private ended = false;

  constructor(
    readonly workload: Workload,
    private readonly world: World,
    private readonly outlet: Outlet,
    private readonly meterOf: (port: number) => Meter,
  ) {
    this.requests = new Requests(workload, world.seed, world.clock.now);
    this.prefix = encodeUtf8(workload.prefix);
    this.text = letters(world.seed, workload.size.most + VALUE_STARTS);
    world.clock.at(this.requests.due, this.tick);
  }

  get connected(): boolean {
    return this.outlet.connected;
  }

  end(): void {
    this.ended = true;
    this.outlet.close();
  }

  private readonly tick = (): void => {
    if (this.ended) return;
    const { clock } = this.world;
    const access = this.requests.next();
    this.send(access, access.read);
    clock.at(this.requests.due, this.tick);
  };

  private send(access: Access, read: boolean): void {
    if (this.pending >= MAX_PENDING) return this.lose();
    const { index, size, ttlMs } = access;
    const key = bytes(this.prefix + index);
    const start = index % VALUE_STARTS;
    const request = read ? [GET, key] : [SET, key, bytes(this.text.slice(start, start + size))];
    if (!read && ttlMs > 0) request.push(PX, bytes(String(ttlMs)));
    const sentAt = this.world.clock.now;
    this.pending++;
    this.outlet.send(key, request, ({ type }, port) => {
      this.pending--;
      if (type === 'failure') return this.lose();
      let result: Result = 'done';
      if (type === 'error') result = 'error';
      else if (read) result = type === 'nil' ? 'miss' : 'hit';
      this.meterOf(port).add(this.world.clock.now - sentAt, result);
      this.count(access, result);
    });
  }

  private lose(): void {
    this.counts.lost++;
  }

  private count(access: Access, result: Result): void {
    const { counts } = this;
    counts.replies++;
    if (result === 'error') counts.errors++;
    if (result === 'hit') counts.hits++;
    if (result !== 'miss') return;
    counts.misses++;
    this.send(access, false);
  }
}
