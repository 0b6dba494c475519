/**
 * Follows a command's documented syntax over the words typed so far. Tidying asks it where a command could
 * end, and completion what could come next. It never decides whether a command is valid: the server does.
 */
import { COMMAND_SPECS, type CommandSpec } from '../../engine/commands/specs';
import { acceptsCount } from '../../engine/commands/specs/keys';
import type { Argument } from '../../engine/commands/specs/usage';

export const GROUPS = [...new Set([...COMMAND_SPECS.values()].map(({ group }) => `@${group}`))].sort();

export interface Found {
  spec: CommandSpec;
  /** How many words its name takes. */
  length: 1 | 2;
}

/** By lower-case name. A Sentinel and each version of Redis have their own. */
export type Specs = ReadonlyMap<string, CommandSpec>;

export function findCommand(words: readonly string[], specs: Specs = COMMAND_SPECS): Found | null {
  const spec = specs.get(words[0]?.toLowerCase() ?? '');
  const sub = spec?.subcommands?.get(words[1]?.toLowerCase() ?? '');
  return sub ? { spec: sub, length: 2 } : spec ? { spec, length: 1 } : null;
}

/** `OBJECT ENCODING`, for the spec named `object|encoding`. */
export function titleOf(spec: CommandSpec): string {
  return spec.name.replace('|', ' ').toUpperCase();
}

export interface Reading {
  /** Whether the first `count` words make a whole command. */
  endsAt(count: number): boolean;
  /** How many words the syntax can account for. */
  reach: number;
  /** What could follow the last word. */
  next: { keywords: Set<string>; key: boolean };
}

/** Loose enough for `(1.5` and `-inf`. */
const NUMBER = /^\(?[-+]?(?:\.?\d|inf)/i;

/** The places that the words could have been read up to. A syntax is ambiguous, so there may be several. */
type Places = Set<number>;

export function readCommand({ spec, length }: Found, words: readonly string[]): Reading {
  const next = { keywords: new Set<string>(), key: false };
  if (spec.arguments.length === 0 || spec.subcommands) {
    const reach = spec.arity > 0 ? Math.min(spec.arity, words.length) : words.length;
    return { endsAt: (count) => acceptsCount(spec, count), reach, next };
  }
  let reach: number = length;

  function take(from: Places, accepts: (word: string) => boolean, expect: () => void): Places {
    const to: Places = new Set();
    for (const at of from) {
      if (at === words.length) expect();
      else if (accepts(words[at]!)) {
        to.add(at + 1);
        reach = Math.max(reach, at + 1);
      }
    }
    return to;
  }

  function keyword({ token }: Argument, from: Places): Places {
    if (token === undefined) return from;
    return take(
      from,
      (word) => word.toUpperCase() === token,
      () => next.keywords.add(token),
    );
  }

  function value({ type, children = [] }: Argument, from: Places): Places {
    if (type === 'pure-token') return from;
    if (type === 'block') return sequence(children, from);
    if (type === 'oneof') return anyOf(children, from);
    const numeric = type === 'integer' || type === 'double' || type === 'unix-time';
    return take(
      from,
      (word) => !numeric || NUMBER.test(word),
      () => (next.key ||= type === 'key'),
    );
  }

  function argument(item: Argument, from: Places): Places {
    let to = value(item, keyword(item, from));
    if (item.multiple) to = again(to, (at) => value(item, item.multipleToken ? keyword(item, at) : at));
    return item.optional ? new Set([...from, ...to]) : to;
  }

  function anyOf(items: readonly Argument[], from: Places): Places {
    return new Set(items.flatMap((item) => [...argument(item, from)]));
  }

  function sequence(items: readonly Argument[], from: Places): Places {
    for (let at = 0; at < items.length;) {
      // Redis takes neighbouring options in any order.
      const options: Argument[] = [];
      while (items[at]?.optional && startsWithKeyword(items[at]!)) options.push(items[at++]!);
      from =
        options.length > 0 ? again(from, (places) => anyOf(options, places)) : argument(items[at++]!, from);
    }
    return from;
  }

  const ends = sequence(spec.arguments, new Set([length]));
  return { endsAt: (count) => ends.has(count) && acceptsCount(spec, count), reach, next };
}

/** Every place that any number of further steps leads to. */
function again(from: Places, step: (from: Places) => Places): Places {
  const all = new Set(from);
  for (let fresh = from; fresh.size > 0;) {
    fresh = new Set([...step(fresh)].filter((at) => !all.has(at)));
    for (const at of fresh) all.add(at);
  }
  return all;
}

function startsWithKeyword({ token, type, children = [] }: Argument): boolean {
  if (token !== undefined) return true;
  return type === 'oneof'
    ? children.every(startsWithKeyword)
    : type === 'block' && startsWithKeyword(children[0]!);
}
