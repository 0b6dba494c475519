import { type Bytes, foldCase } from '../../data/bytes';
import type { CommandSpec } from './define';
import type { KeySpec } from './key-spec';

export interface FoundKey {
  readonly key: Bytes;
  readonly flags: readonly string[];
}

type Args = readonly Bytes[];

/** The keys among `args`, which start with the command's name. A malformed command has none. */
export function keysOf(spec: CommandSpec, args: Args): Bytes[] {
  if (hasOneKey(spec) && acceptsCount(spec, args.length)) return [args[1]!];
  return findKeys(spec, args).map(({ key }) => key);
}

/** Most commands have one key, straight after their name. */
function hasOneKey({ keySpecs, subcommands }: CommandSpec): boolean {
  if (keySpecs.length !== 1 || subcommands) return false;
  const { begin, find, flags } = keySpecs[0]!;
  const first = begin.type === 'index' && begin.index === 1;
  return first && find.type === 'range' && find.lastkey === 0 && !flags.includes('not_key');
}

export function findKeys(command: CommandSpec, args: Args): FoundKey[] {
  const spec = command.subcommands?.get(wordAt(args, 1)) ?? command;
  if (!acceptsCount(spec, args.length)) return [];
  const parse = PARSERS[spec.name];
  if (parse) return parse(args);
  const found: FoundKey[] = [];
  for (const keySpec of realKeySpecs(spec)) {
    const keys = follow(keySpec, args);
    if (!keys) return [];
    for (const key of keys) found.push({ key, flags: keySpec.flags });
  }
  return found;
}

export function acceptsCount({ arity }: CommandSpec, count: number): boolean {
  return arity > 0 ? count === arity : count >= -arity;
}

/** Shard channels have key specs, so that a cluster can route them, but are no keys. */
export function realKeySpecs(spec: CommandSpec): KeySpec[] {
  return spec.keySpecs.filter(({ flags }) => !flags.includes('not_key'));
}

function wordAt(args: Args, index: number): string {
  const arg = args[index];
  return arg === undefined ? '' : foldCase(arg);
}

/** The keys that one spec points at, or `undefined` if the arguments do not fit it. */
function follow({ begin, find }: KeySpec, args: Args): Bytes[] | undefined {
  if (begin.type === 'unknown' || find.type === 'unknown') return undefined;
  let first: number;
  if (begin.type === 'index') first = begin.index;
  else {
    const keyword = begin.keyword.toLowerCase();
    first = 1 + args.findIndex((arg, at) => at >= begin.startfrom && foldCase(arg) === keyword);
    if (first === 0 || first === args.length) return [];
  }

  let last: number;
  if (find.type === 'keynum') {
    last = first + 1 + (Number(args[first]!.match(/^\d+/)?.[0] ?? 0) - 1) * find.keystep;
    first += find.firstkey;
  } else if (find.lastkey >= 0) last = first + find.lastkey;
  else last = first + Math.floor((args.length - first) / (find.limit || 1)) + find.lastkey;

  if (last < first || last >= args.length) return undefined;
  return args.slice(first, last + 1).filter((_, at) => at % find.keystep === 0);
}

const READ = ['RO', 'access'];
const CHANGE = ['RW', 'access', 'update'];
const OVERWRITE = ['OW', 'update'];

/** Commands whose keys, or whose use of them, depend on options that key specs cannot describe. */
const PARSERS: Partial<Record<string, (args: Args) => FoundKey[]>> = {
  set(args) {
    const readsOld = args.slice(3).some((arg) => foldCase(arg) === 'get');
    return [{ key: args[1]!, flags: readsOld ? CHANGE : OVERWRITE }];
  },

  bitfield(args) {
    let at = 2;
    while (wordAt(args, at) === 'get' || wordAt(args, at) === 'overflow') {
      at += wordAt(args, at) === 'get' ? 3 : 2;
    }
    return [{ key: args[1]!, flags: at === args.length ? READ : CHANGE }];
  },

  sort(args) {
    const found = [{ key: args[1]!, flags: READ }];
    for (let at = 2; at < args.length - 1; at++) {
      const word = wordAt(args, at);
      if (word === 'limit') at += 2;
      else if (word === 'get' || word === 'by') at++;
      else if (word === 'store') found[1] = { key: args[at + 1]!, flags: OVERWRITE };
    }
    return found;
  },

  sort_ro: (args) => [{ key: args[1]!, flags: READ }],

  migrate(args) {
    let keys = [args[3]!];
    for (let at = 6; at < args.length; at++) {
      const word = wordAt(args, at);
      if (word === 'auth') at++;
      else if (word === 'auth2') at += 2;
      else if (word === 'keys') {
        keys = args[3] === '' ? args.slice(at + 1) : [];
        break;
      }
    }
    return keys.map((key) => ({ key, flags: ['RW', 'access', 'delete'] }));
  },
};

/** First key, last key and step: all that clients could learn before key specs, and still sent. */
export function legacyKeyRange(spec: CommandSpec): [first: number, last: number, step: number] {
  let range: [number, number, number] = [0, 0, 0];
  for (const { begin, find } of spec.keySpecs) {
    if (begin.type !== 'index' || find.type !== 'range') continue;
    const last = find.lastkey < 0 ? find.lastkey : begin.index + find.lastkey;
    if (range[0] === 0) range = [begin.index, last, find.keystep];
    else if (begin.index === range[1] + 1) range[1] = last;
  }
  return range;
}
