/**
 * Replays a scenario recorded from Redis. A step that the engine says it does not model is skipped, and so
 * is every later step whose reply could depend on it. All the others must give the recorded bytes.
 */
import { readFileSync } from 'node:fs';
import { describe, itemsOf, nameOf, requireEqual, type Send, stringsOf, textOf } from './differential/pair';

/** Arguments and replies have one character per byte, and a reply is raw RESP2. */
interface Step {
  readonly command: string[];
  readonly reply: string;
}

export interface Scenario {
  readonly name: string;
  readonly steps: Step[];
}

export function readScenarios(file: string): Scenario[] {
  const lines = readFileSync(new URL(`recordings/${file}`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line) as Scenario);
}

/** Commands without keys that change nothing a modelled command can see. */
const HARMLESS = /^CONFIG GET/i;

const READS_EVERY_KEY = /^(DBSIZE|KEYS|SCAN|RANDOMKEY|DEBUG DIGEST|INFO)$/;

/** Where the engine's state may have parted from the recorded server's. */
class Doubt {
  private readonly keys = new Set<string>();
  private everything = false;

  constructor(private readonly send: Send) {}

  covers({ command }: Step): boolean {
    if (this.everything) return true;
    return READS_EVERY_KEY.test(nameOf(command))
      ? this.keys.size > 0
      : command.some((arg) => this.keys.has(arg));
  }

  /** Takes note of what a skipped step did on the recorded server. */
  async skip({ command, reply }: Step): Promise<void> {
    const name = nameOf(command);
    if (reply.startsWith('-') || READS_EVERY_KEY.test(name) || HARMLESS.test(command.join(' '))) return;
    const keys = itemsOf((await this.send(['COMMAND', 'GETKEYSANDFLAGS', ...command])).reply).map(itemsOf);
    if (keys.length === 0 && name !== 'DEBUG DIGEST-VALUE') this.everything = true;
    for (const [key, flags] of keys) if (!stringsOf(flags!).includes('RO')) this.keys.add(textOf(key!));
  }
}

/** Returns how many steps were checked. Throws at the first that differs. */
export async function replay(send: Send, { steps }: Scenario): Promise<number> {
  const doubt = new Doubt(send);
  let checked = 0;
  for (const [index, step] of steps.entries()) {
    const answer = doubt.covers(step) ? undefined : await send(step.command);
    if (!answer || (answer.reply.type === 'error' && answer.raw.includes('not modelled in Redscope'))) {
      await doubt.skip(step);
    } else {
      requireEqual(`Step ${index + 1}: ${describe(step.command)}`, step.reply, answer.raw);
      checked++;
    }
  }
  return checked;
}
