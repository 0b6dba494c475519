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
  /** What to send in place of a generated command. */
  readonly rewrite?: (command: Command) => Command[];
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
  const fieldsExpire = (await pair.reference(['HTTL', 'missing', 'FIELDS', '1', 'f'])).reply.type === 'array';
  const commands = workload(run.seed, run.limits, fieldsExpire);
  for (let sent = 1; sent <= run.commands; sent++) {
    const { value } = commands.next();
    for (const command of run.rewrite?.(value) ?? [value]) await comparison.step(command, sent);
    if (sent % DIGEST_EVERY === 0 || sent === run.commands) await comparison.compareData(sent);
  }
  return comparison.coverage;
}

/** What a difference is reported with. */
interface Occasion {
  readonly number: number;
  readonly args: Command;
  readonly suspects: string[];
}

/** Commands that need no rule are sent ahead of their replies, since a round trip costs more than they do. */
class Comparison {
  readonly coverage: Coverage;
  /** The keys of the selected database, as last probed. */
  private readonly known = new Map<string, Promise<Both<KeyState>>>();
  private readonly history: Occasion[] = [];
  /** Each gives the report of a difference, or null. */
  private readonly verdicts: Promise<Error | null>[] = [];

  constructor(
    private readonly pair: Pair,
    private readonly run: Run,
  ) {
    this.coverage = new Coverage(run.limits);
  }

  async step(args: Command, number: number): Promise<void> {
    const name = nameOf(args);
    const keys = [...new Set(args.filter((arg) => KEYS.has(arg)))];
    if (await isUndefined(this.pair.reference, args)) return;
    const occasion = { number, args, suspects: keys };
    if (this.history.push(occasion) > 20_000) this.history.splice(0, 10_000);

    this.judge(occasion, this.check(args, name, keys));
    if (RULES[name]) await this.settle();
    if (CHANGES_EVERY_KEY.test(name)) this.known.clear();
  }

  /** Compares every byte of every database, and on a difference looks for the key that has it. */
  async compareData(number: number): Promise<void> {
    await this.settle();
    const [expected, actual] = await this.pair.send(['DEBUG', 'DIGEST']);
    if (expected.raw === actual.raw) return;
    const agree = (args: Command, suspects: string[] = []): Promise<void> => {
      this.judge({ number, args, suspects }, this.pair.agree(args));
      return this.settle();
    };
    for (let database = 0; database < 16; database++) {
      await agree(['SELECT', `${database}`]);
      const listings = await this.pair.send(['KEYS', '*']);
      for (const key of listings.flatMap(({ reply }) => stringsOf(reply)))
        await agree(['DEBUG', 'DIGEST-VALUE', key], [key]);
    }
    await agree(['DEBUG', 'DIGEST']);
  }

  /** Without a rule, it sends all that it needs before it first waits. */
  private async check(args: Command, name: string, keys: string[]): Promise<void> {
    const earlier = Promise.all(keys.map((key) => this.known.get(key) ?? this.probe(key)));
    const reference = (states: Both<KeyState>[]): KeyState[] => states.map(([state]) => state);
    const rule = RULES[name];
    const answer = rule ? await rule(this.pair, args, reference(await earlier)) : this.pair.agree(args);
    const later = Promise.all(keys.map((key) => this.probe(key)));
    const [before, { reply }, after] = await Promise.all([earlier, answer, later]);

    after.forEach((states, i) => {
      const key = describe([keys[i]!]);
      compareStates(key, states);
      if (!LEAVES_ANY_TABLE_SIZE.test(name)) compareTableSizes(key, before, states);
    });
    if (reply.type !== 'error') this.coverage.record(name, reference(before), reference(after));
  }

  private probe(key: string): Promise<Both<KeyState>> {
    const states = this.pair.each((send) => probe(send, key));
    this.known.set(key, states);
    return states;
  }

  private judge(occasion: Occasion, check: Promise<unknown>): void {
    const report = (cause: Error): Error => {
      const where = `Seed ${this.run.seed}, ${this.run.limits} limits, command ${occasion.number}`;
      return new Error(`${where}: ${cause.message}\n\n${this.recentCommands(occasion)}`, { cause });
    };
    this.verdicts.push(check.then(() => null, report));
  }

  /** Throws the earliest difference among the commands sent so far. */
  private async settle(): Promise<void> {
    const difference = (await Promise.all(this.verdicts.splice(0))).find((verdict) => verdict !== null);
    if (difference) throw difference;
  }

  private recentCommands({ number, suspects }: Occasion): string {
    const history = this.history.filter((each) => each.number <= number).map(({ args }) => args);
    const related = history.filter(
      (args) => suspects.length === 0 || args.some((arg) => suspects.includes(arg)),
    );
    const settings = history.filter((args) => nameOf(args) === 'CONFIG SET').slice(-2);
    const shown = new Set([...settings, ...related.slice(-HISTORY_SHOWN), history.at(-1)]);
    const lines = history.filter((args) => shown.has(args)).map(describe);
    return `Recent commands on ${describe(suspects) || 'the server'}:\n  ${lines.join('\n  ')}`;
  }
}
