/** All that one connection holds on the heap, and Redis's own count of it (`getClientMemoryUsage`). */
import type { Bytes } from '../data/bytes';
import type { Address, Heap } from '../machine/heap';
import type { Machine } from '../machine/machine';
import { REPLY_CHUNK } from '../protocol/writer';
import { LIST_NODE } from '../replication/backlog';
import { BUCKET_BYTES, ENTRY_BYTES } from '../structures/dict';
import { allocationsOf } from '../values/string';
import type { Client } from './client';
import { QueryBuffer, READ_SIZE } from './query-buffer';
import { ReplyBuffer } from './reply-buffer';
import type { Server } from './server';

const POINTER = 8;
/** The connection, and the client's empty lists and dicts. Redis leaves them out of its own count. */
const FITTINGS = 448;
const QUEUED_COMMAND = 24;
export const NO_ARGUMENTS: readonly Bytes[] = [];

function lengthOf(args: readonly Bytes[]): number {
  return args.reduce((sum, { length }) => sum + length, 0);
}

/** What a request's arguments take once they are parsed. */
export function weightOf(heap: Heap, args: readonly Bytes[]): number {
  let weight = heap.classOf(args.length * POINTER);
  for (const { length } of args) for (const size of allocationsOf(length)) weight += heap.classOf(size);
  return weight;
}

/** Of an array that starts at `least` and doubles. */
function roomFor(count: number, least: number): number {
  return count && Math.max(least, 2 ** (32 - Math.clz32(count - 1)));
}

/** The entries and buckets of a dict that has grown to this size. */
export function dictBytes(size: number): number {
  return size * ENTRY_BYTES + roomFor(size, 4) * BUCKET_BYTES;
}

/** About what a client's next command adds before it runs: a new connection, or an idle one's query buffer. */
export function wakingBytes({ heap, profile: { traits } }: Machine, client?: Client): number {
  const query = heap.classOf((traits.leanClients ? 1 : 2) * READ_SIZE + 1);
  if (client?.memory) return Math.max(0, query - client.memory.query.size);
  return query + heap.classOf(traits.sizes.client) + FITTINGS + (traits.leanClients ? REPLY_CHUNK : 0);
}

export class ClientMemory {
  readonly query: QueryBuffer;
  readonly replies: ReplyBuffer;
  /** Of the request that is running, waiting or half read. */
  args = NO_ARGUMENTS;
  /** The arguments of its transaction, with their pointers. */
  queuedBytes = 0;
  private queued = 0;
  private readonly own: Address[];
  private readonly ofRequest: Address[] = [];
  private argumentsKept = 0;
  private keptLength = 0;
  private readonly ofQueue: Address[] = [];

  constructor(
    private readonly server: Server,
    private readonly client: Client,
  ) {
    const { machine } = server;
    this.own = [machine.profile.traits.sizes.client, FITTINGS].map((size) => machine.heap.lend(size));
    this.query = new QueryBuffer(machine, client.requests);
    this.replies = new ReplyBuffer(machine, client.reply);
  }

  /** `argv-mem` */
  get argumentBytes(): number {
    return this.argumentsKept > 0 ? this.keptLength : lengthOf(this.args);
  }

  get input(): number {
    return this.query.size + this.argumentBytes + this.args.length * POINTER;
  }

  /** `omem` */
  get output(): number {
    return this.client.replica?.reader?.memory ?? this.replies.memory;
  }

  /** `tot-mem` */
  get total(): number {
    const { heap, profile } = this.server.machine;
    const { leanClients, sizes, patternsInDict } = profile.traits;
    const basic = heap.classOf(sizes.client) + this.input + this.output;
    if (!leanClients) return basic;
    const { channel, pattern, shard } = this.client.subscriptions;
    return (
      basic +
      this.replies.size +
      this.queuedBytes +
      roomFor(this.queued, 2) * QUEUED_COMMAND +
      (this.server.watches.clients.get(this.client)?.length ?? 0) * (LIST_NODE + sizes.watch) +
      (this.client.tracking?.prefixBytes ?? 0) +
      dictBytes(channel.size) +
      dictBytes(shard.size) +
      (patternsInDict ? dictBytes(pattern.size) : pattern.size * LIST_NODE)
    );
  }

  /** A request that runs at once is given no addresses, which would cost more than the command. */
  begin(args: readonly Bytes[]): void {
    this.args = args;
    if (this.argumentsKept === 0) return;
    this.release(this.ofRequest);
    this.argumentsKept = this.keptLength = 0;
  }

  /** For a request that outlasts its turn. One that is half read may have grown since the last call. */
  keep(args: readonly Bytes[]): void {
    if (args !== this.args) this.begin(args);
    for (; this.argumentsKept < args.length; this.argumentsKept++) {
      const { length } = args[this.argumentsKept]!;
      this.keptLength += length;
      this.allocate(this.ofRequest, allocationsOf(length));
    }
  }

  /** Catches up with the transaction's queue. */
  countQueue(): void {
    const queue = this.client.transaction?.queue;
    if (!queue) {
      if (this.queued > 0) this.handOverQueue();
      this.queued = this.queuedBytes = 0;
      return;
    }
    for (; this.queued < queue.length; this.queued++) {
      const { args } = queue[this.queued]!;
      this.queuedBytes += lengthOf(args) + args.length * POINTER;
      this.allocate(this.ofQueue, [QUEUED_COMMAND, args.length * POINTER]);
      for (const { length } of args) this.allocate(this.ofQueue, allocationsOf(length));
    }
  }

  /** The commands of a transaction store their arguments, and make no second copy. */
  handOverQueue(): void {
    this.release(this.ofQueue);
  }

  free(): void {
    for (const addresses of [this.own, this.ofRequest, this.ofQueue]) this.release(addresses);
    this.query.free();
    this.replies.free();
  }

  private allocate(addresses: Address[], sizes: readonly number[]): void {
    for (const size of sizes) addresses.push(this.server.machine.heap.lend(size));
  }

  private release(addresses: Address[]): void {
    for (const address of addresses.splice(0)) this.server.machine.heap.takeBack(address);
  }
}
