/** Lua's patterns. Its own matcher could not pause, and a bad pattern takes exponential time. */
import { LUA_COST, type Pausing, SLICE } from '../lua/meter';
import type { Stack } from '../lua/stack';

type Accepts = (byte: number) => boolean;

type Item =
  | { kind: 'single'; accepts: Accepts; repeat: string }
  | { kind: 'open' | 'close' | 'backReference'; capture: number }
  | { kind: 'balanced'; opener: number; closer: number }
  | { kind: 'frontier'; accepts: Accepts }
  | { kind: 'end' }
  /** Lua complains only when a match gets this far. */
  | { kind: 'malformed'; message: string };

interface Capture {
  kind: 'text' | 'position' | 'unfinished';
  start: number;
  end: number;
}

const MAX_CAPTURES = 32;
/** Moves between two looks at the meter. */
const BATCH = 2000;

const CLASSES = new Map(
  Object.entries({
    a: /[a-z]/i,
    c: /[\0-\x1f\x7f]/,
    d: /\d/,
    l: /[a-z]/,
    p: /[!-/:-@[-`{-~]/,
    s: /[ \t-\r]/,
    u: /[A-Z]/,
    w: /[a-z\d]/i,
    x: /[a-f\d]/i,
    z: /\0/,
  }).flatMap(([letter, members]): [string, Accepts][] => {
    const table = Array.from({ length: 256 }, (_, byte) => members.test(String.fromCharCode(byte)));
    return [
      [letter, (byte) => table[byte]!],
      [letter.toUpperCase(), (byte) => !table[byte]],
    ];
  }),
);

function between(first: string, last = first): Accepts {
  const [low, high] = [first.charCodeAt(0), last.charCodeAt(0)];
  return (byte) => byte >= low && byte <= high;
}

const escaped = (letter: string): Accepts => CLASSES.get(letter) ?? between(letter);

/** `body` is what lies between the brackets. */
function setOf(body: string): Accepts {
  const negated = body.startsWith('^');
  const members: Accepts[] = [];
  for (let at = Number(negated); at < body.length; at++) {
    if (body[at] === '%') members.push(escaped(body[++at] ?? ']'));
    else if (body[at + 1] === '-' && at + 2 < body.length) members.push(between(body[at]!, body[(at += 2)]));
    else members.push(between(body[at]!));
  }
  const known: boolean[] = [];
  return (byte) => (known[byte] ??= members.some((accepts) => accepts(byte)) !== negated);
}

/** Reads one character class, and says where it ends. A string is a complaint. */
function classAt(pattern: string, start: number): [Accepts, number] | string {
  const first = pattern[start]!;
  if (first === '%')
    return start + 1 < pattern.length
      ? [escaped(pattern[start + 1]!), start + 2]
      : "malformed pattern (ends with '%')";
  if (first !== '[') return [first === '.' ? () => true : between(first), start + 1];
  let at = start + (pattern[start + 1] === '^' ? 2 : 1);
  do {
    if (at >= pattern.length) return "malformed pattern (missing ']')";
    at += pattern[at] === '%' ? 2 : 1;
  } while (pattern[at] !== ']');
  return [setOf(pattern.slice(start + 1, at)), at + 1];
}

export class Pattern {
  /** Of the last match. */
  start = 0;
  end = 0;
  readonly captures: Capture[] = [];
  private readonly items: Item[] = [];
  /** How many bytes the last `%b` or back reference looked at. */
  private scanned = 0;

  /** A `plain` pattern has no special characters. An `anchored` one matches only where the search starts. */
  constructor(
    source: string,
    readonly anchored: boolean,
    plain = false,
  ) {
    if (plain)
      for (const letter of source) this.items.push({ kind: 'single', accepts: between(letter), repeat: '' });
    const message = plain ? null : this.parse(source);
    if (message) this.items.push({ kind: 'malformed', message });
  }

  /** Looks for the first match from `from` on. Nothing may allocate in Lua while it has `text`. */
  *search(stack: Stack, text: Uint8Array, from: number): Pausing<boolean> {
    const { items } = this;
    /** The repeats that have other lengths to try: each stands at `at`, and may go as far as `limit`. */
    const choices: { index: number; at: number; limit: number }[] = [];
    let [start, at, index, moves] = [from, from, 0, 0];
    while (index < items.length) {
      if (++moves >= BATCH) {
        stack.meter.charge(moves * LUA_COST.match);
        moves = 0;
        if (stack.meter.due) yield SLICE;
      }
      const item = items[index]!;
      const before = at;
      if (item.kind !== 'single' || item.repeat === '') at = this.step(stack, item, text, at);
      else if (item.repeat === '-') choices.push({ index, at, limit: text.length });
      else {
        const most = item.repeat === '?' ? Math.min(at + 1, text.length) : text.length;
        const least = item.repeat === '+' ? at + 1 : at;
        while (at < most && item.accepts(text[at]!)) at++;
        if (at < least) at = -1;
        else if (at > least) choices.push({ index, at, limit: least });
      }
      const scansOnFailure = item.kind === 'balanced' || item.kind === 'backReference';
      moves += at >= 0 ? at - before : scansOnFailure ? this.scanned : 0;
      index++;

      while (at < 0 && choices.length > 0) {
        const choice = choices.at(-1)!;
        const repeated = items[choice.index] as Item & { kind: 'single' };
        const lazy = repeated.repeat === '-';
        if (choice.at === choice.limit || (lazy && !repeated.accepts(text[choice.at]!))) choices.pop();
        else [at, index] = [(choice.at += lazy ? 1 : -1), choice.index + 1];
      }
      if (at >= 0) continue;
      if (this.anchored || start >= text.length) break;
      [at, index] = [++start, 0];
    }
    stack.meter.charge(moves * LUA_COST.match);
    [this.start, this.end] = [start, at];
    return at >= 0;
  }

  /** Matches an item that offers no choice. Returns where it ends, or -1. */
  private step(stack: Stack, item: Item, text: Uint8Array, at: number): number {
    switch (item.kind) {
      case 'single':
        return at < text.length && item.accepts(text[at]!) ? at + 1 : -1;
      case 'open':
        return (this.captures[item.capture]!.start = at);
      case 'close':
        return (this.captures[item.capture]!.end = at);
      case 'end':
        return at === text.length ? at : -1;
      case 'frontier':
        return !item.accepts(text[at - 1] ?? 0) && item.accepts(text[at] ?? 0) ? at : -1;
      case 'backReference': {
        const { kind, start, end } = this.captures[item.capture]!;
        this.scanned = 0;
        while (start + this.scanned < end && text[start + this.scanned] === text[at + this.scanned])
          this.scanned++;
        return kind === 'text' && start + this.scanned === end ? at + this.scanned : -1;
      }
      case 'balanced':
        this.scanned = 0;
        if (text[at] !== item.opener) return -1;
        for (let depth = 1; at + ++this.scanned < text.length;) {
          const byte = text[at + this.scanned];
          depth += byte === item.closer ? -1 : Number(byte === item.opener);
          if (depth === 0) return at + this.scanned + 1;
        }
        return -1;
      case 'malformed':
        throw stack.error(item.message);
    }
  }

  /** Returns a complaint if it cannot get to the end. */
  private parse(source: string): string | null {
    const { items, captures } = this;
    for (let at = 0; at < source.length;) {
      const [first, second = ''] = [source[at], source[at + 1]];
      if (first === '(') {
        if (captures.length === MAX_CAPTURES) return 'too many captures';
        items.push({ kind: 'open', capture: captures.length });
        captures.push({ kind: second === ')' ? 'position' : 'unfinished', start: 0, end: 0 });
        at += second === ')' ? 2 : 1;
      } else if (first === ')') {
        const capture = captures.findLastIndex(({ kind }) => kind === 'unfinished');
        if (capture < 0) return 'invalid pattern capture';
        captures[capture]!.kind = 'text';
        items.push({ kind: 'close', capture });
        at++;
      } else if (first === '$' && second === '') {
        items.push({ kind: 'end' });
        at++;
      } else if (first === '%' && second === 'b') {
        if (at + 4 > source.length) return 'unbalanced pattern';
        items.push({
          kind: 'balanced',
          opener: source.charCodeAt(at + 2),
          closer: source.charCodeAt(at + 3),
        });
        at += 4;
      } else if (first === '%' && /\d/.test(second)) {
        const capture = Number(second) - 1;
        if ((captures[capture]?.kind ?? 'unfinished') === 'unfinished') return 'invalid capture index';
        items.push({ kind: 'backReference', capture });
        at += 2;
      } else {
        const frontier = first === '%' && second === 'f';
        if (frontier && source[(at += 2)] !== '[') return "missing '[' after '%f' in pattern";
        const found = classAt(source, at);
        if (typeof found === 'string') return found;
        const [accepts, end] = found;
        const repeat = !frontier && /[?*+-]/.test(source.charAt(end)) ? source[end]! : '';
        items.push(frontier ? { kind: 'frontier', accepts } : { kind: 'single', accepts, repeat });
        at = end + repeat.length;
      }
    }
    return null;
  }
}
