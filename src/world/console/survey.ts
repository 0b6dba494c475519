/** What `redis-cli --bigkeys`, `--memkeys` and `--hotkeys` ask the server, and what they print. */
import { type Bytes, bytes } from '../../engine/data/bytes';
import { twoDecimals } from '../../engine/data/decimal';
import { quote, show } from '../../engine/data/display';
import type { Reply } from '../../engine/protocol/reply';
import type { Request } from '../clients/connection';
import type { Survey } from './action';

/** Each `yield` is one write of requests, and comes back as their replies. */
type Asking<Result> = Generator<Request[], Result, Reply[]>;
type Print = (line: string) => void;

interface Tally {
  /** What it is after, for the heading. */
  quarry: string;
  /** Returns the error that ends the survey, or null. */
  take(keys: Bytes[], percent: string): Asking<string | null>;
  summary(sampled: number): void;
}

const HOT_KEYS = 16;
const MEASURES = {
  string: ['STRLEN', 'bytes'],
  list: ['LLEN', 'items'],
  set: ['SCARD', 'members'],
  hash: ['HLEN', 'fields'],
  zset: ['ZCARD', 'members'],
  stream: ['XLEN', 'entries'],
} as const;

const request = (command: string, ...args: Bytes[]): Request => [...command.split(' ').map(bytes), ...args];
const mean = (sum: number, count: number): string => twoDecimals(count && sum / count);
const percentage = (part: number, all: number): string => `${mean(100 * part, all).padStart(5, '0')}%`;
const numberIn = (reply: Reply | undefined): number => (reply?.type === 'integer' ? Number(reply.value) : 0);
const errorIn = (replies: Reply[]): string | undefined =>
  replies.flatMap((reply) => (reply.type === 'error' ? show(reply.text) : []))[0];

function biggest(inMemory: boolean, print: Print): Tally {
  const types = Object.entries(MEASURES).map(([name, [command, unit]]) => ({
    name,
    command: inMemory ? 'MEMORY USAGE' : command,
    unit: inMemory ? 'bytes' : unit,
    count: 0,
    total: 0,
    record: null as { key: string; size: number } | null,
  }));
  let nameBytes = 0;
  return {
    quarry: 'biggest keys',
    *take(keys, percent) {
      const replies = yield keys.map((key) => request('TYPE', key));
      const error = errorIn(replies);
      if (error) return `TYPE returned an error: ${error}`;
      // A key may have gone since the scan.
      const found = replies.flatMap((reply, index) => {
        const type = types.find(({ name }) => reply.type === 'status' && reply.text === name);
        return type ? { type, key: keys[index]! } : [];
      });
      const sizes = yield found.map(({ type, key }) => request(type.command, key));
      found.forEach(({ type, key }, index) => {
        if (sizes[index]?.type !== 'integer')
          print(`Warning:  ${type.command} on '${show(key)}' failed (may have changed type)`);
        const size = numberIn(sizes[index]);
        type.count++;
        type.total += size;
        nameBytes += key.length;
        if (size <= (type.record?.size ?? 0)) return;
        type.record = { key: quote(key), size };
        print(
          `[${percent}] Biggest ${type.name.padEnd(6)} found so far '${quote(key)}' with ${size} ${type.unit}`,
        );
      });
      return null;
    },
    summary() {
      const sampled = types.reduce((sum, { count }) => sum + count, 0);
      print(`Sampled ${sampled} keys in the keyspace!`);
      print(`Total key length in bytes is ${nameBytes} (avg len ${mean(nameBytes, sampled)})\n`);
      for (const { name, record, unit } of types)
        if (record) print(`Biggest ${name.padStart(6)} found '${record.key}' has ${record.size} ${unit}`);
      print('');
      for (const { name, count, total, unit } of types)
        print(
          `${count} ${name}s with ${total} ${unit} (${percentage(count, sampled)} of keys, avg size ${mean(total, count)})`,
        );
    },
  };
}

function hottest(print: Print): Tally {
  /** Hottest first. */
  const best: { key: string; counter: number }[] = [];
  return {
    quarry: 'hot keys',
    *take(keys, percent) {
      const replies = yield keys.map((key) => request('OBJECT FREQ', key));
      const error = errorIn(replies);
      if (error) return `Error: ${error}`;
      keys.forEach((name, index) => {
        const found = { key: quote(name), counter: numberIn(replies[index]) };
        if (found.counter <= (best[HOT_KEYS - 1]?.counter ?? 0)) return;
        best.splice(best.findLastIndex(({ counter }) => counter >= found.counter) + 1, 0, found);
        best.splice(HOT_KEYS);
        print(`[${percent}] Hot key '${found.key}' found so far with counter ${found.counter}`);
      });
      return null;
    },
    summary(sampled) {
      print(`Sampled ${sampled} keys in the keyspace!`);
      for (const { key, counter } of best) print(`hot key found with counter: ${counter}  keyname: ${key}`);
    },
  };
}

/** Returns the error that ended it, or null. */
export function* survey(of: Survey['of'], print: Print): Asking<string | null> {
  const tally = of === 'hotkeys' ? hottest(print) : biggest(of === 'memkeys', print);
  const size = yield [request('DBSIZE')];
  if (errorIn(size)) return `Couldn't determine DBSIZE: ${errorIn(size)}`;
  print(`\n# Scanning the entire keyspace to find ${tally.quarry} as well as`);
  print('# average sizes per key type.  You can use -i 0.1 to sleep 0.1 sec');
  print('# per 100 SCAN commands (not usually needed).\n');
  let cursor = bytes('0');
  let sampled = 0;
  do {
    const replies = yield [request('SCAN', cursor)];
    const [next, page] = replies[0]?.type === 'array' ? replies[0].items : [];
    if (next?.type !== 'bulk' || page?.type !== 'array') return `SCAN error: ${errorIn(replies) ?? ''}`;
    const keys = page.items.flatMap((item) => (item.type === 'bulk' ? item.text : []));
    const error = yield* tally.take(keys, percentage(sampled, numberIn(size[0])));
    if (error !== null) return error;
    sampled += keys.length;
    cursor = next.text;
  } while (cursor !== '0');
  print('\n-------- summary -------\n');
  tally.summary(sampled);
  return null;
}
