/** The commands that rules can name: all that a server was built with, whatever they have been renamed to. */
import type { CommandSpec } from '../commands/specs';
import type { Dialect } from './dialect';

export interface Entry {
  /** As `get` or `config|set`. */
  readonly name: string;
  /** Each with its `@`. */
  readonly categories: readonly string[];
  readonly parent: Entry | null;
  readonly subcommands: readonly Entry[];
}

export class Catalogue {
  /** By name. A command comes before its subcommands. */
  readonly entries = new Map<string, Entry>();

  constructor(
    specs: readonly CommandSpec[],
    private readonly dialect: Dialect,
  ) {
    for (const spec of specs) this.add(spec, null);
    for (const [name, categories] of Object.entries(dialect.categories)) {
      if (categories === null) this.entries.delete(name);
      else this.entries.set(name, { name, categories: categories.split(' '), parent: null, subcommands: [] });
    }
  }

  /** What a request for this command is judged as. Null if no rule applies to it. */
  entryOf({ name }: CommandSpec): Entry | null {
    return this.entries.get(this.dialect.selectors ? name : name.split('|')[0]!) ?? null;
  }

  inCategory(category: string): Entry[] {
    return [...this.entries.values()].filter(({ categories }) => categories.includes(category));
  }

  private add({ name, categories, subcommands }: CommandSpec, parent: Entry | null): Entry {
    const own: Entry[] = [];
    const entry = { name, categories, parent, subcommands: own };
    this.entries.set(name, entry);
    if (this.dialect.selectors)
      for (const spec of subcommands?.values() ?? []) own.push(this.add(spec, entry));
    return entry;
  }
}
