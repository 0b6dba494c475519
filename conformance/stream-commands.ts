/** Generates stream commands. They depend only on the seed, and their results never on the clock. */
import { JUNK } from './differential/generators/awkward';
import { Dice } from './differential/generators/dice';

export const STREAM_KEYS = ['s', 's', 's', 's', 't', 'u'];
export const HOUR = 3_600_000;

const MAX = '18446744073709551615';
const NAMES = ['g', 'g', 'g', 'gg', 'group', 'grown', '', '12'];
const ODD_IDS = [
  '-',
  '+',
  '$',
  '>',
  '0',
  '0-0',
  '1-',
  '-1',
  '1--1',
  '1--01',
  '+7',
  ' 7',
  '007-01',
  '(',
  '(-',
  '1-2-3',
];

export class StreamCommands extends Dice {
  /** The IDs given to each key, so that most that are asked for exist. */
  private readonly added = new Map<string, string[]>();
  private ms = 1n;
  private sequence = 0n;

  next(): string[] {
    const key = this.pick(STREAM_KEYS);
    const command = this.command(key);
    if (!command[0]!.startsWith('X') || !this.chance(0.06)) return command;
    const at = this.between(2, command.length);
    return this.pick([
      command.slice(0, at),
      command.toSpliced(at, 1, this.pick(JUNK)),
      [...command, ...command.slice(-2)],
    ]);
  }

  private command(key: string): string[] {
    const name = (): string => this.pick(NAMES);
    const ids = (): string[] => this.times(this.between(1, 4), () => this.id(key));
    const bound = (end: string): string => (this.chance(0.4) ? end : this.pick(['', '', '(']) + this.id(key));
    const count = (): string[] => this.maybe(0.7, 'COUNT', `${this.between(-1, 9)}`);
    const minIdle = (): string => this.pick(['0', '0', '-1', `${HOUR}`]);
    const entriesRead = (): string[] => this.maybe(0.2, 'ENTRIESREAD', `${this.between(-2, 30)}`);
    const from = (...special: string[]): string => (this.chance(0.7) ? this.pick(special) : this.id(key));
    const sources = (...special: string[]): string[] => {
      const keys = [key, ...this.maybe(0.2, this.pick(STREAM_KEYS))];
      return ['STREAMS', ...keys, ...keys.map(() => from(...special))];
    };
    return this.weighted<string[]>(
      [
        40,
        () => [
          'XADD',
          key,
          ...this.maybe(0.05, 'NOMKSTREAM'),
          ...this.maybe(0.02, ...this.trim(key)),
          this.freshId(key),
          ...this.fields(),
        ],
      ],
      [1, () => ['XTRIM', key, ...this.trim(key)]],
      [5, () => ['XDEL', key, ...ids()]],
      [1, () => ['XLEN', key]],
      [3, () => ['XRANGE', key, bound('-'), bound('+'), ...count()]],
      [3, () => ['XREVRANGE', key, bound('+'), bound('-'), ...count()]],
      [2, () => ['XREAD', ...count(), ...sources('0', '$')]],
      [
        9,
        () => [
          'XREADGROUP',
          ...this.shuffled(['GROUP', name(), name()], count(), this.maybe(0.1, 'NOACK')),
          ...sources('>', '>', '0'),
        ],
      ],
      [
        3,
        () => [
          'XGROUP',
          'CREATE',
          key,
          name(),
          from('0', '$'),
          ...this.shuffled(this.maybe(0.3, 'MKSTREAM'), entriesRead()),
        ],
      ],
      [1, () => ['XGROUP', 'SETID', key, name(), from('0', '$'), ...entriesRead()]],
      [0.5, () => ['XGROUP', 'DESTROY', key, name()]],
      [2, () => ['XGROUP', this.pick(['CREATECONSUMER', 'DELCONSUMER']), key, name(), name()]],
      [4, () => ['XACK', key, name(), ...ids()]],
      [1, () => ['XPENDING', key, name()]],
      [
        3,
        () => [
          'XPENDING',
          key,
          name(),
          ...this.maybe(0.3, 'IDLE', minIdle()),
          bound('-'),
          bound('+'),
          `${this.between(-1, 9)}`,
          ...this.maybe(0.4, name()),
        ],
      ],
      [4, () => ['XCLAIM', key, name(), name(), minIdle(), ...ids(), ...this.claimOptions(key)]],
      [
        3,
        () => [
          'XAUTOCLAIM',
          key,
          name(),
          name(),
          minIdle(),
          bound('-'),
          ...this.shuffled(count(), this.maybe(0.3, 'JUSTID')),
        ],
      ],
      [
        1.5,
        () => [
          'XSETID',
          key,
          this.chance(0.7) ? this.freshId(key) : this.id(key),
          ...this.maybe(0.4, 'ENTRIESADDED', `${this.between(-1, 200)}`),
          ...this.maybe(0.4, 'MAXDELETEDID', this.id(key)),
        ],
      ],
      [3, () => ['XINFO', 'STREAM', key, ...this.maybe(0.5, 'FULL', ...count())]],
      [3, () => ['XINFO', 'GROUPS', key]],
      [1, () => ['XINFO', 'CONSUMERS', key, name()]],
      [1, () => ['MEMORY', 'USAGE', key, ...this.maybe(0.5, 'SAMPLES', `${this.between(0, 3)}`)]],
      [0.5, () => ['COPY', key, 'u', 'REPLACE']],
      [0.3, () => ['SCAN', '0', 'TYPE', 'stream', 'MATCH', key, 'COUNT', '100']],
      [
        0.3,
        () =>
          this.pick([
            ['DEL', key],
            ['DEL', key],
            ['SET', 'u', 'text'],
          ]),
      ],
      [
        0.3,
        () => [
          'CONFIG',
          'SET',
          'stream-node-max-entries',
          this.pick(['0', '1', '3', '3', '10', '100']),
          'stream-node-max-bytes',
          this.pick(['0', '1', '200', '4096', '4096', '9000']),
        ],
      ],
    );
  }

  private freshId(key: string): string {
    if (this.chance(0.03)) return this.pick([...ODD_IDS, '0-*', '1-1']);
    if (this.chance(0.6))
      [this.ms, this.sequence] = [this.ms + this.pick([1n, 1n, 7n, 300n, 70_000n, 2n ** 33n]), 0n];
    else this.sequence++;
    // A node's first sequence may be far above the later ones, which makes their deltas negative.
    if (this.chance(0.03))
      this.sequence += this.pick([200n, 2n ** 40n, 2n ** 63n]) % (2n ** 64n - 999n - this.sequence);
    const id = `${this.ms}-${this.sequence}`;
    this.added.set(key, [...(this.added.get(key) ?? []).slice(-40), id]);
    return this.chance(0.1) ? `${this.ms}-*` : id;
  }

  private id(key: string): string {
    if (this.chance(0.04)) return this.pick(ODD_IDS);
    const id = this.pick(this.added.get(key) ?? ['1-1']);
    return this.chance(0.1) ? id.split('-')[0]! : id;
  }

  private fields(): string[] {
    const names = this.chance(0.8)
      ? ['temp', 'room']
      : this.times(this.between(1, 3), () => this.pick(['temp', '7', '']));
    const value = (): string =>
      this.pick(['21', '-5000', MAX, 'hall', 'x'.repeat(this.chance(0.02) ? 5000 : 70)]);
    return names.flatMap((name) => [name, value()]);
  }

  private trim(key: string): string[] {
    const [strategy, threshold] = this.pick([
      ['MAXLEN', `${this.between(-1, 40)}`],
      ['MINID', this.id(key)],
    ] as const);
    return this.shuffled(
      [strategy, ...this.maybe(0.7, this.pick(['~', '~', '='])), threshold],
      this.maybe(0.3, 'LIMIT', `${this.between(-1, 12)}`),
    );
  }

  private claimOptions(key: string): string[] {
    return this.shuffled(
      this.maybe(0.3, 'FORCE'),
      this.maybe(0.3, 'JUSTID'),
      this.maybe(
        0.3,
        ...this.pick([
          ['IDLE', `${2 * HOUR}`],
          ['IDLE', '-5'],
          ['TIME', '1000'],
          ['TIME', '-2'],
        ]),
      ),
      this.maybe(0.2, 'RETRYCOUNT', this.pick(['-1', '0', '5', '5000000000'])),
      this.maybe(0.1, 'LASTID', this.id(key)),
    );
  }
}
