/** All that a script makes a server say: its replies, its notifications, and what it logs. */
import { readFile, readdir } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { once } from 'node:events';
import { bytes, fromArray } from '../../src/engine/data/bytes';
import type { Build } from '../../src/engine/machine/profile';
import { ReplyParser } from '../../src/engine/protocol/reply';
import { TestClient, TestHost } from '../../src/engine/testing';
import type { Command } from '../differential/generators/words';
import { type Answer, itemsOf, type Send, stringsOf, textOf } from '../differential/pair';
import { startRedis } from '../real-redis';

export interface Observed {
  /** Each command with its reply, and then its key's encoding, its length and the count of expired fields. */
  replies: string[];
  events: string[];
  log: string[];
}

const SETTINGS = { appendonly: 'yes', appendfsync: 'always', 'notify-keyspace-events': 'KA' };

function answersIn(text: string): Answer[] {
  const parser = new ReplyParser();
  parser.feed(bytes(text));
  const answers: Answer[] = [];
  for (let answer = parser.next(); answer; answer = parser.next()) answers.push(answer);
  return answers;
}

const eventsIn = (text: string): string[] =>
  answersIn(text).map(({ reply }) => stringsOf(reply).slice(2).join(' ').replace('__keyspace@0__:', ''));

/** A deadline in this century was counted from the server's own clock. */
const logIn = (text: string): string[] =>
  answersIn(text).map(({ reply }) =>
    stringsOf(reply)
      .join(' ')
      .replace(/\b[123]\d{12}\b/, 'soon'),
  );

async function repliesTo(send: Send, commands: readonly Command[]): Promise<string[]> {
  await send(['DEBUG', 'SET-ACTIVE-EXPIRE', '0']);
  const replies: string[] = [];
  for (const args of commands) {
    const { reply, raw } = await send(args);
    const encoding = textOf((await send(['OBJECT', 'ENCODING', args[1]!])).reply);
    const length = textOf((await send(['HLEN', args[1]!])).reply).slice(0, 9);
    const info = textOf((await send(['INFO', 'stats', 'keyspace'])).reply);
    const counts = [/expired_(?:subkeys|fields):(\d+)/, /(?:subexpiry|items)=(\d+)/].map(
      (field) => field.exec(info)?.[1],
    );
    const listed =
      args[0] === 'HSCAN'
        ? itemsOf(reply)[1]!
        : /^H(GETALL|KEYS|VALS|RANDFIELD)$/.test(args[0]!)
          ? reply
          : null;
    const said =
      listed && encoding === 'hashtable' ? stringsOf(listed).sort().join() : raw.replaceAll('\r\n', ' ');
    replies.push(`${args.join(' ')} → ${said}| ${encoding} ${length} ${counts.join(' ')}`);
  }
  return replies;
}

export async function observeEngine(profile: Build, commands: readonly Command[]): Promise<Observed> {
  const host = new TestHost({ profile, settings: SETTINGS });
  const client = host.boot()!;
  const listener = new TestClient(client.server);
  listener.run('PSUBSCRIBE __keyspace@0__:*');
  const replies = await repliesTo((args) => client.sendAsync(args.map(bytes)), commands);
  client.wait(1000);
  return {
    replies,
    events: eventsIn(listener.heard().join('')),
    log: logIn(fromArray(client.server.persistence.aof.file!.data)),
  };
}

export async function observeServer(commands: readonly Command[]): Promise<Observed> {
  const server = await startRedis(Object.entries(SETTINGS).flatMap(([name, value]) => [`--${name}`, value]));
  const listener = connect({ host: '127.0.0.1', port: server.port });
  try {
    let heard = '';
    listener.write('PSUBSCRIBE __keyspace@0__:*\r\n');
    await once(listener, 'data');
    listener.on('data', (chunk) => (heard += chunk.toString('latin1')));
    const replies = await repliesTo(server.send, commands);
    listener.write('QUIT\r\n');
    await once(listener, 'close');

    const dir = join(stringsOf((await server.send(['CONFIG', 'GET', 'dir'])).reply)[1]!, 'appendonlydir');
    const file = (await readdir(dir)).find((name) => name.endsWith('.incr.aof'))!;
    const log = logIn(await readFile(join(dir, file), 'latin1')).filter(
      (line) => !line.includes('redscope:probe'),
    );
    return { replies, events: eventsIn(heard).slice(0, -1), log };
  } finally {
    listener.destroy();
    await server.stop();
  }
}
