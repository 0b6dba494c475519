/** `ACLCheckAllUserCommandPerm`: each selector in turn is asked about the command, its keys and its channels. */
import { wordOf } from '../commands/arguments';
import type { CommandSpec } from '../commands/specs';
import { type FoundKey, findKeys } from '../commands/specs/keys';
import type { Bytes } from '../data/bytes';
import { matchGlob } from '../data/glob';
import type { Entry } from './catalogue';
import type { Dialect } from './dialect';
import { READ, type Selector, type User, WRITE } from './user';

/** In the order in which they are asked about. */
export const GATES = ['command', 'key', 'channel'] as const;

export type Gate = (typeof GATES)[number];

/** What a command line asks for. */
export interface Request {
  readonly args: readonly Bytes[];
  readonly entry: Entry;
  /** Logging in and out is allowed to everyone. */
  readonly free: boolean;
  readonly first: string | undefined;
  /** `needs` is `READ`, `WRITE`, both or neither. */
  readonly keys: readonly { key: Bytes; needs: number }[];
  readonly channels: readonly Bytes[];
  /** The channels are patterns, which a rule must spell out letter for letter. */
  readonly literal: boolean;
}

/** Where a selector stops a request. `index` is the key's or the channel's. */
export interface Stop {
  gate: Gate;
  index: number;
}

export interface Denial {
  user: Bytes;
  reason: Gate;
  /** The command's name, the key or the channel. */
  object: string;
}

function channelsOf(name: string, args: readonly Bytes[]): readonly Bytes[] {
  return /^[ps]?subscribe$/.test(name) ? args.slice(1) : /^s?publish$/.test(name) ? args.slice(1, 2) : [];
}

function keysIn(spec: CommandSpec, args: readonly Bytes[], { selectors }: Dialect): FoundKey[] {
  // Key specs came with selectors. They miss a `KEYS` that comes last, and the target of a merge that has no source.
  if (selectors && spec.name === 'migrate' && !args.slice(2, -1).some((arg) => wordOf(arg) === 'keys'))
    return findKeys(spec, args.slice(0, 6));
  return findKeys(spec, !selectors && spec.name === 'pfmerge' ? [...args, ...args.slice(1, 2)] : args);
}

export function requestOf(
  entry: Entry,
  spec: CommandSpec,
  args: readonly Bytes[],
  dialect: Dialect,
): Request {
  const keys = keysIn(spec, args, dialect).map(({ key, flags }) => ({
    key,
    needs:
      (flags.includes('access') ? READ : 0) |
      (flags.some((flag) => flag === 'insert' || flag === 'delete' || flag === 'update') ? WRITE : 0),
  }));
  return {
    args,
    entry,
    free: spec.flags.includes('no_auth'),
    first: args[1] === undefined || args[1].length > 1024 ? undefined : wordOf(args[1]),
    keys,
    channels: channelsOf(spec.name, args),
    literal: spec.name === 'psubscribe',
  };
}

/** The place of the first pattern that gives the key all it needs, or -1. */
export function keyRuleFor({ keys }: Selector, key: Bytes, needs: number): number {
  if (!keys) return 0;
  return [...keys].findIndex(([pattern, given]) => (given & needs) === needs && matchGlob(pattern, key));
}

export function channelRuleFor({ channels }: Selector, channel: Bytes, literal: boolean): number {
  if (!channels) return 0;
  return [...channels].findIndex((pattern) => (literal ? pattern === channel : matchGlob(pattern, channel)));
}

export function stopIn(selector: Selector, request: Request): Stop | null {
  if (!request.free && !selector.commands.allows(request.entry, request.first))
    return { gate: 'command', index: 0 };
  const key = request.keys.findIndex((each) => keyRuleFor(selector, each.key, each.needs) < 0);
  if (key >= 0) return { gate: 'key', index: key };
  const channel = request.channels.findIndex((each) => channelRuleFor(selector, each, request.literal) < 0);
  return channel >= 0 ? { gate: 'channel', index: channel } : null;
}

/** Null if a selector allows it. Otherwise the one that the request got furthest in gives the reason. */
export function furthestStop({ selectors }: User, request: Request): (Stop & { selector: number }) | null {
  let furthest = null;
  for (const [index, selector] of selectors.entries()) {
    const stop = stopIn(selector, request);
    if (!stop) return null;
    if (
      !furthest ||
      (GATES.indexOf(stop.gate) - GATES.indexOf(furthest.gate) || stop.index - furthest.index) > 0
    )
      furthest = { ...stop, selector: index };
  }
  return furthest;
}

export function objectAt({ entry, keys, channels }: Request, { gate, index }: Stop): string {
  return gate === 'command' ? entry.name : gate === 'key' ? keys[index]!.key : channels[index]!;
}

/** `SORT`'s patterns can name any key, so one selector must allow both the command and reading all keys. */
export function readsEveryKey({ selectors }: User, request: Request): boolean {
  return selectors.some(
    (selector) =>
      (!selector.keys || [...selector.keys].some(([pattern, given]) => pattern === '*' && given & READ)) &&
      !stopIn(selector, request),
  );
}
