/** Passwords are known by where they stand, so finding them needs neither a server nor the files that set them. */
import { SETTING_NAMES } from '../console/settings';

/** The words from `from` to `to`, joined by spaces, are a password after their first `skip` bytes. */
export interface Spot {
  from: number;
  to: number;
  skip: number;
  /** It stands where a user's name does. If no user has that name, it may be half of a password that lacked its quotes. */
  asUser?: boolean;
}

/** Each takes words in lower case. */
type Finder = (words: readonly string[]) => Spot[];

const SETTING = /^(requirepass|masterauth|primaryauth|tls-(client-)?key-file-pass|auth-pass|sentinel-pass)$/;
/** An ACL's `>password` and `<password`, and the hashes after `#` and `!`. */
const RULE = /^[<>#!]./s;
const CLI_FLAG = /^(-a|--pass|--cluster-from-pass)$/;
/** All that comes before the password, in a word that has one within it. */
const WITHIN_WORD = /^(rediscli_auth=|--(requirepass|masterauth|primaryauth|pass)=|rediss?:\/\/(?=.*@))/;

function each(words: readonly string[], from: number, until = words.length): Spot[] {
  return words.slice(from, until).map((_, index) => ({ from: from + index, to: from + index, skip: 0 }));
}

function nextWhere(words: readonly string[], from: number, test: (word: string) => boolean): number {
  let at = from;
  while (at < words.length && !test(words[at]!)) at++;
  return at;
}

function login(words: readonly string[], from: number, until = words.length): Spot[] {
  return each(words, from, until).map((spot, at, all) => ({ ...spot, asUser: at === 0 && all.length > 1 }));
}

/** `AUTH` and `AUTH2` as options, up to the one named `last`. */
function options(words: readonly string[], from: number, last: string, authHasUser: boolean): Spot[] {
  const spots: Spot[] = [];
  for (let at = from; at < words.length && words[at] !== last; at++) {
    if (words[at] !== 'auth' && words[at] !== 'auth2') continue;
    const hasUser = authHasUser || words[at] === 'auth2';
    spots.push(...(hasUser ? login(words, at + 1, at + 3) : each(words, at + 1, at + 2)));
    at += hasUser ? 2 : 1;
  }
  return spots;
}

/** Names with their values. A value goes on to the next name, in case it lacked its quotes. */
function settings(words: readonly string[], from: number, isName: (word: string) => boolean): Spot[] {
  const spots: Spot[] = [];
  for (let at = from; at < words.length; at++) {
    if (!SETTING.test(words[at]!)) continue;
    const until = nextWhere(words, at + 2, (word) => SETTING.test(word) || isName(word));
    for (const spot of each(words, at + 1, until)) spots.push(spot);
    at = until - 1;
  }
  return spots;
}

const rules: Finder = (words) =>
  words.flatMap((word, at) => (RULE.test(word) ? [{ from: at, to: at, skip: 1 }] : []));

export const inConfigLine: Finder = (words) => {
  const [first = '', second] = words;
  if (SETTING.test(first)) return each(words, 1);
  if (first === 'user') return rules(words);
  if (first !== 'sentinel') return [];
  // The master's name comes first, unless it was forgotten.
  if (second === 'auth-pass') return each(words, words.length > 3 ? 3 : 2);
  return second === 'sentinel-pass' ? each(words, 2) : [];
};

/** A config's line is looked for too: pasted into the console, it is sent as a command. */
export const inCommand: Finder = (words) => {
  const [first, second] = words;
  if (first === 'auth') return login(words, 1);
  if (first === 'hello') return options(words, 1, '', true);
  if (first === 'migrate') return options(words, 4, 'keys', false);
  if (first === 'acl' && second === 'setuser') return rules(words);
  if (first === 'acl' && second === 'dryrun' && words[3] !== undefined && words[4] !== 'dryrun')
    return inCommand(words.slice(3)).map((spot) => ({ ...spot, from: spot.from + 3, to: spot.to + 3 }));
  if (first === 'sentinel' && (second === 'set' || (second === 'config' && words[2] === 'set')))
    return settings(words, 2, () => true);
  // By its second word, since CONFIG is the command that a config is most likely to rename.
  if (second === 'set' && (first === 'config' || SETTING.test(words[2] ?? '')))
    return settings(words, 2, (word) => SETTING_NAMES.has(word));
  return inConfigLine(words);
};

/** For `:restart`, `:add`, `:cluster`, and a line that was meant for a shell. */
export const inFlags: Finder = (words) => {
  const spots: Spot[] = [];
  let hasRules = false;
  for (let at = 0; at < words.length; at++) {
    const word = words[at]!;
    hasRules ||= word === '--user' || word === 'setuser';
    const skip = WITHIN_WORD.exec(word)?.[0].length;
    if (skip !== undefined) spots.push({ from: at, to: at, skip });
    else if (CLI_FLAG.test(word)) spots.push(...each(words, ++at, at + 1));
    else if (word.startsWith('--') && SETTING.test(word.slice(2)) && at + 1 < words.length) {
      const to = nextWhere(words, at + 1, (next) => next.startsWith('--')) - 1;
      if (to > at) spots.push({ from: at + 1, to, skip: 0 });
      at = to;
    } else if (word === 'auth' || SETTING.test(word)) return [...spots, ...each(words, at + 1)];
    else if ((hasRules ? RULE : /^>./s).test(word)) spots.push({ from: at, to: at, skip: 1 });
  }
  return spots;
};

/** The users that a line makes, whether it is a command, has flags, or is of a config. */
export function usersIn(words: readonly string[]): string[] {
  return words.flatMap((word, at) =>
    (at === 0 ? /^user$/i : /^(setuser|--user)$/i).test(word) ? (words[at + 1]?.split(' ', 1) ?? []) : [],
  );
}
