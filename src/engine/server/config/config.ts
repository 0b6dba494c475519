import { type Bytes, bytes, foldCase } from '../../data/bytes';
import { matchGlob } from '../../data/glob';
import { ReplyError } from '../../protocol/error';
import {
  DEFAULT_NAMES,
  MODELLED_ELSEWHERE,
  type SettingNames,
  UNMODELLED_ELSEWHERE,
  spellingIn,
} from '../../releases/settings';
import { Refusal, type Setting } from './kinds';
import { LISTENING, MODELLED, UNMODELLED } from './settings';

const TABLE = { ...MODELLED, ...LISTENING, ...UNMODELLED, ...MODELLED_ELSEWHERE, ...UNMODELLED_ELSEWHERE };

type Name = keyof typeof TABLE;
type Values = { [N in Name]: (typeof TABLE)[N] extends Setting<infer Value> ? Value : never };
type Pairs = readonly (readonly [name: Bytes, value: Bytes])[];

const NAMES = Object.keys(TABLE) as Name[];

/** Every name and alias, with the name that it stands for. */
const SPELLINGS = new Map<string, Name>(
  NAMES.flatMap((name) => [name, TABLE[name].alias ?? name].map((spelling) => [spelling, name] as const)),
);

const NOT_MODELLED = 'not modelled in Redscope';

export function setFailure(name: string, reason: string): ReplyError {
  return new ReplyError(`ERR CONFIG SET failed (possibly related to argument '${name}') - ${reason}`);
}

function startFailure(name: string, reason: string): ReplyError {
  return new ReplyError(`ERR Bad setting '${name}' - ${reason}`);
}

/** Whether the engine behaves as this value says. */
function isHonoured(name: Name, text: string, initial: string): boolean {
  if (TABLE[name].unmodelled?.includes(text)) return false;
  return name in MODELLED || name in MODELLED_ELSEWHERE || text === initial;
}

/** One server's settings. */
export class Config {
  /** By canonical name. The object stays the same as its values change. */
  readonly values: Readonly<Values>;
  private readonly texts: Map<Name, string>;

  /** Takes settings as `redis-server` does: immutable ones too, and the last of a name wins. */
  constructor(
    startup: Pairs = [],
    readonly names: SettingNames = DEFAULT_NAMES,
  ) {
    this.texts = new Map(NAMES.map((name) => [name, this.initial(name)]));
    const entries = NAMES.map((name) => [name, TABLE[name].decode(this.text(name))]);
    this.values = Object.fromEntries(entries) as Values;
    this.setAsAtStartup(startup);
  }

  setAsAtStartup(pairs: Pairs): void {
    for (const [spelling, given] of pairs) {
      const name = SPELLINGS.get(foldCase(spelling));
      if (!name || !spellingIn(this.names, name, TABLE[name]))
        throw startFailure(spelling, 'no such setting');
      const text = this.normalize(name, given);
      if (text instanceof Refusal) throw startFailure(spelling, text.reason);
      if (!(name in LISTENING) && !isHonoured(name, text, this.initial(name)))
        throw startFailure(spelling, NOT_MODELLED);
      this.store(name, text);
    }
  }

  /** `CONFIG GET`: the names and values that match. A name asked for outright keeps the asker's letter case. */
  get(patterns: readonly Bytes[]): [name: string, value: string][] {
    const found = new Map<string, [string, string]>();
    const add = (spelling: string, shown: string): void => {
      const name = SPELLINGS.get(spelling);
      if (name && this.names.knows(spelling) && !found.has(spelling))
        found.set(spelling, [shown, (TABLE[name].show ?? String)(this.text(name))]);
    };
    for (const pattern of patterns) {
      if (!/[[*?]/.test(pattern)) {
        add(foldCase(pattern), pattern);
        continue;
      }
      for (const [spelling, name] of SPELLINGS) {
        if (!TABLE[name].hidden && matchGlob(pattern, bytes(spelling), true)) add(spelling, spelling);
      }
    }
    return [...found.values()];
  }

  /** `CONFIG SET`: changes all of the settings or none. Every fault that Redis would find comes first. */
  set(pairs: Pairs): void {
    for (const { name, text } of this.check(pairs)) this.store(name, text);
  }

  /** What `set` would store. With `movable`, the caller sees to a new port. */
  check(pairs: Pairs, movable = false): { name: Name; text: string }[] {
    const changes = resolve(pairs, this.names).map(({ name, spelling, given }) => {
      const text = this.normalize(name, given);
      if (text instanceof Refusal) throw setFailure(spelling, text.reason);
      return { name, spelling, text };
    });
    for (const { name, spelling, text } of changes) {
      if (movable && name === 'port' && text !== '0') continue;
      const allowed =
        text === this.text(name) || (!(name in LISTENING) && isHonoured(name, text, this.initial(name)));
      if (!allowed) throw setFailure(spelling, NOT_MODELLED);
    }
    return changes;
  }

  /** For what the server decides itself, such as whose replica it is. */
  record(name: Name, text: string): void {
    this.store(name, text);
  }

  /** The settings that differ from their defaults, apart from where the server listens. */
  changed(): { name: string; value: string; default: string }[] {
    return NAMES.filter((name) => !(name in LISTENING) && this.text(name) !== this.initial(name)).map(
      (name) => ({ name, value: this.text(name), default: this.initial(name) }),
    );
  }

  private normalize(name: Name, given: Bytes): string | Refusal {
    return (this.names.revised?.[name] ?? TABLE[name]).normalize(given, this.text(name));
  }

  private initial(name: Name): string {
    return this.names.defaults?.[name] ?? TABLE[name].initial;
  }

  private text(name: Name): string {
    return this.texts.get(name)!;
  }

  private store(name: Name, text: string): void {
    this.texts.set(name, text);
    Object.assign(this.values, { [name]: TABLE[name].decode(text) });
  }
}

/** Checks the names of a `CONFIG SET`. A name and its alias do not count as duplicates. */
function resolve(pairs: Pairs, names: SettingNames): { name: Name; spelling: string; given: Bytes }[] {
  const seen = new Set<string>();
  return pairs.map(([typed, given]) => {
    const spelling = foldCase(typed);
    const name = SPELLINGS.get(spelling);
    if (!name || !names.knows(spelling))
      throw new ReplyError(`ERR Unknown option or number of arguments for CONFIG SET - '${typed}'`);
    const { access } = TABLE[name];
    if (access) throw setFailure(typed, `can't set ${access} config`);
    if (seen.has(spelling)) throw setFailure(typed, 'duplicate parameter');
    seen.add(spelling);
    return { name, spelling, given };
  });
}
