import { type Bytes, EMPTY, bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Machine } from '../machine/machine';
import type { Socket } from '../machine/socket';
import { encodeRequest } from '../protocol/request';
import type { Pause } from '../server/call';

/** Work that stops whenever it needs `more` bytes from the master, while the server goes on with its clients. */
export type Exchange<Result> = Generator<Pause | 'more', Result, void>;

const LONGEST_LINE = 1024;

/** A replica's connection until the stream begins, on which it talks as a client would. */
export class Wire {
  /** Set once the other end has closed, or could not be reached. */
  failure: string | null = null;
  private unread = EMPTY;

  constructor(
    private readonly machine: Machine,
    readonly socket: Socket,
    onNews: () => void,
  ) {
    const fail = (why: string): void => {
      this.failure = why;
      onNews();
    };
    socket.onOpen = onNews;
    socket.onFail = fail;
    socket.onClose = () => fail('Connection reset by peer');
    socket.onData = (data) => {
      this.unread = bytes(this.unread + data);
      onNews();
    };
  }

  /** Null if the connection ends first. */
  *line(): Exchange<string | null> {
    for (;;) {
      const end = this.unread.indexOf('\n');
      if (end >= 0 || this.unread.length >= LONGEST_LINE)
        return this.take(end >= 0 ? end + 1 : LONGEST_LINE).replace(/\r?\n$/, '');
      if (this.failure) return null;
      yield 'more';
    }
  }

  /** At least one byte, or null if the connection ends first. */
  *some(most: number): Exchange<Bytes | null> {
    while (this.unread === '' && !this.failure) yield 'more';
    return this.take(most) || null;
  }

  take(most: number): Bytes {
    const data = bytes(this.unread.slice(0, most));
    this.unread = bytes(this.unread.slice(data.length));
    return data;
  }

  ask(...words: (string | number)[]): void {
    this.send(encodeRequest(words.map((word) => bytes(String(word)))));
  }

  send(data: string): void {
    this.machine.cpu.chargeKernel(COST.systemCall);
    this.socket.send(bytes(data), this.machine.cpu.now);
  }
}
