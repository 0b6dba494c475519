import type { Bytes } from '../../engine/data/bytes';
import type { Reply } from '../../engine/protocol/reply';
import type { Localized, Output } from '../api';
import { adviseOnError } from './advice';
import { printsRaw, rawLines, terminalLines } from './format';
import type { Specs } from './grammar';
import { MESSAGES } from './messages';

export interface ReplyLimit {
  lines: number;
  characters: number;
}

/** `redis-cli` tells how long a line took from this many microseconds up. */
const SLOW = 500_000;

/** Gathers what one line prints, over all its replies, up to a limit. */
export class Printout {
  private output: Output[] = [];
  private readonly remarks: Output[] = [];
  private lines = 0;
  private characters = 0;
  private cut = false;
  /** `hidden`: whether there was no room left for it. */
  private last: { args: readonly Bytes[]; reply: Reply | null; hidden: boolean } | null = null;

  constructor(
    private readonly limit: ReplyLimit,
    private readonly filter?: (line: string) => boolean,
    /** The commands that advice may offer. */
    private readonly specs?: () => Specs,
  ) {}

  /** Null stands for a connection that closed without a reply. */
  add(args: readonly Bytes[], reply: Reply | null): void {
    const hidden = this.cut || this.lines >= this.limit.lines || this.characters >= this.limit.characters;
    this.last = { args, reply, hidden };
    if (this.cut) return;
    const kind = !reply || reply.type === 'error' ? 'error' : 'reply';
    for (const line of reply ? this.linesOf(args, reply) : ['Error: Server closed the connection']) {
      const room = this.lines < this.limit.lines ? this.limit.characters - this.characters : 0;
      this.cut = room === 0 || line.length > room;
      if (room > 0) this.print(kind, this.cut ? `${line.slice(0, room)}…` : line);
      if (this.cut) return;
      this.lines++;
      this.characters += line.length;
    }
  }

  /** In `redis-cli`'s own words. */
  say(line: string, kind: 'reply' | 'error' = 'reply'): void {
    if (!this.cut && (kind === 'error' || (this.filter?.(line) ?? true))) this.print(kind, line);
  }

  /** In Redscope's, after the replies. */
  remark(text: Localized): void {
    this.remarks.push({ kind: 'hint', text });
  }

  /** What has gathered since the last call. `micros` is how long the line took, once it is over. */
  take(micros: number): Output[] {
    const { output, last, limit } = this;
    if (this.cut && last) {
      output.push({ kind: 'hint', text: MESSAGES.replyCut(limit.lines, limit.characters, last.hidden) });
      if (last.hidden) {
        const ending = new Printout(limit, this.filter);
        ending.add(last.args, last.reply);
        output.push(...ending.output);
      }
    }
    if (micros >= SLOW) this.print('reply', `(${(micros / 1e6).toFixed(2)}s)`);
    const advice = last?.reply?.type === 'error' && adviseOnError(last.args, last.reply.text, this.specs?.());
    if (advice) this.remark(advice);
    output.push(...this.remarks.splice(0));

    this.output = [];
    this.lines = this.characters = 0;
    this.cut = false;
    this.last = null;
    return output;
  }

  private *linesOf(args: readonly Bytes[], reply: Reply): Generator<string> {
    const { filter } = this;
    if (filter && reply.type !== 'error') {
      for (const line of rawLines(reply)) if (filter(line)) yield line;
    } else if (printsRaw(args)) yield* rawLines(reply);
    // A character takes up to four bytes, so this many always overflow the limit.
    else yield* terminalLines(reply, 4 * this.limit.characters);
  }

  private print(kind: 'reply' | 'error', line: string): void {
    const previous = this.output.at(-1);
    if (previous?.kind === kind) previous.text += `\n${line}`;
    else this.output.push({ kind, text: line });
  }
}
