/** The frames of a whole server's views. A `client` is the number by which the user knows a connection. */
import type { Overrun } from '../events';
import type { Gap, Mark } from './frames';

interface ClientChip {
  gap?: false;
  client: number;
  mark?: Mark;
}

export interface WaiterFrame extends ClientChip {
  command: string;
  /** Null if it waits for ever. */
  leftMs: number | null;
  /** What it was sent, if this command has served it. It is then no longer in the queue. */
  reply: string | null;
  /** That reply, less the key's name. */
  taken?: string;
}

export interface QueueFrame {
  gap?: false;
  db: number;
  key: string;
  /** A write has marked it, and its waiters are about to be served. */
  ready: boolean;
  /** The first few, if the key holds a list. */
  items: ({ gap?: false; text: string } | Gap)[];
  /** Longest waiting first. */
  waiters: (WaiterFrame | Gap)[];
}

export interface TransactionFrame extends ClientChip {
  /** False between `WATCH` and `MULTI`. */
  open: boolean;
  /** Why `EXEC` will run nothing. */
  doomed: 'changed' | 'refused' | null;
  watched: ({ gap?: false; key: string; mark?: Mark } | Gap)[];
  queue: ({ gap?: false; index: number; text: string; failed: boolean; mark?: Mark } | Gap)[];
}

export interface ChannelFrame {
  gap?: false;
  kind: 'channel' | 'pattern' | 'shard';
  name: string;
  listeners: (ClientChip | Gap)[];
  /** Whether the message in hand goes this way. Undefined until that has been tried. */
  matches?: boolean;
  mark?: Mark;
}

export interface HolderFrame {
  client: number;
  /** Its `tot-mem`, and what the largest part of that is. */
  bytes: number;
  most: 'replies' | 'requests' | 'queue' | 'connection';
  /** Its hard output limit, or 0. */
  limit: number;
  /** `CLIENT NO-EVICT` */
  spared: boolean;
}

export interface ClientsFrame {
  view: 'clients';
  connected: number;
  /** The first few. */
  clients: (ClientChip & {
    state: 'idle' | 'blocked' | 'woken' | 'multi' | 'watching' | 'subscribed' | 'monitor';
  })[];
  memory: {
    /** Of the clients that `maxmemory-clients` covers, and that limit or 0. */
    bytes: number;
    limit: number;
    /** The largest few, largest first. */
    holders: HolderFrame[];
    /** The latest to pass a limit, for a minute or until it is back. */
    dropped: (Overrun & { client: number }) | null;
  };
  queues: (QueueFrame | Gap)[];
  transactions: (TransactionFrame | Gap)[];
  channels: (ChannelFrame | Gap)[];
  /** The one that is being published. `copies` is null until all are made. */
  message: { channel: string; text: string; copies: number | null } | null;
}

export type Phase = 'poll' | 'read' | 'parse' | 'execute' | 'timers' | 'write';

/** Times are virtual microseconds, with fractions. Thread 0 is the main one. */
export interface LoopSpan {
  phase: Phase;
  start: number;
  end: number;
  thread: number;
  client: number | null;
  /** Of `parse` and `execute`. */
  command: string;
  /** The first of the bytes that were read, parsed or written, escaped, and how many there were. */
  data: string;
  size: number;
  /** When they reached the server. */
  arrived: number;
  poll?: { poller: 'epoll' | 'poll'; ready: number; watched: number };
}

/** From a request's arrival until its reply has been written or, if none was, until its last span. */
interface Trip {
  arrived: number;
  left: number;
  answered: boolean;
}

export interface LoopLane {
  client: number;
  trips: Trip[];
  /** The longest trip, with the way there and back. */
  slowest: number;
}

export interface LoopChart {
  start: number;
  end: number;
  /** Of the link, each way. */
  delay: number;
  /** The latest, in order. */
  spans: LoopSpan[];
  /** Whether there were more. */
  partial: boolean;
  /** One for each client, by number. */
  lanes: LoopLane[];
  /** Over `spans`. */
  totals: Record<Phase, { count: number; micros: number }>;
}

export interface LoopFrame {
  view: 'loop';
  /** Null until a client has sent something. */
  chart: LoopChart | null;
  /** The span in hand. Those after it have not happened yet. Null when all have. */
  at: number | null;
}
