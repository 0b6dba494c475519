import { type Bytes, foldCase } from '../engine/data/bytes';
import type { Talk } from './console/action';

/** Their replies tell of timings, sizes and the release itself, and may change without a run going wrong. */
const DIAGNOSTICS = new Set(['info', 'time', 'slowlog', 'memory', 'debug', 'command', 'client', 'hello']);

/** FNV-1a over the RESP bytes of a line's replies. It is part of the saved format. */
export class ReplyHash {
  private state = 0x811c9dc5;
  private readonly counts: boolean;

  constructor(talk: Talk) {
    const commands = talk.kind === 'pipeline' ? talk.commands : talk.kind === 'command' ? [talk] : [];
    this.counts = !commands.some(({ args }) => DIAGNOSTICS.has(foldCase(args[0]!)));
  }

  add(raw: Bytes): void {
    if (!this.counts) return;
    for (let i = 0; i < raw.length; i++) this.state = Math.imul(this.state ^ raw.charCodeAt(i), 0x01000193);
  }

  get value(): string | undefined {
    return this.counts ? (this.state >>> 0).toString(16).padStart(8, '0') : undefined;
  }
}
