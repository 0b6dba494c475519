/** Users with rules of every kind, good and bad, and questions about what they may do. */
import { createHash } from 'node:crypto';
import { COMMAND_SPECS } from '../../src/engine/commands/specs';
import { CATEGORIES } from '../../src/engine/commands/specs/define';
import { Dice } from '../differential/generators/dice';

const USERS = ['ada', 'bob', '张三'].map((name) => Buffer.from(name).toString('latin1'));
const SPECS = [...COMMAND_SPECS.values()].flatMap((spec) => [spec, ...(spec.subcommands?.values() ?? [])]);
const NAMES = ['a', 'ab', 'b', 'b:1', 'c', '', 'a*'];
const PATTERNS = ['a', 'a*', 'b*', '?', '[bc]', '*', '**', '', '1'];
const OPTIONS = '0 1 1 2 GET STORE STOREDIST STREAMS KEYS BY LIMIT'.split(' ');
const ODD = ['', '+', '-', '+@', '+@no', '+no', '+get|', '+get|a|b', '+config|no', '+config|get|x', '-select|1', '~a b', '&a b', '%X~a', '%RR~a', '#a', '(', ')', '(on)', '(+get "a)', '()', 'what']; // prettier-ignore

export class AclDice extends Dice {
  /** `asks` makes the commands that are tried with `ACL DRYRUN`. */
  round(asks: () => string[]): string[][] {
    const user = this.pick(USERS);
    const rules = this.times(this.between(0, 6), () => this.rule()).flat();
    return [
      ['ACL', 'SETUSER', user, ...this.maybe(0.25, 'reset', this.pick(['+@all', '-@all'])), ...rules],
      [
        'ACL',
        ...this.weighted([8, () => ['GETUSER', user]], [1, () => ['LIST']], [0.5, () => ['DELUSER', user]]),
      ],
      ...this.times(12, () => ['ACL', 'DRYRUN', user, ...(this.chance(0.3) ? asks() : this.request())]),
    ];
  }

  /** Any command at all, with words that may be taken for keys, counts and options. */
  private request(): string[] {
    const { name, arity } = this.pick(SPECS);
    const words = name.split('|');
    const count = Math.abs(arity) - words.length + (arity < 0 ? this.between(0, 3) : 0);
    return [...words, ...this.times(Math.max(0, count), () => this.pick(this.chance(0.6) ? NAMES : OPTIONS))];
  }

  private rule(): string[] {
    const password = this.pick(['one', 'two', '']);
    const hash = createHash('sha256').update(password).digest('hex');
    const selector = (): string => `(${this.times(this.between(1, 4), () => this.permission()).join(' ')})`;
    return this.weighted(
      [14, () => [this.permission()]],
      [
        1,
        () => [this.pick(['on', 'OFF', 'nopass', 'resetpass', 'sanitize-payload', 'skip-sanitize-payload'])],
      ],
      [1, () => [this.pick([`>${password}`, `#${hash}`, `>${password}`, `<${password}`, `!${hash}`])]],
      [1, () => (this.chance(0.5) ? [selector()] : selector().split(' '))],
      [0.3, () => ['clearselectors']],
      [0.6, () => [this.pick(ODD)]],
    );
  }

  private permission(): string {
    const sign = this.pick(['+', '+', '-']);
    return this.weighted(
      [4, () => sign + this.pick(CATEGORIES)],
      [3, () => sign + this.pick(SPECS).name],
      [1, () => sign + this.pick(['@all', '@ALL', 'CONFIG', 'config|get', 'client', 'select'])],
      [0.5, () => `+${this.pick(['select', 'get', 'debug'])}|${this.pick(['a', 'A', '1'])}`],
      [4, () => this.pick(['~', '~', '%R~', '%W~', '%rw~']) + this.pick(PATTERNS)],
      [1.5, () => `&${this.pick(PATTERNS)}`],
      [
        1.5,
        () => this.pick(['resetkeys', 'resetkeys', 'resetchannels', 'allkeys', 'allchannels', 'allcommands']),
      ],
    );
  }
}
