/** Replies to Lua values, and Lua values to replies. */
import { parseRangeDouble } from '../data/double';
import type { Reply } from '../protocol/reply';
import type { ReplyWriter } from '../protocol/writer';
import { replyDouble } from '../releases/doubles';
import { beyondLimit } from '../server/limits';
import type { Server } from '../server/server';
import { toLong } from './libraries/integers';
import { LUA_COST } from './lua/meter';
import { type Stack, untilNul } from './lua/stack';

/** Marks an error that `INFO errorstats` has counted already. */
export const COUNTED = 'ignore_error_stats_update';

const MAX_DEPTH = 1000;
/** Tables that contain each other make a reply far larger than themselves. */
const MAX_VALUES = 5_000_000;

/** An error as a script sees it. A text with no code gets `ERR`. */
export function errorTable(text: string): { err: string } {
  const [, code = 'ERR', message = ''] = /^(?:-([^ ]*) |-)?([^]*)$/.exec(untilNul(text))!;
  return { err: `${code} ${trimLines(message)}` };
}

export function trimLines(text: string): string {
  let end = text.length;
  while (end > 0 && '\r\n'.includes(text[end - 1]!)) end--;
  return text.slice(0, end).replace(/^[\r\n]+/, '');
}

export function pushReply(stack: Stack, reply: Reply, protocol: 2 | 3): void {
  stack.meter.charge(LUA_COST.value);
  stack.meter.requireRoom(0);
  stack.reserve(6);
  switch (reply.type) {
    case 'integer':
      return stack.push(Number(reply.value));
    case 'bulk':
      return stack.push(reply.text);
    case 'nil':
      return stack.push(protocol === 2 ? false : null);
    case 'boolean':
      return stack.push(reply.value);
    case 'status':
      return stack.push({ ok: reply.text });
    case 'error':
      return stack.push({ ...errorTable(`-${reply.text}`), [COUNTED]: true });
    case 'double':
      return stack.push({ double: parseRangeDouble(reply.text) ?? NaN });
    case 'bignumber':
      return stack.push({ big_number: reply.text });
    case 'verbatim':
      return stack.push({ verbatim_string: { string: reply.text, format: reply.format } });
    case 'array':
    case 'push':
      stack.push({});
      for (const [index, item] of reply.items.entries()) {
        pushReply(stack, item, protocol);
        stack.setItem(-2, index + 1);
      }
      return;
    case 'map':
    case 'set':
      stack.results({}, {});
      for (const [index, item] of reply.items.entries()) {
        pushReply(stack, item, protocol);
        if (reply.type === 'set') stack.push(true);
        if (reply.type === 'set' || index % 2 === 1) stack.setPair(-3);
      }
      return stack.setField(-2, reply.type);
  }
}

/** Whether the error table on top of the stack has been counted. */
export function isCounted(stack: Stack): boolean {
  const counted = stack.field(-1, COUNTED) === 'boolean' && stack.boolean(-1);
  stack.pop();
  return counted;
}

/** Writes what a script returned. */
export class ResultWriter {
  private values = 0;

  constructor(
    private readonly stack: Stack,
    private readonly reply: ReplyWriter,
    /** What the script chose with `redis.setresp`. */
    private readonly protocol: 2 | 3,
    private readonly server: Server,
  ) {}

  /** Pops the value. */
  write(depth = 0): void {
    const { stack, reply } = this;
    const { top } = stack;
    const type = stack.type(-1);
    stack.meter.charge(LUA_COST.value);
    if (++this.values > MAX_VALUES) throw beyondLimit("5 million values in a script's reply");
    if (depth > MAX_DEPTH || !stack.reserve(6)) this.error('ERR reached lua stack limit', false);
    else if (type === 'string') reply.bulk(stack.string(-1));
    else if (type === 'number') reply.integer(toLong(stack.number(-1)));
    else if (type === 'table') this.table(top, depth + 1);
    else if (type === 'boolean' && this.protocol === 3) reply.boolean(stack.boolean(-1));
    else if (type === 'boolean' && stack.boolean(-1)) reply.integer(1);
    else reply.nil();
    stack.top = top - 1;
  }

  private error(text: string, counted: boolean): void {
    this.reply.error(text);
    if (!counted) this.server.stats.countError(text);
  }

  private table(table: number, depth: number): void {
    const { stack, reply } = this;
    /** Leaves the field on top of the table. */
    const has = (name: string, type: string): boolean => {
      stack.top = table;
      return stack.field(table, name) === type;
    };
    const oneLine = (): string => stack.string(-1).replace(/[\r\n]/g, ' ');

    if (has('err', 'string')) {
      const text = trimLines(`-${untilNul(stack.string(-1))}`).slice(1);
      stack.pop();
      return this.error(text, isCounted(stack));
    }
    if (has('ok', 'string')) return reply.status(untilNul(oneLine()));
    if (has('double', 'number')) return reply.decimal(replyDouble(this.server.machine, stack.number(-1)));
    if (has('big_number', 'string')) return reply.bigNumber(oneLine());
    if (
      has('verbatim_string', 'table') &&
      stack.field(-1, 'format') === 'string' &&
      stack.field(-2, 'string') === 'string'
    )
      return reply.verbatim(stack.string(-1), untilNul(stack.string(-2, 3)).padEnd(3));
    for (const kind of ['map', 'set'] as const) {
      if (!has(kind, 'table')) continue;
      reply[kind](Array.from(stack.pairs(-1)).length);
      for (const _ of stack.pairs(-1)) {
        stack.copy(-2);
        this.write(depth);
        if (kind === 'map') this.write(depth);
      }
      return;
    }

    let length = 0;
    for (stack.top = table; stack.item(table, length + 1) !== 'nil'; stack.pop()) length++;
    reply.array(length);
    for (let position = 1; position <= length; position++) {
      stack.item(table, position);
      this.write(depth);
    }
  }
}
