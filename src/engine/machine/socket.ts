import type { Bytes } from '../data/bytes';
import type { Clock } from './clock';
import type { Circuit, Flight, Payload } from './flight';
import type { Link, Site } from './links';
import { Outbox } from './outbox';

/** What the two kernels hold of a connection's unread bytes. The rest wait in the sender's memory. */
export const KERNEL_BUFFER = 256 * 1024;
/** Linux gives up on a connection after six more tries, each twice as patient. */
const CONNECT_TIMEOUT = 127_000_000;

export type DialFailure = 'Connection refused' | 'Connection timed out' | 'No route to host';

/** The process that holds a socket. It hears nothing while it is paused. */
export interface Holder {
  run(work: () => void): void;
  forget(socket: object): void;
}

/** What the two ends of a connection share. */
export interface Wiring<T extends Payload> {
  clock: Clock;
  circuit: Circuit;
  /** From outside the network, as a console is: no fault touches it. */
  direct: boolean;
  /** Gives the far end to whoever listens. False if nobody does. */
  answer(far: Socket<T>): boolean;
  report(flight: Flight<T>): void;
}

/** One end of a connection. What is sent arrives whole and in order, after the link's delay. */
export class Socket<T extends Payload = Bytes> {
  /** A dialled connection stands. What was sent before this has waited for it. */
  onOpen: () => void = () => {};
  onFail: (why: DialFailure) => void = () => {};
  onData: (data: T) => void = () => {};
  /** The other end has closed. If it was `abrupt`, it has given up on what was not read yet. */
  onClose: (abrupt: boolean) => void = () => {};
  /** The other end will send no more, and still reads. */
  onEnd: () => void = () => {};
  /** There is `room` again. */
  onDrain: () => void = () => {};
  /** How many of the bytes that arrived here still wait for a slow reader. */
  backlog: () => number = () => 0;
  /** With a larger `backlog` than this, the other end is asked to wait. */
  maxBacklog = Infinity;
  /** A slow reader at the other end has taken some of its `backlog`. */
  onProgress: () => void = () => {};
  holder: Holder | null = null;

  private peer: Socket<T> = this;
  /** `ended` by the other end, `closed` by this one; `forgotten` by a machine that has lost its power. */
  private state: 'opening' | 'open' | 'ended' | 'closed' | 'forgotten' = 'open';
  private readonly outbox: Outbox<T>;
  private early: T[] = [];
  /** Bytes sent from here that the other process has not been given. */
  private unread = 0;

  private constructor(
    private readonly wiring: Wiring<T>,
    link: Link,
    readonly address: string,
    private readonly dialled: boolean,
  ) {
    this.outbox = new Outbox(wiring.clock, link, {
      arrived: (flight) => this.peer.receive(flight),
      stalled: (flight) => this.stalled(flight),
    });
  }

  /** Returns the dialling end. Unless it is `direct`, it has a round trip to make before it is open. */
  static open<T extends Payload>(
    wiring: Wiring<T>,
    links: [Link, Link],
    addresses: [string, string],
  ): Socket<T> {
    const near = new Socket(wiring, links[0], addresses[0], true);
    const far = new Socket(wiring, links[1], addresses[1], false);
    near.peer = far;
    far.peer = near;
    if (wiring.direct) wiring.answer(far);
    else {
      near.state = 'opening';
      near.post('open');
    }
    return near;
  }

  get remoteAddress(): string {
    return this.peer.address;
  }

  get remoteSite(): Site {
    return this.outbox.link.to;
  }

  get connected(): boolean {
    return this.state === 'open';
  }

  /** How many more bytes the kernels would take now. */
  get room(): number {
    return this.wiring.direct ? Infinity : KERNEL_BUFFER - this.unread;
  }

  /** Bytes sent from here that the link or the other end is too slow to take. */
  get unsent(): number {
    return Math.max(0, -this.room) + this.peer.backlog();
  }

  /** The same, with what is on its way to a reader that may turn out too slow for it. */
  get untaken(): number {
    return this.peer.maxBacklog < Infinity ? this.unread + this.peer.backlog() : this.unsent;
  }

  /** Whether the other end, given `more` bytes, would be further behind than it wants to be. */
  overwhelms(more: number): boolean {
    const { maxBacklog } = this.peer;
    return maxBacklog < Infinity && this.unread + this.peer.backlog() + more > maxBacklog;
  }

  /** For a slow reader, when its `backlog` has shrunk. */
  tookSome(): void {
    this.peer.tell(() => this.peer.onProgress());
  }

  /** `shutdown(SHUT_WR)`, for a connection with no delay, once all that it sent has arrived. */
  finishSending(): void {
    this.peer.tell(() => this.peer.onEnd());
  }

  /** `leavesAt` is later than now when the sender is still paying for the work that made the data. */
  send(data: T, leavesAt?: number): void {
    if (this.state === 'opening') this.early.push(data);
    if (this.state !== 'open') return;
    this.unread += data.length;
    this.post('data', leavesAt, data);
  }

  close(leavesAt?: number, abrupt = false): void {
    const { state } = this;
    if (state === 'closed' || state === 'forgotten') return;
    this.state = 'closed';
    if (state === 'ended') return;
    if (state === 'opening') {
      this.outbox.keepWhile(() => false);
      this.holder?.forget(this);
      if (!this.peer.holder) return;
    }
    if (abrupt) this.keepWhatKernelHas(Infinity);
    this.post(abrupt ? 'reset' : 'close', leavesAt);
  }

  /** Its process has died. What that had yet to send never leaves, and the other end is hung up on. */
  die(): void {
    this.keepWhatKernelHas(this.wiring.clock.now);
    if (this.state === 'closed') this.state = 'open';
    this.close();
  }

  /** Its machine has lost its power. The other end is told nothing until it sends to a machine that is back. */
  vanish(): void {
    if (this.wiring.direct) return this.die();
    const latest = this.wiring.clock.now + this.outbox.link.delay;
    this.outbox.keepWhile(({ arrivesAt }) => arrivesAt !== null && arrivesAt <= latest);
    this.state = 'forgotten';
  }

  fail(why: DialFailure): void {
    if (this.state !== 'opening') return;
    this.close();
    this.state = 'ended';
    this.tell(() => this.onFail(why));
  }

  private keepWhatKernelHas(sentBy: number): void {
    let room = this.wiring.direct ? Infinity : KERNEL_BUFFER;
    this.outbox.keepWhile(({ data, sentAt }) => {
      const fits = room > 0;
      room -= data?.length ?? 0;
      return fits && sentAt <= sentBy;
    });
  }

  private post(kind: Flight['kind'], sentAt = this.wiring.clock.now, data: T | null = null): void {
    const { from, to } = this.outbox.link;
    const { circuit } = this.wiring;
    const outbound = this.dialled;
    const flight = { circuit, from, to, outbound, kind, data, sentAt, dueAt: 0, arrivesAt: 0, lost: false };
    this.outbox.add(flight);
    this.wiring.report(flight);
  }

  private stalled({ kind, sentAt }: Flight<T>): void {
    if (kind !== 'open' && kind !== 'accept' && kind !== 'refuse') return;
    const dialler = this.dialled ? this : this.peer;
    this.wiring.clock.at(sentAt + CONNECT_TIMEOUT, () => dialler.fail('Connection timed out'));
  }

  /** For the peer, when one of its flights lands. */
  receive({ kind, data }: Flight<T>): void {
    switch (kind) {
      case 'open':
        if (!this.wiring.answer(this)) this.post('refuse');
        return;
      case 'accept':
        return this.opened();
      case 'refuse':
        return this.fail('Connection refused');
      case 'data':
        return this.take(data!);
      default:
        this.peer.holder?.forget(this.peer);
        if (this.state !== 'open') return;
        this.state = 'ended';
        this.holder?.forget(this);
        this.tell(() => this.onClose(kind === 'reset'));
    }
  }

  /** For the listener's kernel, which accepts even while the process is paused. */
  acceptFor(holder: Holder): void {
    this.holder = holder;
    if (!this.wiring.direct) this.post('accept');
  }

  private opened(): void {
    if (this.state !== 'opening') return;
    this.state = 'open';
    for (const data of this.early.splice(0)) this.send(data);
    this.tell(() => this.onOpen());
  }

  private take(data: T): void {
    if (this.state === 'forgotten') {
      this.state = 'closed';
      this.post('reset');
    }
    if (this.holder) this.holder.run(() => this.read(data));
    else this.read(data);
  }

  private read(data: T): void {
    if (this.state === 'closed') return;
    this.onData(data);
    this.peer.drained(data.length);
  }

  /** For the peer, when it has read this many bytes. */
  drained(size: number): void {
    const wasFull = this.room <= 0;
    this.unread -= size;
    if (wasFull && this.room > 0) this.tell(() => this.onDrain());
  }

  private tell(news: () => void): void {
    const hear = (): void => {
      if (this.state !== 'closed') news();
    };
    if (this.holder) this.holder.run(hear);
    else hear();
  }
}
