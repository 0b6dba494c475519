/** Replies as `redis-cli` prints them. Lines come one at a time, so a huge reply costs only what is shown. */
import { type Bytes, bytes, foldCase } from '../../engine/data/bytes';
import { quote, show } from '../../engine/data/display';
import type { Reply } from '../../engine/protocol/reply';

/** Their replies are text for people, which `redis-cli` prints without quotes. */
const RAW = new Set([
  'info',
  'lolwut',
  'debug htstats',
  'debug htstats-key',
  'debug client-eviction',
  'memory malloc-stats',
  'memory doctor',
  'cluster nodes',
  'cluster info',
  'client list',
  'client info',
  'latency graph',
  'latency doctor',
]);

export function printsRaw(args: readonly Bytes[]): boolean {
  const [name = '', sub = ''] = args.slice(0, 2).map((arg) => (arg.length < 20 ? foldCase(arg) : ''));
  return RAW.has(name) || RAW.has(`${name} ${sub}`);
}

/** As on a terminal. Only the first `maxBytes` of a string are looked at. */
export function* terminalLines(reply: Reply, maxBytes = Infinity): Generator<string> {
  switch (reply.type) {
    case 'status':
      return yield* textLines(reply.text);
    case 'error':
      return yield `(error) ${show(reply.text)}`;
    case 'integer':
      return yield `(integer) ${reply.value}`;
    case 'nil':
      return yield '(nil)';
    case 'bulk':
      return yield quote(bytes(reply.text.slice(0, maxBytes)));
    case 'double':
      return yield `(double) ${reply.text}`;
    case 'bignumber':
      return yield `(big number) ${reply.text}`;
    case 'boolean':
      return yield reply.value ? '(true)' : '(false)';
    case 'verbatim':
      return yield* textLines(reply.text);
    default:
      return yield* aggregateLines(reply, maxBytes);
  }
}

type Aggregate = Extract<Reply, { items: unknown }>;

const AGGREGATES: Record<Aggregate['type'], { name: string; sign: string }> = {
  array: { name: 'array', sign: ')' },
  push: { name: 'push', sign: ')' },
  set: { name: 'set', sign: '~' },
  map: { name: 'hash', sign: '#' },
};

function isMultiline(reply: Reply): boolean {
  if (!('items' in reply)) return false;
  const first = reply.type === 'map' ? 1 : 0;
  return reply.items.length > first + 1 || (reply.items.length > 0 && isMultiline(reply.items[first]!));
}

function* pairLines(key: Reply, value: Reply, maxBytes: number): Generator<string> {
  const lines = [...terminalLines(key, maxBytes)];
  let lead = `${lines.pop()} => `;
  yield* lines;
  if (isMultiline(value)) {
    yield lead;
    lead = '';
  }
  for (const line of terminalLines(value, maxBytes)) {
    yield lead + line;
    lead = '';
  }
}

function* aggregateLines({ type, items }: Aggregate, maxBytes: number): Generator<string> {
  const { name, sign } = AGGREGATES[type];
  if (items.length === 0) return yield `(empty ${name})`;
  const count = type === 'map' ? items.length / 2 : items.length;
  const width = String(count).length;
  for (let index = 0; index < count; index++) {
    let margin = `${String(index + 1).padStart(width)}${sign} `;
    const lines =
      type === 'map'
        ? pairLines(items[2 * index]!, items[2 * index + 1]!, maxBytes)
        : terminalLines(items[index]!, maxBytes);
    for (const line of lines) {
      yield margin + line;
      margin = ' '.repeat(width + 2);
    }
  }
}

/** As into a pipe: no quotes, types or numbering. */
export function* rawLines(reply: Reply): Generator<string> {
  if ('items' in reply) for (const item of reply.items) yield* rawLines(item);
  else if (reply.type === 'integer') yield String(reply.value);
  else if (reply.type === 'boolean') yield* terminalLines(reply);
  else if (reply.type === 'nil') yield '';
  else yield* textLines(reply.text);
}

function* textLines(text: Bytes): Generator<string> {
  for (const line of text.replace(/\r?\n$/, '').split(/\r?\n/)) yield show(bytes(line));
}
