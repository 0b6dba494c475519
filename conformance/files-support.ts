/** Loading files into the engine, and data of every type to make files of. */
import { readFileSync } from 'node:fs';
import { type Bytes, bytes } from '../src/engine/data/bytes';
import {
  type Chunk,
  type Fault,
  FileError,
  type Loaded,
  isRdb,
  loadRdb,
  readAof,
} from '../src/engine/persistence/formats';
import { Crc64 } from '../src/engine/persistence/formats/crc64';
import type { Pause } from '../src/engine/server/call';
import { Client } from '../src/engine/server/client';
import type { Server } from '../src/engine/server/server';
import { Dice } from './differential/generators/dice';

export const MUTATIONS = Number(process.env.FILE_MUTATIONS ?? 300);

export function sample(path: string): Buffer {
  return readFileSync(new URL(`files/${path}`, import.meta.url));
}

export function latin1(text: string): Buffer {
  return Buffer.from(text, 'latin1');
}

export function textOfFile(data: Buffer): Bytes {
  return bytes(data.toString('latin1'));
}

export function joined(chunks: Iterable<Chunk>): Buffer {
  return latin1(Array.from(chunks, ({ data }) => data).join(''));
}

/** Runs a generator to its end, waiting where it says so. */
export async function finish<T>(work: Generator<Pause | number, T, void>): Promise<T> {
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    if (typeof step.value !== 'number') await step.value.until;
  }
}

export function load(server: Server, data: Uint8Array, expired: 'drop' | 'keep' = 'drop'): Promise<Loaded> {
  return finish(loadRdb(server, data, { expired }));
}

/** With a checksum that suits it. */
export function mended(body: string): Buffer {
  return latin1(body + new Crc64().update(latin1(body)).digest);
}

export async function faultOf(work: () => unknown): Promise<Fault | null> {
  try {
    await work();
    return null;
  } catch (thrown) {
    if (thrown instanceof FileError) return thrown.fault;
    throw thrown;
  }
}

/** Changes, adds or drops a byte or two. */
export function mutate(dice: Dice, text: string): string {
  for (let left = dice.between(1, 2); left > 0; left--) {
    const at = dice.between(0, text.length - 1);
    const old = text.charCodeAt(at);
    const byte = String.fromCharCode(
      dice.pick([old + 1, old - 1, old ^ (1 << dice.between(0, 7)), dice.between(0, 255), 0, 0x80, 0xff]) &
        0xff,
    );
    text = text.slice(0, at) + (dice.chance(0.95) ? byte : '') + text.slice(at + (dice.chance(0.95) ? 1 : 0));
  }
  return text;
}

/** Runs one file's commands on a client that has no socket. */
export async function replayAof(server: Server, data: Uint8Array): Promise<void> {
  const client = new Client(0, null, () => Infinity);
  for (const entry of readAof(data, isRdb(data) ? (await load(server, data, 'keep')).end : 0)) {
    if (entry.kind !== 'command') continue;
    const rest = server.dispatcher.run(client, entry.args);
    if (rest) await finish(rest);
    const reply = client.reply.take();
    if (reply.startsWith('-')) throw new Error(`${entry.args[0]}: ${reply}`);
  }
}

export const LIBRARY = "#!lua name=shop\nredis.register_function('price', function() return 42 end)";

/** Commands that make every type in every encoding, in three databases. `most` is the largest collection. */
export function everyType(seed: number, most: number): string[][] {
  const dice = new Dice(seed);
  const integer = (): string =>
    String(BigInt(dice.pick([1, -1])) * 2n ** BigInt(dice.between(0, 62)) + BigInt(dice.between(0, 999)));
  const word = (): string =>
    dice.times(dice.between(0, 12), () => String.fromCharCode(dice.between(0, 255))).join('');
  const long = (): string => word().repeat(dice.between(1, 40));
  const score = (): string => dice.pick([integer(), String(dice.between(-99, 99) / 7), 'inf', '-inf', '1']);
  const commands: string[][] = [];
  for (const [kind, text] of Object.entries({ integer, word, long })) {
    commands.push(['SELECT', String(kind.length)]);
    for (const size of [1, 5, most]) {
      const key = (type: string): string => `${type}:${kind}:${size}`;
      const stream = key('stream');
      commands.push(
        ['SET', key('string'), text()],
        ['RPUSH', key('list'), ...dice.times(size, text)],
        ['SADD', key('set'), ...dice.times(size, text)],
        ['HSET', key('hash'), ...dice.times(2 * size, text)],
        ['ZADD', key('zset'), ...dice.times(size, () => [score(), text()]).flat()],
        ...Array.from({ length: size }, (_, i) => [
          'XADD',
          stream,
          `${i + 1}-7`,
          dice.pick(['a', 'a', 'b']),
          text(),
        ]),
        ['XGROUP', 'CREATE', stream, 'idle', '$'],
        ['XGROUP', 'CREATE', stream, 'busy', '0'],
        ['XGROUP', 'CREATECONSUMER', stream, 'busy', 'bob'],
        ['XDEL', stream, '1-7'],
        ['XREADGROUP', 'GROUP', 'busy', 'ann', 'COUNT', '3', 'STREAMS', stream, '>'],
        ['PEXPIREAT', key(dice.pick(['string', 'list', 'set', 'hash', 'zset', 'stream'])), '4102444800123'],
      );
    }
  }
  return commands;
}
