/** Lua values to JSON, byte for byte as cjson writes it. */
import { LUA_COST } from '../lua/meter';
import type { Thread } from '../lua/thread';

interface Options {
  maxDepth: number;
  /** Significant digits. */
  precision: number;
  invalidNumbers: 'refuse' | 'print' | 'null';
  /** An array is too sparse if it is longer than `sparseSafe`, and `sparseRatio` times longer than it is full. */
  sparseAsObject: boolean;
  sparseRatio: number;
  sparseSafe: number;
}

/** Enough to tell a tie from the double nearest to one. */
const EXACT_DIGITS = 60;

function escape(letter: string): string {
  return letter === '/' ? '\\/' : letter === '\x7f' ? '\\u007f' : JSON.stringify(letter).slice(1, -1);
}

/** C's `%g`. */
function formatGeneral(value: number, precision: number): string {
  if (Object.is(value, -0)) return '-0';
  // JavaScript rounds a tie up, where C rounds it to the even digit.
  const tie = new RegExp(`^(-?(?:\\d\\.\\d{${precision - 1}}))50*(e.*)$`).exec(
    value.toExponential(EXACT_DIGITS),
  );
  const evenBelow = tie && /[02468]\.?$/.test(tie[1]!);
  const [mantissa, power] = (evenBelow ? tie[1]! + tie[2]! : value.toExponential(precision - 1)).split('e');
  const exponent = Number(power);
  if (exponent >= -4 && exponent < precision) return `${Number(`${mantissa}e${exponent}`)}`;
  return `${Number(mantissa)}e${exponent < 0 ? '-' : '+'}${`${Math.abs(exponent)}`.padStart(2, '0')}`;
}

export class JsonEncoder {
  constructor(
    private readonly thread: Thread,
    private readonly options: Options,
  ) {}

  /** Of the value on top of the stack. */
  encode(depth: number): string {
    const { thread } = this;
    thread.meter.spend(LUA_COST.value);
    switch (thread.type(-1)) {
      case 'string':
        return this.string(-1);
      case 'number':
        return this.number(-1);
      case 'boolean':
        return `${thread.boolean(-1)}`;
      case 'table':
        return this.table(depth + 1);
      default:
        if (thread.isAbsent(-1) || thread.isNull(-1)) return 'null';
        throw this.refuse(-1, 'type not supported');
    }
  }

  private refuse(index: number, reason: string): symbol {
    return this.thread.error(`Cannot serialise ${this.thread.type(index)}: ${reason}`);
  }

  private string(index: number): string {
    const escaped = this.thread.checkString(index).replace(/["\\/\0-\x1f\x7f]/g, (letter) => {
      this.thread.meter.spend(LUA_COST.call);
      return escape(letter);
    });
    return `"${escaped}"`;
  }

  private number(index: number): string {
    const { invalidNumbers, precision } = this.options;
    const value = this.thread.number(index);
    if (Number.isInteger(value) && value !== 0 && `${value}`.length <= precision && Math.abs(value) < 1e14)
      return `${value}`;
    if (Number.isFinite(value)) return formatGeneral(value, precision);
    if (invalidNumbers === 'refuse') throw this.refuse(index, 'must not be NaN or Inf');
    return invalidNumbers === 'null' ? 'null' : Number.isNaN(value) ? 'nan' : value < 0 ? '-inf' : 'inf';
  }

  private table(depth: number): string {
    const { thread } = this;
    if (depth > this.options.maxDepth || !thread.reserve(3))
      throw thread.error(`Cannot serialise, excessive nesting (${depth})`);
    const length = this.arrayLength();
    let output = '';
    const append = (item: string): void => {
      thread.meter.requireRoom(output.length + item.length);
      output += output === '' ? item : `,${item}`;
    };
    for (let position = 1; position <= length; position++) {
      thread.item(-1, position);
      append(this.encode(depth));
      thread.pop();
    }
    if (length > 0) return `[${output}]`;
    for (const _ of thread.pairs(-1)) {
      if (!thread.isText(-2)) throw this.refuse(-2, 'table key must be a number or string');
      const key = thread.type(-2) === 'number' ? `"${this.number(-2)}"` : this.string(-2);
      append(`${key}:${this.encode(depth)}`);
    }
    return `{${output}}`;
  }

  /** Zero if the table is to be an object. */
  private arrayLength(): number {
    const { thread } = this;
    const { sparseAsObject, sparseRatio, sparseSafe } = this.options;
    let [count, highest] = [0, 0];
    for (const _ of thread.pairs(-1)) {
      const key = thread.type(-2) === 'number' ? thread.number(-2) : 0;
      if (key < 1 || !Number.isInteger(key)) {
        thread.pop(2);
        return 0;
      }
      highest = Math.max(highest, key);
      count++;
    }
    if (sparseRatio === 0 || highest <= count * sparseRatio || highest <= sparseSafe) return highest;
    if (sparseAsObject) return 0;
    throw this.refuse(-1, 'excessively sparse array');
  }
}
