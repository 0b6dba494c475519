/**
 * An application that uses the server as a cache. Its requests come on time whether or not earlier ones have been
 * answered, as those of many users do, so a stall of the server shows in full in their latency.
 */
import { type Bytes, bytes, encodeUtf8 } from '../../engine/data/bytes';
import { Random } from '../../engine/machine/random';
import type { Reply } from '../../engine/protocol/reply';
import type { Connection } from '../connection';
import type { World } from '../world';
import type { TrafficStatus, Workload } from './api';
import type { Meter, Result } from './meter';
import { type Access, Requests } from './requests';

/** With this many unanswered, further requests are given up. */
const MAX_PENDING = 20_000;
const RETRY_MICROS = 100_000;
/** Values are cut from one text, at so many different places. */
const VALUE_STARTS = 1024;

const [GET, SET, PX] = ['GET', 'SET', 'PX'].map(bytes) as [Bytes, Bytes, Bytes];

interface Pending {
  access: Access;
  read: boolean;
  sentAt: number;
}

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
  private readonly pending: Pending[] = [];
  private connection: Connection | null = null;
  private retryAt = 0;
  private ended = false;

  constructor(
    readonly workload: Workload,
    private readonly world: World,
    private readonly meter: Meter,
    private readonly dial: () => Connection | null,
  ) {
    this.requests = new Requests(workload, world.seed, world.clock.now);
    this.prefix = encodeUtf8(workload.prefix);
    this.text = letters(world.seed, workload.size.most + VALUE_STARTS);
    this.connect();
    world.clock.at(this.requests.due, this.tick);
  }

  get connected(): boolean {
    return this.connection?.closed === false;
  }

  end(): void {
    this.ended = true;
    this.connection?.close();
  }

  private readonly tick = (): void => {
    if (this.ended) return;
    const { clock } = this.world;
    const access = this.requests.next();
    if (!this.connection && clock.now >= this.retryAt) this.connect();
    this.send(access, access.read);
    clock.at(this.requests.due, this.tick);
  };

  private connect(): void {
    this.retryAt = this.world.clock.now + RETRY_MICROS;
    const connection = (this.connection = this.dial());
    if (connection) connection.onNews = () => this.receive(connection);
  }

  private send(access: Access, read: boolean): void {
    const { connection, pending } = this;
    if (!connection || pending.length >= MAX_PENDING) {
      this.counts.lost++;
      return;
    }
    const { index, size, ttlMs } = access;
    const key = bytes(this.prefix + index);
    pending.push({ access, read, sentAt: this.world.clock.now });
    if (read) return connection.send([[GET, key]]);
    const start = index % VALUE_STARTS;
    const request = [SET, key, bytes(this.text.slice(start, start + size))];
    if (ttlMs > 0) request.push(PX, bytes(String(ttlMs)));
    connection.send([request]);
  }

  private receive(connection: Connection): void {
    if (connection !== this.connection) return;
    for (let answer = connection.receive(); answer; answer = connection.receive()) {
      const asked = this.pending.shift();
      if (asked) this.settle(asked, answer.reply);
    }
    if (!connection.closed) return;
    this.counts.lost += this.pending.splice(0).length;
    this.connection = null;
  }

  private settle({ access, read, sentAt }: Pending, { type }: Reply): void {
    const { counts } = this;
    let result: Result = 'done';
    if (type === 'error') result = 'error';
    else if (read) result = type === 'nil' ? 'miss' : 'hit';
    this.meter.add(this.world.clock.now - sentAt, result);
    counts.replies++;
    if (result === 'error') counts.errors++;
    if (result === 'hit') counts.hits++;
    if (result !== 'miss') return;
    counts.misses++;
    this.send(access, false);
  }
}
