import type { KeySpec } from './key-spec';
import { type Argument, formatHint, parseUsage } from './usage';

export interface CommandSpec {
  /** In lower case; `object|encoding` for a subcommand. */
  readonly name: string;
  readonly group: string;
  /** How many arguments, counting the name. A negative arity means at least that many. */
  readonly arity: number;
  readonly flags: readonly string[];
  /** The argument hint, as redis-cli shows it. */
  readonly syntax: string;
  readonly summary: string;
  readonly since: string;
  /** ACL categories, each with its `@`. */
  readonly categories: readonly string[];
  readonly tips: readonly string[];
  readonly keySpecs: readonly KeySpec[];
  readonly arguments: readonly Argument[];
  /** By bare name, in lower case. */
  readonly subcommands?: ReadonlyMap<string, CommandSpec>;
}

/** A command as the tables give it. Lists of words are separated by spaces. */
interface Row {
  readonly name: string;
  /** In the notation of `usage.ts`. */
  readonly usage?: string;
  readonly summary: string;
  readonly since: string;
  readonly arity: number;
  readonly flags?: string;
  /** Replaces the group's ACL categories. Those that follow from the flags are added to either. */
  readonly acl?: string;
  readonly tips?: string;
  readonly keys?: readonly KeySpec[];
  readonly subcommands?: readonly Row[];
}

/** In the order that `COMMAND INFO` lists them. */
export const CATEGORIES = words(
  '@keyspace @read @write @set @sortedset @list @hash @string @bitmap @hyperloglog @geo @stream @pubsub ' +
    '@admin @fast @slow @blocking @dangerous @connection @transaction @scripting',
);

function words(text = ''): string[] {
  return text === '' ? [] : text.split(' ');
}

function categoriesOf(flags: readonly string[], acl: string): string[] {
  const found = [...words(acl), ...flags.map((flag) => `@${flag}`)];
  if (flags.includes('readonly') && !found.includes('@scripting')) found.push('@read');
  if (flags.includes('admin')) found.push('@dangerous');
  if (!flags.includes('fast')) found.push('@slow');
  return CATEGORIES.filter((category) => found.includes(category));
}

export function defineGroup(group: string, acl: string, rows: readonly Row[]): CommandSpec[] {
  const define = (row: Row, name: string): CommandSpec => {
    const flags = words(row.flags);
    const list = parseUsage(row.usage ?? '');
    return {
      name,
      group,
      arity: row.arity,
      flags,
      syntax: formatHint(list),
      summary: row.summary,
      since: row.since,
      categories: categoriesOf(flags, row.acl ?? acl),
      tips: words(row.tips),
      keySpecs: row.keys ?? [],
      arguments: list,
      subcommands:
        row.subcommands &&
        new Map(row.subcommands.map((sub) => [sub.name, define(sub, `${name}|${sub.name}`)])),
    };
  };
  return rows.map((row) => define(row, row.name));
}

/** The `HELP` that every command with subcommands has. */
export function help(since: string, acl?: string): Row {
  return { name: 'help', summary: 'List these subcommands.', since, arity: 2, flags: 'loading stale', acl };
}
