import type { Bytes } from '../data/bytes';
import type { Clock } from './clock';

/** One end of a connection. What is sent arrives whole and in order, after the link's delay. */
export class Socket {
  onData: (data: Bytes) => void = () => {};
  /** The other end has closed. */
  onClose: () => void = () => {};
  private peer: Socket = this;
  private closed = false;
  private lastArrival = 0;

  private constructor(
    private readonly clock: Clock,
    private readonly delay: number,
  ) {}

  static pair(clock: Clock, delay: number): [Socket, Socket] {
    const near = new Socket(clock, delay);
    const far = new Socket(clock, delay);
    near.peer = far;
    far.peer = near;
    return [near, far];
  }

  /** `leavesAt` is later than now when the sender is still paying for the work that made the data. */
  send(data: Bytes, leavesAt = this.clock.now): void {
    this.deliver(leavesAt, () => this.peer.onData(data));
  }

  close(leavesAt = this.clock.now): void {
    this.deliver(leavesAt, () => {
      this.peer.closed = true;
      this.peer.onClose();
    });
    this.closed = true;
  }

  private deliver(leavesAt: number, arrive: () => void): void {
    if (this.closed) return;
    this.lastArrival = Math.max(this.lastArrival, leavesAt + this.delay);
    this.clock.at(this.lastArrival, () => {
      if (!this.peer.closed) arrive();
    });
  }
}

/** Processes share no objects. They find each other by port, and talk in bytes. */
export class Network {
  private readonly listeners = new Map<number, (socket: Socket) => void>();

  constructor(private readonly clock: Clock) {}

  listen(port: number, accept: (socket: Socket) => void): void {
    this.listeners.set(port, accept);
  }

  /** `delay` is one way, in microseconds. Null if nothing listens there. */
  connect(port: number, delay: number): Socket | null {
    const accept = this.listeners.get(port);
    if (!accept) return null;
    const [near, far] = Socket.pair(this.clock, delay);
    accept(far);
    return near;
  }
}
