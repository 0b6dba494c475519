/** What a script declares about itself in its first line, such as `#!lua flags=no-writes`. */
import { error } from '../commands/arguments';
import { type Bytes, bytes, foldCase } from '../data/bytes';
import { ReplyError } from '../protocol/error';
import { splitArguments } from '../protocol/split';

export const FLAGS = [
  'no-writes',
  'allow-oom',
  'allow-stale',
  'no-cluster',
  'allow-cross-slot-keys',
] as const;
export type Flag = (typeof FLAGS)[number];

export function isFlag(word: string): word is Flag {
  return FLAGS.some((flag) => flag === word);
}

/** The code keeps the line break, so that its lines keep their numbers. */
function splitShebang(source: Bytes): { words: Bytes[] | null; code: string } | null {
  const end = source.indexOf('\n');
  return end < 0 ? null : { words: splitArguments(bytes(source.slice(0, end))), code: source.slice(end) };
}

/** A script with no shebang has no flags, not even an empty list: it runs by the rules from before Redis 7. */
export function parseScript(source: Bytes): { flags: Flag[] | null; code: string } {
  if (!source.startsWith('#!')) return { flags: null, code: source };
  const shebang = splitShebang(source);
  if (!shebang) throw error('Invalid script shebang');
  if (!shebang.words) throw error('Invalid engine in script shebang');
  const [engine, ...options] = shebang.words;
  if (engine !== '#!lua') throw error(`Unexpected engine in script shebang: ${engine}`);
  const flags = options.flatMap((option) => {
    if (!option.startsWith('flags=')) throw error(`Unknown lua shebang option: ${option}`);
    return (option === 'flags=' ? [] : option.slice('flags='.length).split(',')).map((word) => {
      if (!isFlag(word)) throw error(`Unexpected flag in script shebang: ${word}`);
      return word;
    });
  });
  return { flags, code: shebang.code };
}

/** Null for a shebang that is missing or faulty. The fault is reported when the script is run. */
export function shebangFlags(source: Bytes): Flag[] | null {
  try {
    return parseScript(source).flags;
  } catch (thrown) {
    if (thrown instanceof ReplyError) return null;
    throw thrown;
  }
}

export function parseLibrary(source: Bytes): { engine: Bytes; name: Bytes; code: string } {
  if (!source.startsWith('#!')) throw error('Missing library metadata');
  const shebang = splitShebang(source);
  if (!shebang?.words) throw error('Invalid library metadata');
  const [engine, ...options] = shebang.words;
  let name: Bytes | undefined;
  for (const option of options) {
    if (!foldCase(option).startsWith('name=')) throw error(`Invalid metadata value given: ${option}`);
    if (name !== undefined) throw error('Invalid metadata value, name argument was given multiple times');
    name = bytes(option.slice('name='.length));
  }
  if (name === undefined) throw error('Library name was not given');
  return { engine: bytes(engine!.slice(2)), name, code: shebang.code };
}
