/** Sends one stream of commands to two servers, and stops at the first difference between them. */
import { Coverage } from './coverage';
import type { Limits } from './generators/introspection';
import { type Command, KEYS } from './generators/words';
import { workload } from './generators/workload';
import { compareStates, compareTableSizes, type KeyState, probe } from './key-state';
import { type Both, describe, nameOf, type Pair, stringsOf } from './pair';
import { isUndefined, RULES } from './rules';

export interface Run {
  readonly seed: number;
  readonly limits: Limits;
  readonly commands: number;
}

const DIGEST_EVERY = 500;
const HISTORY_SHOWN = 15;

/** After these, any key name may stand for another value. */
const CHANGES_EVERY_KEY = /^(SELECT|SWAPDB|FLUSHDB|FLUSHALL|DEBUG POPULATE)$/;

/** Hash order decides when these delete, or whether a repeated member meets a full table and grows it. */
const LEAVES_ANY_TABLE_SIZE = /^(SUNIONSTORE|SDIFFSTORE|ZDIFFSTORE)$/;

/** Both servers must start empty, with default settings. Throws a report of the first difference. */
export async function compare(pair: Pair, run: Run): Promise<Coverage> {
  const comparison = new Comparison(pair, run);
  const commands = workload(run.seed, run.limits);
  for (let sent = 1; sent <= run.commands; sent++) {
    try {
      await comparison.step(commands.next().value);
      if (sent % DIGEST_EVERY === 0 || sent === run.commands) await comparison.compareData();
    } catch (cause) {
      const where = `Seed ${run.seed}, ${run.limits} limits, command ${sent}`;
      throw new Error(`${where}: ${(cause as Error).message}\n\n${comparison.recentCommands()}`, { cause });
    }
  }
  return comparison.coverage;
}

class Comparison {
  readonly coverage: Coverage;
  /** The keys of the selected database, as last probed. */
  private readonly known = new Map<string, Both<KeyState>>();
  private readonly history: Command[] = [];
  /** The keys that a difference found now would be about. */
  private suspects: string[] = [];

  constructor(
    private readonly pair: Pair,
    run: Run,
  ) {
    this.coverage = new Coverage(run.limits);
  }

  async step(args: Command): Promise<void> {
    const name = nameOf(args);
    const keys = [...new Set(args.filter((arg) => KEYS.has(arg)))];
    if (await isUndefined(this.pair.reference, args)) return;
    this.suspects = keys;
    if (this.history.push(args) > 20_000) this.history.splice(0, 10_000);

    const before = await Promise.all(keys.map(async (key) => this.known.get(key) ?? this.probe(key)));
    const referenceBefore = before.map(([state]) => state);
    const rule = RULES[name];
    const answer = rule ? rule(this.pair, args, referenceBefore) : this.pair.agree(args);
    // Without a rule the command has been sent by now, and the probes can share its round trip.
    if (rule) await answer;
    const [{ reply }, ...after] = await Promise.all([answer, ...keys.map((key) => this.probe(key))]);

    after.forEach((states, i) => {
      const key = describe([keys[i]!]);
      compareStates(key, states);
      if (!LEAVES_ANY_TABLE_SIZE.test(name)) compareTableSizes(key, before, states);
    });
    if (CHANGES_EVERY_KEY.test(name)) this.known.clear();
    if (reply.type !== 'error')
      this.coverage.record(
        name,
        referenceBefore,
        after.map(([state]) => state),
      );
  }

  private async probe(key: string): Promise<Both<KeyState>> {
    const states = await this.pair.each((send) => probe(send, key));
    this.known.set(key, states);
    return states;
  }

  /** Compares every byte of every database, and on a difference looks for the key that has it. */
  async compareData(): Promise<void> {
    const [expected, actual] = await this.pair.send(['DEBUG', 'DIGEST']);
    if (expected.raw === actual.raw) return;
    for (let database = 0; database < 16; database++) {
      await this.pair.agree(['SELECT', `${database}`]);
      const listings = await this.pair.send(['KEYS', '*']);
      for (const key of listings.flatMap(({ reply }) => stringsOf(reply))) {
        this.suspects = [key];
        await this.pair.agree(['DEBUG', 'DIGEST-VALUE', key]);
      }
    }
    this.suspects = [];
    await this.pair.agree(['DEBUG', 'DIGEST']);
  }

  recentCommands(): string {
    const { history, suspects } = this;
    const related = history.filter(
      (args) => suspects.length === 0 || args.some((arg) => suspects.includes(arg)),
    );
    const settings = history.filter((args) => nameOf(args) === 'CONFIG SET').slice(-2);
    const shown = new Set([...settings, ...related.slice(-HISTORY_SHOWN), history.at(-1)]);
    const lines = history.filter((args) => shown.has(args)).map(describe);
    return `Recent commands on ${describe(suspects) || 'the server'}:\n  ${lines.join('\n  ')}`;
  }
}
