import type { Reply } from '../../engine/protocol/reply';
import type { Output } from '../api';
import type { Command } from './action';
import { adviseOnError } from './advice';
import { printsRaw, rawLines, terminalLines } from './format';
import { MESSAGES } from './messages';

export interface ReplyLimit {
  lines: number;
  characters: number;
}

/** `redis-cli` tells how long a line took from this many microseconds up. */
const SLOW = 500_000;

/** Gathers what one line prints, over all its repeats, up to a limit. */
export class Printout {
  private readonly output: Output[] = [];
  private readonly raw: boolean;
  private lines = 0;
  private characters = 0;
  private cut = false;
  private last: Reply | null = null;
  /** Whether there was no room left for `last`. */
  private lastHidden = false;

  constructor(
    private readonly command: Command,
    private readonly limit: ReplyLimit,
  ) {
    this.raw = printsRaw(command.args);
  }

  /** Null stands for a connection that closed without a reply. */
  add(reply: Reply | null): void {
    this.last = reply;
    this.lastHidden = this.cut || this.lines >= this.limit.lines || this.characters >= this.limit.characters;
    if (this.cut) return;
    const kind = !reply || reply.type === 'error' ? 'error' : 'reply';
    for (const line of reply ? this.linesOf(reply) : ['Error: Server closed the connection']) {
      const room = this.lines < this.limit.lines ? this.limit.characters - this.characters : 0;
      this.cut = room === 0 || line.length > room;
      if (room > 0) this.print(kind, this.cut ? `${line.slice(0, room)}…` : line);
      if (this.cut) return;
      this.lines++;
      this.characters += line.length;
    }
  }

  finish(micros: number): Output[] {
    const { output, last, command, limit } = this;
    if (this.cut) {
      output.push({ kind: 'hint', text: MESSAGES.replyCut(limit.lines, limit.characters, this.lastHidden) });
      if (this.lastHidden) {
        const ending = new Printout(command, limit);
        ending.add(last);
        output.push(...ending.output);
      }
    }
    if (micros >= SLOW) this.print('reply', `(${(micros / 1e6).toFixed(2)}s)`);
    const advice = last?.type === 'error' && adviseOnError(command.args, last.text);
    if (advice) output.push({ kind: 'hint', text: advice });
    return output;
  }

  private *linesOf(reply: Reply): Generator<string> {
    const { filter } = this.command;
    if (filter && reply.type !== 'error') {
      for (const line of rawLines(reply)) if (filter(line)) yield line;
    } else if (this.raw) yield* rawLines(reply);
    // A character takes up to four bytes, so this many always overflow the limit.
    else yield* terminalLines(reply, 4 * this.limit.characters);
  }

  private print(kind: 'reply' | 'error', line: string): void {
    const previous = this.output.at(-1);
    if (previous?.kind === kind) previous.text += `\n${line}`;
    else this.output.push({ kind, text: line });
  }
}
