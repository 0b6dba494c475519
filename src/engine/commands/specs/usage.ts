/**
 * The notation in which the tables give a command's arguments. Both the hint and the tree that
 * `COMMAND DOCS` sends come from it.
 *
 *     NX          a keyword            [a]    optional         a|b    one of these
 *     count:int   a value, with type   (a b)  a group          a...   repeated
 *
 * A keyword before a value introduces it: `WEIGHTS weight...` repeats the value, `(GET pattern)...` both.
 */

const VALUE_TYPES = {
  int: 'integer',
  double: 'double',
  key: 'key',
  pattern: 'pattern',
  time: 'unix-time',
} as const;

type ValueType = keyof typeof VALUE_TYPES;

export interface Argument {
  readonly name: string;
  readonly type: (typeof VALUE_TYPES)[ValueType] | 'string' | 'pure-token' | 'oneof' | 'block';
  readonly token?: string;
  readonly optional?: boolean;
  readonly multiple?: boolean;
  /** The token is repeated with each value. */
  readonly multipleToken?: boolean;
  readonly children?: readonly Argument[];
}

export function parseUsage(usage: string): readonly Argument[] {
  const whole = readChoice(usage.match(/\.\.\.|[[\]()|]|[^\s[\]()|.]+/g) ?? []);
  return whole.type === 'block' && isBare(whole) ? whole.children! : [whole];
}

function readChoice(words: string[]): Argument {
  const choices = [readSequence(words)];
  // This also consumes the bracket that ends the group.
  while (words.shift() === '|') choices.push(readSequence(words));
  return combine('oneof', choices);
}

function readSequence(words: string[]): Argument {
  const items: Argument[] = [];
  while (words.length > 0 && !'|])'.includes(words[0]!)) {
    const item = readItem(words);
    const last = items.at(-1);
    if (last?.type === 'pure-token' && !last.optional && item.token === undefined && !item.optional) {
      items[items.length - 1] = { ...item, token: last.token };
    } else items.push(item);
  }
  return combine('block', items);
}

function readItem(words: string[]): Argument {
  const word = words.shift()!;
  let item = word === '[' || word === '(' ? readChoice(words) : readWord(word);
  if (word === '[') item = { ...(item.optional ? wrap('block', [item]) : item), optional: true };
  if (words[0] !== '...') return item;
  words.shift();
  return { ...item, multiple: true, multipleToken: item.token !== undefined };
}

function readWord(word: string): Argument {
  if (!/[a-z]/.test(word) && !word.includes(':')) {
    return { name: word.toLowerCase(), type: 'pure-token', token: word === '""' ? '' : word };
  }
  const colon = word.lastIndexOf(':');
  const suffix = word.slice(colon + 1);
  if (colon > 0 && suffix in VALUE_TYPES) {
    return { name: word.slice(0, colon), type: VALUE_TYPES[suffix as ValueType] };
  }
  if (suffix === 'string' && colon > 0) return { name: word.slice(0, colon), type: 'string' };
  return { name: word, type: word === 'key' || word === 'pattern' ? word : 'string' };
}

function combine(type: 'oneof' | 'block', children: Argument[]): Argument {
  return children.length === 1 ? children[0]! : wrap(type, children);
}

function wrap(type: 'oneof' | 'block', children: Argument[]): Argument {
  return { name: children.map((child) => child.name).join('_'), type, children };
}

function isBare(argument: Argument): boolean {
  return argument.token === undefined && !argument.optional && !argument.multiple;
}

/** The hint that redis-cli 7.0 draws for these arguments. */
export function formatHint(list: readonly Argument[], separator = ' '): string {
  return list.map(formatArgument).join(separator);
}

function formatArgument({ name, type, token, children, ...flags }: Argument): string {
  const prefix = token === undefined ? '' : `${token} `;
  let value = children ? formatHint(children, type === 'oneof' ? '|' : ' ') : name;
  if (type === 'pure-token') value = token || '""';
  let text = type === 'pure-token' ? value : prefix + value;
  if (flags.multiple) text += ` [${flags.multipleToken ? prefix : ''}${value} ...]`;
  return flags.optional ? `[${text}]` : text;
}
