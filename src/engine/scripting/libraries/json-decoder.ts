/** JSON to Lua values, with cjson's leniencies and its messages. */
import { bytes, encodeUtf8 } from '../../data/bytes';
import { parseRangeDouble } from '../../data/double';
import { LUA_COST } from '../lua/meter';
import type { Thread } from '../lua/thread';

/** `name` is what a message calls it. A token with a `value` is a whole value, and null is `cjson.null`. */
interface Token {
  name: string;
  at: number;
  value?: string | number | boolean | null;
}

// prettier-ignore
const PUNCTUATION: Partial<Record<string, string>> = {
  '{': 'T_OBJ_BEGIN', '}': 'T_OBJ_END', '[': 'T_ARR_BEGIN', ']': 'T_ARR_END',
  ':': 'T_COLON', ',': 'T_COMMA', '\0': 'T_END', '': 'T_END',
};

const SPACE = /[ \t\n\r]*/y;
const LITERAL = /true|false|null/y;
const NUMBER =
  /[+-]?(?:0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p[+-]?\d+)?|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf(?:inity)?|nan)/iy;
/** Numbers that C reads and JSON forbids. */
const INVALID_NUMBER = /\+|-?(?:0[x\d]|inf|nan)/iy;
const UNESCAPED = /[^"\\\0]*/y;
const ESCAPE =
  /\\["\\/btnfr]|\\u(?:[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}|(?![dD][89a-fA-F])[\da-fA-F]{4})/y;

export class JsonDecoder {
  private at = 0;

  constructor(
    private readonly thread: Thread,
    private readonly text: string,
    private readonly maxDepth: number,
    private readonly allowInvalidNumbers: boolean,
  ) {}

  /** Pushes the value. */
  decode(): void {
    if (this.text.length >= 2 && this.text.slice(0, 2).includes('\0'))
      throw this.thread.error('JSON parser does not support UTF-16 or UTF-32');
    this.value(this.next(), 0);
    this.expect(this.next(), 'T_END', 'the end');
  }

  private expect({ name, at }: Token, wanted: string, description: string): void {
    if (name !== wanted)
      throw this.thread.error(`Expected ${description} but found ${name} at character ${at + 1}`);
  }

  private value(token: Token, depth: number): void {
    const { thread } = this;
    thread.meter.spend(2 * LUA_COST.value);
    thread.meter.requireRoom(0);
    if (token.value === null) return thread.pushNull();
    if (token.value !== undefined) return thread.push(token.value);
    const isObject = token.name === 'T_OBJ_BEGIN';
    if (!isObject) this.expect(token, 'T_ARR_BEGIN', 'value');
    if (++depth > this.maxDepth || !thread.reserve(3))
      throw thread.error(`Found too many nested data structures (${depth}) at character ${this.at}`);

    thread.push({});
    const closer = isObject ? 'T_OBJ_END' : 'T_ARR_END';
    token = this.next();
    if (token.name === closer) return;
    for (let position = 1; ; position++, token = this.next()) {
      if (isObject) {
        this.expect(token, 'T_STRING', 'object key string');
        thread.push(token.value!);
        this.expect(this.next(), 'T_COLON', 'colon');
        token = this.next();
      } else thread.push(position);
      this.value(token, depth);
      thread.setPair(-3);
      token = this.next();
      if (token.name === closer) return;
      this.expect(token, 'T_COMMA', `comma or ${isObject ? 'object' : 'array'} end`);
    }
  }

  private peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)?.[0];
  }

  private take(pattern: RegExp): string | undefined {
    const found = this.peek(pattern);
    this.at += found?.length ?? 0;
    return found;
  }

  private next(): Token {
    this.take(SPACE);
    const { at } = this;
    const first = this.text.charAt(at);
    const name = PUNCTUATION[first];
    if (name || first === '"') this.at++;
    if (name) return { name, at };
    if (first === '"') return this.string(at);
    const literal = this.take(LITERAL);
    if (literal === 'null') return { name: 'T_NULL', at, value: null };
    if (literal) return { name: 'T_BOOLEAN', at, value: literal === 'true' };

    const invalid = this.peek(INVALID_NUMBER) !== undefined;
    const allowed = !invalid || this.allowInvalidNumbers;
    if (!/[-\d]/.test(first) && !(invalid && allowed)) return { name: 'invalid token', at };
    const digits = allowed && this.take(NUMBER);
    if (!digits) return { name: 'invalid number', at };
    return { name: 'T_NUMBER', at, value: parseRangeDouble(bytes(digits)) ?? NaN };
  }

  private string(start: number): Token {
    for (let value = ''; ;) {
      value += this.take(UNESCAPED)!;
      const { at, text } = this;
      if (text[at] === '"') {
        this.at++;
        return { name: 'T_STRING', at: start, value };
      }
      if (text[at] !== '\\') return { name: 'unexpected end of string', at };
      const escape = this.take(ESCAPE);
      if (!escape) return { name: `invalid ${text[at + 1] === 'u' ? 'unicode ' : ''}escape code`, at };
      this.thread.meter.spend(LUA_COST.value);
      value += encodeUtf8(JSON.parse(`"${escape}"`) as string);
    }
  }
}
