/** Joins a real connection to a simulated one, with no delay between them. */
import type { Socket as RealSocket } from 'node:net';
import { bytes } from '../engine/data/bytes';
import type { Network, Socket } from '../engine/machine/network';
import { Inbox } from '../engine/server/inbox';
import type { WallClock } from './wall-clock';

/**
 * A client with this many bytes of replies unread is not served until it catches up. The mark is high
 * because many clients write a whole pipeline before they read anything, and would wait for ever.
 */
const MAX_UNREAD = 128 * 1024 * 1024;
/** Node tells only when a whole write is over, so long replies go in slices that show a slow reader's progress. */
const SLICE = 128 * 1024;

class Bridge {
  private readonly replies = new Inbox();
  private writing = false;
  private ended = false;

  constructor(
    private readonly outside: RealSocket,
    private readonly inside: Socket,
    private readonly wall: WallClock,
  ) {}

  open(): void {
    const { outside, inside, wall } = this;
    inside.backlog = () => this.replies.size + outside.writableLength;
    inside.maxBacklog = MAX_UNREAD;
    inside.onData = (data) => {
      this.replies.add(data);
      this.write();
    };
    inside.onClose = (abrupt) => {
      this.ended = true;
      if (abrupt) outside.destroy();
      else this.write();
    };
    outside.on('data', (data) => wall.act(() => inside.send(bytes(data.toString('latin1')))));
    outside.on('end', () => wall.act(() => inside.finishSending()));
    outside.on('close', () => wall.act(() => inside.close()));
  }

  private write(): void {
    const { outside, replies } = this;
    if (replies.size > MAX_UNREAD) outside.pause();
    else outside.resume();
    if (this.writing || !outside.writable) return;
    if (replies.size > 0) {
      this.writing = true;
      outside.write(replies.take(SLICE), 'latin1', this.written);
    } else if (this.ended) outside.destroySoon();
  }

  private readonly written = (): void => {
    this.writing = false;
    if (this.replies.size === 0) return this.write();
    // Other clients get their turn between slices.
    setImmediate(() => {
      this.write();
      this.wall.act(() => this.inside.tookSome());
    });
  };
}

/** `outside` must allow half-open connections: a client that has no more to say still gets its replies. */
export function bridge(outside: RealSocket, network: Network, port: number, wall: WallClock): void {
  // A reset or a broken pipe is followed by `close`, which is all that the server needs to hear.
  outside.on('error', () => {});
  wall.act(() => {
    const inside = network.connect(port, 0, `${outside.remoteAddress}:${outside.remotePort}`);
    if (inside) new Bridge(outside, inside, wall).open();
    else outside.destroy();
  });
}
