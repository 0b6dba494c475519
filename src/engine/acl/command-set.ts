/** The commands that a selector allows, and the rules that led there. A later rule wins over an earlier one. */
import type { Catalogue, Entry } from './catalogue';

export class CommandSet {
  /** Whether it began with `+@all`, or with `-@all`. */
  fromAll = false;
  /** Nothing has been taken away since `+@all`. */
  all = false;
  /** Those since then, in lower case, less any that a later one of the same name has undone. */
  rules: string[] = [];
  allowed = new Set<string>();
  /** By command: the first arguments with which it is allowed, though it is otherwise not. */
  firstArguments = new Map<string, readonly string[]>();

  constructor(readonly catalogue: Catalogue) {}

  copy(): CommandSet {
    return Object.assign(new CommandSet(this.catalogue), {
      fromAll: this.fromAll,
      all: this.all,
      rules: [...this.rules],
      allowed: new Set(this.allowed),
      firstArguments: new Map(this.firstArguments),
    });
  }

  reset(allow: boolean): this {
    this.fromAll = this.all = allow;
    this.rules = [];
    this.allowed = new Set(allow ? this.catalogue.entries.keys() : []);
    this.firstArguments.clear();
    return this;
  }

  /** With all its subcommands. */
  setCommand(entry: Entry, allow: boolean): void {
    this.change(entry, allow);
    this.note(entry.name, allow);
  }

  setCategory(category: string, allow: boolean): void {
    for (const entry of this.catalogue.inCategory(category)) this.change(entry, allow);
    this.note(category, allow);
  }

  allowFirstArgument({ name }: Entry, argument: string): void {
    const known = this.firstArguments.get(name) ?? [];
    if (!known.some((each) => each.toLowerCase() === argument.toLowerCase()))
      this.firstArguments.set(name, [...known, argument]);
    this.note(`${name}|${argument.toLowerCase()}`, true);
  }

  /** `first` is the request's first argument, in lower case. */
  allows({ name }: Entry, first: string | undefined): boolean {
    return (
      this.allowed.has(name) || !!this.firstArguments.get(name)?.some((each) => each.toLowerCase() === first)
    );
  }

  /** As `ACL LIST` would give them if it kept them as they came. */
  get history(): string[] {
    return [this.fromAll ? '+@all' : '-@all', ...this.rules];
  }

  /** The place in `history` of the last rule that speaks of this request. */
  decidingRule(entry: Entry, first: string | undefined): number {
    const names = [entry, entry.parent].flatMap((each) => (each ? [each.name, ...each.categories] : []));
    names.push(`${entry.name}|${first}`);
    return 1 + this.rules.findLastIndex((rule) => names.includes(rule.slice(1)));
  }

  private change({ name, subcommands }: Entry, allow: boolean): void {
    this.all &&= allow;
    this.firstArguments.delete(name);
    for (const each of [name, ...subcommands.map((sub) => sub.name)]) {
      if (allow) this.allowed.add(each);
      else this.allowed.delete(each);
    }
  }

  private note(name: string, allow: boolean): void {
    this.rules = this.rules.filter((rule) => rule.slice(1) !== name && !rule.startsWith(`${name}|`, 1));
    this.rules.push((allow ? '+' : '-') + name);
  }
}
