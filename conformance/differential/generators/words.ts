/** The arguments that commands are made of. Every string has one character per byte. */
import { encodeUtf8 } from '../../../src/engine/data/bytes';
import * as awkward from './awkward';
import { Dice } from './dice';

export type Command = string[];

/** How often a command is sent, and its arguments. Some need other commands sent around them. */
export type Generator = readonly [weight: number, make: (words: Words) => string[] | { script: Command[] }];

/** Generators by command name. A subcommand follows a space, and a note on a variant a comma. */
export type Group = Record<string, Generator>;

export const TYPES = ['string', 'list', 'hash', 'set', 'zset'] as const;
export type Type = (typeof TYPES)[number];

/** A key's name says what it mostly holds, so that small values and intsets last long enough to be used. */
const FLAVOURS = ['int', 'int2', 'word', 'any', `${encodeUtf8('张三')}\0\xff, a name past 32 bytes`];
const KEYS_BY_TYPE = new Map(TYPES.map((type) => [type, FLAVOURS.map((flavour) => `${type}:${flavour}`)]));
const OTHER_KEYS = ['', 'missing', 'key:1', 'short:a', 'short:b'];

/** No key is also an option or a member, so the keys of a command are those arguments that are in here. */
export const KEYS: ReadonlySet<string> = new Set([...KEYS_BY_TYPE.values(), OTHER_KEYS].flat());

const YEAR_2100 = 4_102_444_800;
const REMEMBERED = 40;

export class Words extends Dice {
  /** The key that most commands of its type go to for now, so that one value gets a long history. */
  focus = '';
  /** What was lately added to each key, so that reads and removals often hit. */
  private readonly added = new Map<string, string[]>();

  /** `scale` is the size of a large batch, in multiples of which the encoding limits lie. */
  constructor(
    seed: number,
    readonly scale: number,
  ) {
    super(seed);
  }

  key(wanted?: Type): string {
    if (this.focus !== '' && this.focus.startsWith(wanted ?? '') && this.chance(0.65)) return this.focus;
    const type = wanted ?? this.pick(TYPES);
    return this.chance(0.95) ? this.pick(KEYS_BY_TYPE.get(type)!) : this.pick([...KEYS].filter(notShort));
  }

  keys(type?: Type): string[] {
    return this.times(this.pick([1, 2, 2, 2, 3, 4]), () => this.key(type));
  }

  /** A count of keys and then the keys, with the count sometimes wrong. */
  counted(keys: string[]): string[] {
    return [this.chance(0.96) ? `${keys.length}` : this.pick(['0', '-1', '1', '2', '9', 'x']), ...keys];
  }

  /** Mostly within the range given; otherwise extreme, or not an integer at all. */
  integer(low: number, high: number): string {
    return this.weighted(
      [92, () => `${this.between(low, high)}`],
      [5, () => this.pick(awkward.EDGE_INTEGERS)],
      [3, () => this.pick(awkward.NEARLY_INTEGERS)],
    );
  }

  index(): string {
    return this.chance(0.7) ? this.integer(-6, 6) : this.integer(-this.scale, this.scale);
  }

  count(): string {
    return this.chance(0.85) ? this.integer(-1, 6) : this.integer(0, this.scale);
  }

  /** A negative count repeats members, so a huge one would be obeyed. */
  sampleSize(): string {
    if (this.chance(0.95))
      return `${this.chance(0.6) ? this.between(-6, 6) : this.between(-20, 2 * this.scale)}`;
    return this.pick(['x', '1.5', '4611686018427387904', '9223372036854775807', '-9223372036854775808']);
  }

  float(): string {
    return this.weighted(
      [50, () => `${this.between(-10, 10)}`],
      [25, () => `${this.between(-10_000, 10_000) / 1000}`],
      [10, () => `${this.between(-1e9, 1e9)}.${this.between(0, 1e9)}e${this.between(-30, 20)}`],
      [12, () => this.pick(awkward.EDGE_FLOATS)],
      [3, () => this.pick(awkward.EDGE_INTEGERS)],
    );
  }

  /** Text that compresses well, somewhat, or not at all. */
  text(length: number): string {
    const [low, high] = this.pick([
      [97, 97],
      [97, 100],
      [97, 122],
      [0, 255],
    ] as const);
    const period = this.times(Math.min(length, this.pick([3, 40, 600])), () => this.between(low, high));
    return ''.padEnd(length, String.fromCharCode(...period));
  }

  /** Under 32 KB: a longer argument keeps the query buffer, whose size depends on how TCP delivered it. */
  value(): string {
    return this.weighted(
      [25, () => this.integer(-20, 12_000)],
      [8, () => this.float()],
      [30, () => this.text(this.between(1, 12))],
      [12, () => this.pick(awkward.ODD_TEXT)],
      [15, () => this.text(this.pick(awkward.EDGE_LENGTHS))],
      [9, () => this.text(this.between(13, 700))],
      [1, () => this.text(this.pick(awkward.LONG_EDGE_LENGTHS))],
    );
  }

  /** A value in the key's flavour. */
  valueFor(key: string, variety = 30): string {
    if (key.includes(':int')) {
      return this.chance(0.98)
        ? `${this.between(-5, variety)}`
        : this.pick(awkward.EDGE_INTEGERS.filter(fits64Bits));
    }
    return key.endsWith(':word') || this.chance(0.7) ? `m${this.between(0, variety)}` : this.value();
  }

  /** A member, field or element to add to the key. */
  fresh(key: string, variety?: number): string {
    return this.remember(key, this.valueFor(key, variety));
  }

  remember(key: string, member: string): string {
    this.added.set(key, [...(this.added.get(key) ?? []).slice(-REMEMBERED), member]);
    return member;
  }

  /** One that the key may well hold. */
  member(key: string): string {
    const added = this.added.get(key);
    if (added && this.chance(0.7)) return this.pick(added);
    return this.chance(0.85) ? this.valueFor(key) : this.value();
  }

  /** A few members to add, or now and then a run long enough to cross a limit. */
  additions(key: string, large = this.scale): string[] {
    if (this.chance(0.95)) return this.times(this.between(1, 4), () => this.fresh(key));
    return this.run(key, large).map((member) => this.remember(key, member));
  }

  /** A few members to remove, or now and then enough to shrink a table. */
  removals(key: string, large = this.scale): string[] {
    return this.chance(0.93) ? this.times(this.between(1, 4), () => this.member(key)) : this.run(key, large);
  }

  private run(key: string, large: number): string[] {
    const length = this.chance(0.5) ? large + this.between(-3, 3) : this.between(5, large * 1.2);
    return this.times(length, (index) => (key.includes(':int') ? `${index}` : `m${index}`));
  }

  pattern(): string {
    return this.pick(awkward.PATTERNS);
  }

  /** The cursor and options of a scan. From cursor 0, the harness follows the whole iteration. */
  scan(...more: string[][]): string[] {
    const cursor = this.chance(0.9) ? '0' : this.pick(['7', '-1', '+3', ...awkward.NEARLY_INTEGERS]);
    const count = this.chance(0.8) ? this.integer(20, 300) : this.integer(-1, 5);
    return [
      cursor,
      ...this.shuffled(this.maybe(0.4, 'MATCH', this.pattern()), this.maybe(0.7, 'COUNT', count), ...more),
    ];
  }

  /** A time to live or a deadline: days away at least, or past, or invalid. Timing never decides. */
  expiry(option: 'EX' | 'PX' | 'EXAT' | 'PXAT'): string {
    const seconds = option.endsWith('AT')
      ? YEAR_2100 + this.between(-2, 2)
      : this.pick([1e6, 86_400_000, 1e11]);
    const far = option.startsWith('P') ? seconds * 1000 + this.pick([0, 1, 499, 500, 999]) : seconds;
    return this.weighted(
      [85, () => `${far}`],
      [7, () => this.pick(option.endsWith('AT') ? ['0', '-1', '1', '1000000000'] : ['0', '-1', '-100000'])],
      [
        4,
        () =>
          this.pick(['9223372036854775807', '-9223372036854775808', '9223372036854776', '-9223372036854776']),
      ],
      [4, () => this.pick(awkward.NEARLY_INTEGERS)],
    );
  }

  database(): string {
    return this.weighted(
      [80, () => this.pick(['0', '0', '0', '1'])],
      [12, () => `${this.between(0, 15)}`],
      [8, () => this.pick(['16', '-1', 'x', '', '2147483648', '4294967296', '9223372036854775808'])],
    );
  }
}

/** Builds a generator for a command whose first argument is a key, mostly of the given type. */
export function onKey(
  weight: number,
  type: Type | undefined,
  rest: (words: Words, key: string) => string[] = () => [],
): Generator {
  return [
    weight,
    (words) => {
      const key = words.key(type);
      return [key, ...rest(words, key)];
    },
  ];
}

/** Fills a key past a limit, lets any rehash finish, and removes most of it, so that its table shrinks. */
export function fillAndDrain(type: Type, add: string, read: string, remove: string): Generator {
  return [
    0.15,
    (words) => {
      const key = words.key(type);
      const members = words.times(words.between(words.scale, words.scale * 1.1), (index) => `${index}`);
      const entry = (member: string): string[] =>
        type === 'set' ? [member] : type === 'hash' ? [member, 'v'] : ['0', member];
      const script = [
        ['DEL', key],
        [add, key, ...members.flatMap(entry)],
        [read, key, ...members],
        [remove, key, ...members.slice(words.between(1, words.scale / 8))],
      ];
      return { script };
    },
  ];
}

/** `LCS` takes quadratic time, so its keys are kept from the commands that make long strings. */
function notShort(key: string): boolean {
  return !key.startsWith('short:');
}

function fits64Bits(integer: string): boolean {
  return BigInt.asIntN(64, BigInt(integer)) === BigInt(integer);
}
