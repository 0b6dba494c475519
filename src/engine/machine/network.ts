import type { Bytes } from '../data/bytes';
import type { Clock } from './clock';

/** One end of a connection. What is sent arrives whole and in order, after the link's delay. */
export class Socket {
  onData: (data: Bytes) => void = () => {};
  /** The other end has closed. If it was `abrupt`, it has given up on what was not read yet. */
  onClose: (abrupt: boolean) => void = () => {};
  /** How many of the bytes that arrived here still wait for a slow reader. */
  backlog: () => number = () => 0;
  private peer: Socket = this;
  private closed = false;
  private lastArrival = 0;
  /** When the process that held this end died. */
  private diedAt = Infinity;
  /** For whoever keeps a list of open sockets. */
  onGone: () => void = () => {};

  private constructor(
    private readonly clock: Clock,
    private readonly delay: number,
    readonly address: string,
  ) {}

  static pair(clock: Clock, delay: number, from: string, to: string): [Socket, Socket] {
    const near = new Socket(clock, delay, from);
    const far = new Socket(clock, delay, to);
    near.peer = far;
    far.peer = near;
    return [near, far];
  }

  get remoteAddress(): string {
    return this.peer.address;
  }

  /** Bytes sent from here that the other end is too slow to take. */
  get unsent(): number {
    return this.peer.backlog();
  }

  /** `leavesAt` is later than now when the sender is still paying for the work that made the data. */
  send(data: Bytes, leavesAt = this.clock.now): void {
    this.deliver(leavesAt, () => {
      if (leavesAt <= this.diedAt) this.peer.onData(data);
    });
  }

  close(leavesAt = this.clock.now, abrupt = false): void {
    this.deliver(leavesAt, () => {
      this.peer.closed = true;
      this.onGone();
      this.peer.onGone();
      this.peer.onClose(abrupt);
    });
    this.closed = true;
  }

  /** Its process has died. What that had yet to send never leaves, and the other end is hung up on. */
  die(): void {
    this.diedAt = this.lastArrival = this.clock.now;
    this.closed = false;
    this.close();
  }

  private deliver(leavesAt: number, arrive: () => void): void {
    if (this.closed) return;
    this.lastArrival = Math.max(this.lastArrival, leavesAt + this.delay);
    this.clock.at(this.lastArrival, () => {
      if (!this.peer.closed) arrive();
    });
  }
}

const HOST = '127.0.0.1';
const FIRST_EPHEMERAL_PORT = 49_152;
const EPHEMERAL_PORTS = 16_384;

/** Processes share no objects. They find each other by port, and talk in bytes. */
export class Network {
  private readonly listeners = new Map<number, (socket: Socket) => void>();
  private connections = 0;

  constructor(private readonly clock: Clock) {}

  /** Returns what to call when the listener dies: the port is free again, and its connections end. */
  listen(port: number, accept: (socket: Socket) => void): () => void {
    const open = new Set<Socket>();
    this.listeners.set(port, (socket) => {
      open.add(socket);
      socket.onGone = () => open.delete(socket);
      accept(socket);
    });
    return () => {
      this.listeners.delete(port);
      for (const socket of open) socket.die();
    };
  }

  /** `delay` is one way, in microseconds. Null if nothing listens there. */
  connect(port: number, delay: number, from = this.nextAddress()): Socket | null {
    const accept = this.listeners.get(port);
    if (!accept) return null;
    const [near, far] = Socket.pair(this.clock, delay, from, `${HOST}:${port}`);
    accept(far);
    return near;
  }

  private nextAddress(): string {
    return `${HOST}:${FIRST_EPHEMERAL_PORT + (this.connections++ % EPHEMERAL_PORTS)}`;
  }
}
