import { type Bytes, bytes } from '../data/bytes';

/** A socket's receive buffer: what has arrived, and the server has not read yet. */
export class Inbox {
  size = 0;
  private readonly pieces: string[] = [];

  add(data: Bytes): void {
    this.pieces.push(data);
    this.size += data.length;
  }

  take(most: number): Bytes {
    const { pieces } = this;
    if (pieces.length === 1 && this.size <= most) {
      this.size = 0;
      return bytes(pieces.pop()!);
    }
    let data = '';
    let used = 0;
    while (used < pieces.length && data.length + pieces[used]!.length <= most) data += pieces[used++]!;
    pieces.splice(0, used);
    if (pieces.length > 0) {
      const room = most - data.length;
      data += pieces[0]!.slice(0, room);
      pieces[0] = pieces[0]!.slice(room);
    }
    this.size -= data.length;
    return bytes(data);
  }
}
