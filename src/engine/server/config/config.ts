import { type Bytes, bytes, foldCase } from '../../data/bytes';
import { matchGlob } from '../../data/glob';
import { ReplyError } from '../../protocol/error';
import { fault } from '../../protocol/errors';
import {
  DEFAULT_NAMES,
  type MODELLED_ELSEWHERE,
  type SettingNames,
  spellingIn,
  spellingsOf,
} from '../../releases/settings';
import { Refusal, type Setting } from './kinds';
import { LISTENING, type MODELLED, type UNMODELLED } from './settings';

type ValuesOf<Table> = { [Name in keyof Table]: Table[Name] extends Setting<infer Value> ? Value : never };
type Values = ValuesOf<typeof MODELLED & typeof LISTENING & typeof UNMODELLED & typeof MODELLED_ELSEWHERE>;
type Pairs = readonly (readonly [name: Bytes, value: Bytes])[];

const NOT_MODELLED = 'not modelled in Redscope';

function startFailure(name: string, reason: string): ReplyError {
  return new ReplyError(`ERR Bad setting '${name}' - ${reason}`);
}

/** One server's settings. */
export class Config {
  /** By canonical name. The object stays the same as its values change. */
  readonly values: Readonly<Values>;
  private readonly texts: Map<string, string>;

  /** Takes settings as `redis-server` does: immutable ones too, and the last of a name wins. */
  constructor(
    startup: Pairs = [],
    readonly names: SettingNames = DEFAULT_NAMES,
  ) {
    const table = Object.entries(names.table);
    this.texts = new Map(table.map(([name, { initial }]) => [name, initial]));
    const entries = table.map(([name, { decode, initial }]) => [name, decode(initial)]);
    this.values = Object.fromEntries(entries) as Values;
    this.setAsAtStartup(startup);
  }

  /** One of a release's own settings, typed by the table in which the release states it. */
  read<Table, Name extends keyof Table>(_table: Table, name: Name): ValuesOf<Table>[Name] {
    return (this.values as unknown as ValuesOf<Table>)[name];
  }

  setAsAtStartup(pairs: Pairs): void {
    for (const [spelling, given] of pairs) {
      const name = spellingsOf(this.names).get(foldCase(spelling));
      if (!name || !spellingIn(this.names, name)) throw startFailure(spelling, 'no such setting');
      const text = this.normalize(name, given);
      if (text instanceof Refusal) throw startFailure(spelling, text.reason);
      if (!(name in LISTENING) && !this.honours(name, text)) throw startFailure(spelling, NOT_MODELLED);
      this.store(name, text);
    }
  }

  /** `CONFIG GET`: the names and values that match. A name asked for outright keeps the asker's letter case. */
  get(patterns: readonly Bytes[]): [name: string, value: string][] {
    const found = new Map<string, [string, string]>();
    const add = (spelling: string, shown: string): void => {
      const name = spellingsOf(this.names).get(spelling);
      if (name && this.names.knows(spelling) && !found.has(spelling))
        found.set(spelling, [shown, (this.names.table[name]!.show ?? String)(this.text(name))]);
    };
    for (const pattern of patterns) {
      if (!/[[*?]/.test(pattern)) {
        add(foldCase(pattern), pattern);
        continue;
      }
      for (const [spelling, name] of spellingsOf(this.names)) {
        if (!this.names.table[name]!.hidden && matchGlob(pattern, bytes(spelling), true))
          add(spelling, spelling);
      }
    }
    return [...found.values()];
  }

  /** `CONFIG SET`: changes all of the settings or none. Every fault that Redis would find comes first. */
  set(pairs: Pairs): void {
    for (const { name, text } of this.check(pairs)) this.store(name, text);
  }

  /** What `set` would store. With `movable`, the caller sees to a new port. */
  check(pairs: Pairs, movable = false): { name: string; text: string }[] {
    const changes = resolve(pairs, this.names).map(({ name, spelling, typed, given }) => {
      const text = this.normalize(name, given);
      if (text instanceof Refusal) throw fault('badSetting', spelling, text.reason, [typed, given]);
      return { name, spelling, typed, given, text };
    });
    for (const { name, spelling, typed, given, text } of changes) {
      if (movable && name === 'port' && text !== '0') continue;
      const allowed = text === this.text(name) || (!(name in LISTENING) && this.honours(name, text));
      if (!allowed) throw fault('badSetting', spelling, NOT_MODELLED, [typed, given]);
    }
    return changes;
  }

  /** For what the server decides itself, such as whose replica it is. */
  record(name: string, text: string): void {
    this.store(name, text);
  }

  /** The settings that differ from their defaults, apart from where the server listens. */
  changed(): { name: string; value: string; default: string }[] {
    return [...this.texts.keys()]
      .filter((name) => !(name in LISTENING) && this.text(name) !== this.initial(name))
      .map((name) => ({ name, value: this.text(name), default: this.initial(name) }));
  }

  /** Whether the engine behaves as this value says. */
  private honours(name: string, text: string): boolean {
    if (this.names.table[name]!.unmodelled?.includes(text)) return false;
    return this.names.obeys(name) || text === this.initial(name);
  }

  private normalize(name: string, given: Bytes): string | Refusal {
    return this.names.table[name]!.normalize(given, this.text(name));
  }

  private initial(name: string): string {
    return this.names.table[name]!.initial;
  }

  private text(name: string): string {
    return this.texts.get(name)!;
  }

  private store(name: string, text: string): void {
    this.texts.set(name, text);
    Object.assign(this.values, { [name]: this.names.table[name]!.decode(text) });
  }
}

/** Checks the names of a `CONFIG SET`. A name and its alias do not count as duplicates. */
function resolve(
  pairs: Pairs,
  names: SettingNames,
): { name: string; spelling: string; typed: Bytes; given: Bytes }[] {
  const seen = new Set<string>();
  return pairs.map(([typed, given]) => {
    const spelling = foldCase(typed);
    const name = spellingsOf(names).get(spelling);
    if (!name || !names.knows(spelling)) throw fault('unknownSetting', typed);
    const { access } = names.table[name]!;
    if (access) throw fault('badSetting', typed, `can't set ${access} config`, [typed, given]);
    if (seen.has(spelling)) throw fault('badSetting', typed, 'duplicate parameter', [typed, given]);
    seen.add(spelling);
    return { name, spelling, typed, given };
  });
}
