/** A record of what the event loop spent its time on. A loop has none unless someone is watching. */
import { type Bytes, bytes, detach } from '../data/bytes';
import { encodeRequest } from '../protocol/request';
import type { Client } from './client';

/** Of a pass, only the first spans of each kind are kept. Of all passes, only the latest. */
const MAX_OF_A_KIND = 256;
const MAX_SPANS = 8192;
const MAX_BYTES = 128;

export type Poller = 'epoll' | 'poll';

interface Payload {
  client: number;
  /** The first of the bytes. For `parse`, of the request in RESP, even if it came inline. */
  data: Bytes;
  size: number;
}

/** Times are virtual microseconds, with fractions. Thread 0 is the main one. */
export type Span = { start: number; end: number; thread: number } & Activity;

type Activity =
  | { kind: 'poll'; poller: Poller; ready: number; watched: number }
  | ({ kind: 'read' | 'parse'; arrived: number } & Payload)
  /** The command is null if it is unknown. One that suspends has a span for each stretch. */
  | { kind: 'execute'; client: number; command: string | null; arrived: number }
  | ({ kind: 'write' } & Payload)
  | { kind: 'timers' };

export interface Pass {
  /** Counts from 1, and goes on when old passes are dropped. */
  readonly number: number;
  readonly start: number;
  end: number;
  readonly spans: Span[];
  /** How many more spans it had. */
  omitted: number;
}

/** What a client has sent since the log began. */
interface Inflow {
  total: number;
  /** The deliveries that have not been parsed to their end, with the `total` that each brought it to. */
  deliveries: { at: number; total: number }[];
  /** When the last byte of its latest request arrived. */
  requestArrived: number;
}

function clip(data: string): Bytes {
  return detach(bytes(data.slice(0, MAX_BYTES)));
}

export class LoopLog {
  /** Oldest first. The last may still be under way. */
  readonly passes: Pass[] = [];
  private readonly inflows = new WeakMap<Client, Inflow>();
  private readonly kept = new Map<Span['kind'], number>();
  private size = 0;

  arrived(client: Client, data: Bytes, at: number): void {
    const inflow = this.inflowOf(client, at);
    inflow.total += data.length;
    inflow.deliveries.push({ at, total: inflow.total });
  }

  beginPass(start: number): void {
    const number = (this.passes.at(-1)?.number ?? 0) + 1;
    this.passes.push({ number, start, end: start, spans: [], omitted: 0 });
    this.kept.clear();
    this.size++;
  }

  add(start: number, end: number, activity: Activity, thread = 0): void {
    if (this.passes.length === 0) this.beginPass(start);
    const pass = this.passes.at(-1)!;
    pass.end = Math.max(pass.end, end);
    const kept = this.kept.get(activity.kind) ?? 0;
    if (kept === MAX_OF_A_KIND) {
      pass.omitted++;
      return;
    }
    this.kept.set(activity.kind, kept + 1);
    pass.spans.push({ start, end, thread, ...activity });
    for (this.size++; this.size > MAX_SPANS;) this.size -= this.passes.shift()!.spans.length + 1;
  }

  read(start: number, end: number, client: Client, data: Bytes, thread: number): void {
    const { deliveries, total } = this.inflowOf(client, start);
    const readBefore = total - client.inbox.size - data.length;
    const arrived = deliveries.find((delivery) => delivery.total > readBefore)?.at ?? start;
    this.add(
      start,
      end,
      { kind: 'read', client: client.id, data: clip(data), size: data.length, arrived },
      thread,
    );
  }

  parsed(start: number, end: number, client: Client, args: readonly Bytes[]): void {
    const inflow = this.inflowOf(client, start);
    const { deliveries } = inflow;
    const parsed = inflow.total - client.inbox.size - client.requests.buffered;
    while (deliveries[0] && deliveries[0].total < parsed) deliveries.shift();
    const arrived = (inflow.requestArrived = deliveries[0]?.at ?? start);
    const request = encodeRequest(args);
    this.add(start, end, {
      kind: 'parse',
      client: client.id,
      data: clip(request),
      size: request.length,
      arrived,
    });
  }

  executed(start: number, end: number, client: Client): void {
    const arrived = this.inflowOf(client, start).requestArrived;
    this.add(start, end, { kind: 'execute', client: client.id, command: client.lastCommand, arrived });
  }

  wrote(start: number, end: number, client: Client, data: Bytes, thread: number): void {
    this.add(start, end, { kind: 'write', client: client.id, data: clip(data), size: data.length }, thread);
  }

  private inflowOf(client: Client, now: number): Inflow {
    const inflow = this.inflows.get(client) ?? {
      total: 0,
      deliveries: [],
      requestArrived: now,
    };
    this.inflows.set(client, inflow);
    return inflow;
  }
}
