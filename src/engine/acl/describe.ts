/** A user as rules again, for `ACL LIST`, `ACL GETUSER` and the files. */
import { CATEGORIES } from '../commands/specs/define';
import { bytes, encodeUtf8 } from '../data/bytes';
import { quote } from '../data/display';
import { CommandSet } from './command-set';
import type { Dialect } from './dialect';
import { READ, type Selector, type User, WRITE } from './user';

const LEADS = { [READ]: '%R~', [WRITE]: '%W~', [READ | WRITE]: '~' };

export function flagsOf({ enabled, nopass, sanitizes }: User): string[] {
  const payload = sanitizes === null ? [] : [`${sanitizes ? '' : 'skip-'}sanitize-payload`];
  return [enabled ? 'on' : 'off', ...(nopass ? ['nopass'] : []), ...payload];
}

export function keyRules({ keys }: Selector): string[] {
  return keys ? Array.from(keys, ([pattern, permissions]) => LEADS[permissions] + pattern) : ['~*'];
}

export function channelRules({ channels }: Selector): string[] {
  return channels ? Array.from(channels, (pattern) => `&${pattern}`) : ['&*'];
}

/** Of the categories that `left` mostly agrees with, the one with the fewest exceptions, and then the largest. */
function bestCategory(left: CommandSet, among: ReadonlySet<string>, adds: boolean): string | undefined {
  const fits = Array.from(among, (category) => {
    const entries = left.catalogue.inCategory(category);
    const same = entries.filter(({ name }) => left.allowed.has(name) === adds).length;
    return { category, same, others: entries.length - same };
  });
  return fits
    .filter(({ same, others }) => same > others)
    .sort((a, b) => a.others - b.others || b.same - a.same)[0]?.category;
}

/** Whole categories while they help, and then single commands to put the rest right. */
function workOutRules(commands: CommandSet): string[] {
  const { allowed, catalogue, firstArguments, fromAll } = commands;
  const adds = !fromAll;
  const said = new CommandSet(catalogue).reset(fromAll);
  const left = commands.copy();
  const unused = new Set(CATEGORIES);
  for (let category; (category = bestCategory(left, unused, adds)); unused.delete(category)) {
    said.setCategory(category, adds);
    left.setCategory(category, !adds);
  }
  const rules = said.history;
  for (const [name, entry] of catalogue.entries) {
    const allow = allowed.has(name);
    if (allow !== said.allowed.has(name)) {
      rules.push((allow ? '+' : '-') + name);
      said.setCommand(entry, allow);
    }
    if (!allow) for (const first of firstArguments.get(name) ?? []) rules.push(`+${name}|${first}`);
  }
  return rules;
}

export function commandRules({ commands }: Selector, { recallsRules }: Dialect): string[] {
  return recallsRules ? commands.history : workOutRules(commands);
}

export function userLine(user: User, dialect: Dialect): string {
  const selectors = user.selectors.map((selector, index) => {
    const reset = selector.channels ? ['resetchannels'] : [];
    const rules = [keyRules(selector), reset, channelRules(selector), commandRules(selector, dialect)].flat();
    return index === 0 ? rules.join(' ') : `(${rules.join(' ')})`;
  });
  const hashes = Array.from(user.hashes, (hash) => `#${hash}`);
  return ['user', user.name, ...flagsOf(user), ...hashes, ...selectors].join(' ');
}

/** Redis writes a name or a pattern bare in a config, and then cannot read one that holds a quote. */
export function configLine(user: User, dialect: Dialect): string {
  return userLine(user, dialect).replace(/[^ ]+/g, (word) =>
    /["']/.test(word) ? encodeUtf8(quote(bytes(word))) : word,
  );
}
