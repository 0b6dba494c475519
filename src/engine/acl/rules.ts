/** The language of `ACL SETUSER` and of `user` lines. */
import { cString, wordOf } from '../commands/arguments';
import { CATEGORIES } from '../commands/specs/define';
import { type Bytes, bytes, detach, foldCase } from '../data/bytes';
import { splitArguments } from '../protocol/split';
import type { Catalogue } from './catalogue';
import type { CommandSet } from './command-set';
import type { Dialect } from './dialect';
import { hashPassword, isHash } from './hash';
import { READ, Selector, User, WRITE } from './user';

/** Why a rule is refused, in Redis's words. */
type Complaint = string;

export const UNKNOWN_NAME = 'Unknown command or category name in ACL';
const SYNTAX = 'Syntax error';
const BAD_HASH =
  'The password hash must be exactly 64 characters and contain only lowercase hexadecimal characters';

function afterAll(what: 'keys' | 'channels'): Complaint {
  return (
    `Adding a pattern after the * pattern (or the 'all${what}' flag) is not valid and does not have any effect. ` +
    `Try 'reset${what}' to start with an empty list of ${what === 'keys' ? 'patterns' : what}`
  );
}

export function hasSpaces(text: string): boolean {
  return /[ \t-\r]/.test(text) || text.includes('\0');
}

const rest = (rule: Bytes, from = 1): Bytes => detach(bytes(rule.slice(from)));

export class Rules {
  constructor(
    readonly catalogue: Catalogue,
    readonly dialect: Dialect,
    /** `acl-pubsub-default` */
    private readonly allChannels: () => boolean,
    private readonly warn: (message: string) => void = () => {},
  ) {}

  /** The same, for trying things on: it writes nothing to the log. */
  get quiet(): Rules {
    return new Rules(this.catalogue, this.dialect, this.allChannels);
  }

  newUser(name: Bytes): User {
    const user = new User(detach(name), this.newSelector());
    if (this.dialect.sanitizes) user.sanitizes = true;
    return user;
  }

  defaultUser(requirepass = ''): User {
    const user = this.newUser(bytes('default'));
    for (const rule of ['+@all', '~*', '&*', 'on', requirepass === '' ? 'nopass' : `>${requirepass}`])
      this.apply(user, bytes(rule));
    return user;
  }

  /** Joins the words of each selector into one rule. `open` is the word whose parenthesis is never closed. */
  group(words: readonly Bytes[]): { rules: readonly Bytes[]; open: Bytes | null } {
    if (!this.dialect.selectors) return { rules: words, open: null };
    const rules: Bytes[] = [];
    let selector: Bytes[] = [];
    for (const word of words) {
      const closes = word.endsWith(')');
      // Before 7.2, a second opening forgets the first.
      if (word.startsWith('(') && !closes && !(this.dialect.recallsRules && selector.length > 0))
        selector = [word];
      else if (selector.length === 0) rules.push(word);
      else if (selector.push(cString(word)) && closes) rules.push(bytes(selector.splice(0).join(' ')));
    }
    return { rules, open: selector[0] ?? null };
  }

  /** The user that a config's line declares, or what is wrong with it. That never quotes a password. */
  declare(line: Bytes, seen = new Set<string>()): User | string {
    const [name, ...words] = splitArguments(line) ?? [];
    if (name === undefined) return 'wrong number of arguments';
    if (hasSpaces(name)) return 'Spaces not allowed in ACL usernames';
    if (seen.has(name) && this.dialect.selectors)
      return 'Duplicate user found. A user can only be defined once in config files';
    const user = this.newUser(name);
    if (name === 'default' || seen.has(name)) this.apply(user, bytes('reset'));
    const grouped = this.group(words);
    if (grouped.open !== null) return 'Unmatched parenthesis in selector definition';
    for (const rule of grouped.rules) {
      const complaint = this.apply(user, rule);
      if (complaint)
        return /^[-+~%&]/.test(rule) ? `Error in user declaration '${rule}': ${complaint}` : complaint;
    }
    seen.add(name);
    return user;
  }

  apply(user: User, rule: Bytes): Complaint | void {
    const word = wordOf(rule);
    if (rule === '') return;
    if (word === 'on' || word === 'off') user.enabled = word === 'on';
    else if (/^(skip-)?sanitize-payload$/.test(word)) user.sanitizes = !word.startsWith('skip');
    else if (word === 'nopass' || word === 'resetpass') {
      user.nopass = word === 'nopass';
      user.hashes.clear();
    } else if (/^[<>#!]/.test(rule)) return this.setPassword(user, rule);
    else if (word === 'reset') Object.assign(user, this.newUser(user.name), { sanitizes: true });
    else if (this.dialect.selectors && word === 'clearselectors') user.selectors.length = 1;
    else if (this.dialect.selectors && rule.startsWith('(') && rule.endsWith(')')) {
      const selector = this.newSelector();
      for (const inner of splitArguments(cString(bytes(rule.slice(1, -1)))) ?? []) {
        const complaint = this.applyToSelector(selector, inner);
        if (complaint) return complaint;
      }
      user.selectors.push(selector);
    } else return this.applyToSelector(user.selectors[0], rule);
  }

  private newSelector(): Selector {
    return new Selector(this.catalogue, this.allChannels());
  }

  private setPassword(user: User, rule: Bytes): Complaint | void {
    const hash = /^[<>]/.test(rule) ? hashPassword(rest(rule)) : rest(rule);
    if (!isHash(hash)) return BAD_HASH;
    if (/^[>#]/.test(rule)) {
      user.hashes.add(hash);
      user.nopass = false;
    } else if (!user.hashes.delete(hash))
      return 'The password you are trying to remove from the user does not exist';
  }

  private applyToSelector(selector: Selector, rule: Bytes): Complaint | void {
    const word = wordOf(rule);
    if (word === 'allkeys' || word === '~*') selector.keys = null;
    else if (word === 'resetkeys') selector.keys = new Map();
    else if (word === 'allchannels' || word === '&*') selector.channels = null;
    else if (word === 'resetchannels') selector.channels = new Set();
    else if (word === 'allcommands' || word === '+@all') selector.commands.reset(true);
    else if (word === 'nocommands' || word === '-@all') selector.commands.reset(false);
    else if (rule[0] === '~' || (rule[0] === '%' && this.dialect.selectors)) return addKeys(selector, rule);
    else if (rule[0] === '&') {
      if (!selector.channels) return afterAll('channels');
      if (hasSpaces(rule)) return SYNTAX;
      selector.channels.add(rest(rule));
    } else if (/^[+-]/.test(rule))
      return this.setCommands(selector.commands, cString(rest(rule)), rule[0] === '+');
    else return SYNTAX;
  }

  private setCommands(commands: CommandSet, typed: Bytes, allow: boolean): Complaint | void {
    const { selectors } = this.dialect;
    const { entries } = this.catalogue;
    const name = foldCase(typed);
    if (name.startsWith('@'))
      return CATEGORIES.includes(name) ? commands.setCategory(name, allow) : UNKNOWN_NAME;
    const entry = entries.get(name);
    if (entry) return commands.setCommand(entry, allow);

    const bar = selectors ? name.lastIndexOf('|') : name.indexOf('|');
    const command = allow && bar >= 0 && entries.get(name.slice(0, bar));
    if (!command) return UNKNOWN_NAME;
    if (command.parent) return 'Allowing first-arg of a subcommand is not supported';
    if (bar === name.length - 1) return SYNTAX;
    if (command.subcommands.length > 0) return UNKNOWN_NAME;
    if (selectors)
      this.warn(
        'Deprecation warning: Allowing a first arg of an otherwise blocked command is a misuse of ACL and may get ' +
          `disabled in the future (offender: +${typed})`,
      );
    if (selectors || !commands.allowed.has(command.name))
      commands.allowFirstArgument(command, rest(typed, bar + 1));
  }
}

/** Redis 7.0 takes a `%` with neither letter, and then crashes when it lists the user. Here that is refused. */
function addKeys({ keys }: Selector, rule: Bytes): Complaint | void {
  if (!keys) return afterAll('keys');
  const [lead, letters = 'rw'] = /^(?:~|%(rw?|wr?)(?:~|$))/i.exec(rule) ?? [];
  if (lead === undefined || hasSpaces(rule)) return SYNTAX;
  const pattern = rest(rule, lead.length);
  keys.set(
    pattern,
    (keys.get(pattern) ?? 0) | (/r/i.test(letters) ? READ : 0) | (/w/i.test(letters) ? WRITE : 0),
  );
}
