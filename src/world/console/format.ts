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
    case 'array': {
      if (reply.items.length === 0) return yield '(empty array)';
      const width = String(reply.items.length).length;
      for (const [index, item] of reply.items.entries()) {
        let margin = `${String(index + 1).padStart(width)}) `;
        for (const line of terminalLines(item, maxBytes)) {
          yield margin + line;
          margin = ' '.repeat(width + 2);
        }
      }
    }
  }
}

/** As into a pipe: no quotes, types or numbering. */
export function* rawLines(reply: Reply): Generator<string> {
  if (reply.type === 'array') for (const item of reply.items) yield* rawLines(item);
  else if (reply.type === 'integer') yield String(reply.value);
  else if (reply.type === 'nil') yield '';
  else yield* textLines(reply.text);
}

function* textLines(text: Bytes): Generator<string> {
  for (const line of text.replace(/\r?\n$/, '').split(/\r?\n/)) yield show(bytes(line));
}
