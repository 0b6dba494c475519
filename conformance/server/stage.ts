/** Several named connections to one server, real or simulated, and all that each of them hears. */
import { once } from 'node:events';
import { connect } from 'node:net';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { bytes, encodeUtf8 } from '../../src/engine/data/bytes';
import { encodeRequest } from '../../src/engine/protocol/request';
import { splitArguments } from '../../src/engine/protocol/split';
import type { TestServer } from '../../src/engine/testing';
import type { RealRedis } from '../real-redis';

interface Line {
  write(data: string): void;
  close(): void;
}

export interface Stage {
  /** `hear` gets null when the server closes the connection. */
  open(hear: (data: string | null) => void): Promise<Line>;
  /** Returns once the server has dealt with all that was written, and this much more time has passed. */
  settle(millis?: number): Promise<void>;
}

export function realStage(redis: RealRedis): Stage {
  return {
    async open(hear) {
      const socket = connect({ host: '127.0.0.1', port: redis.port, noDelay: true });
      socket.on('data', (chunk) => hear(chunk.toString('latin1')));
      socket.on('close', () => hear(null));
      socket.on('error', () => {});
      await once(socket, 'connect');
      return { write: (data) => void socket.write(data, 'latin1'), close: () => void socket.destroy() };
    },
    async settle(millis) {
      if (millis) await setTimeout(millis);
      // Each round trip is at least one more pass of the server's loop.
      for (let pass = 0; pass < 3; pass++) await redis.send(['CONFIG', 'GET', 'hz']);
      await setImmediate();
    },
  };
}

export function engineStage(test: TestServer): Stage {
  return {
    async open(hear) {
      const { socket } = test.connect();
      socket.onData = hear;
      socket.onClose = () => hear(null);
      const close = (): void => {
        socket.close();
        hear(null);
      };
      return { write: (data) => socket.send(bytes(data)), close };
    },
    settle: async (millis = 0) => {
      test.wait(1000 + millis * 1000);
      while (test.server.loop.suspended) {
        await test.server.machine.clock.hold;
        test.wait(1000);
      }
      test.wait(1000);
    },
  };
}

/** Times, durations, addresses and IDs differ between any two servers. */
function steady(heard: string): string {
  return heard
    .replace(/\+\d{10}\.\d{6} /g, '+TIME ')
    .replace(/\*6\r\n:\d+\r\n:\d{10}\r\n:\d+\r\n/g, '*6 ID TIME MICROS ')
    .replace(/(\$\d+\r\n)?127\.0\.0\.1:\d+/g, 'ADDRESS')
    .replace(/\r\nid\r\n:\d+/g, ' ID');
}

/**
 * Plays a script, and returns who heard what after each line. A line is `wait MILLIS`, or a client's name and
 * then `hangs up`, `raw "BYTES"`, or commands with ` ; ` between them. `@name` stands for a client's ID.
 */
export async function play(stage: Stage, script: string): Promise<string[]> {
  const clients = new Map<string, { line: Line; heard: string; id?: string }>();
  const transcript: string[] = [];

  const open = async (name: string): Promise<Line> => {
    const line = await stage.open((data) => (clients.get(name)!.heard += data ?? '(closed)'));
    const client = clients.set(name, { line, heard: '' }).get(name)!;
    if (!script.includes(`@${name}`)) return line;
    line.write('CLIENT ID\r\n');
    await stage.settle();
    Object.assign(client, { id: client.heard.slice(1, -2), heard: '' });
    return line;
  };

  for (const step of script.trim().split(/\s*\n\s*/)) {
    const [, name, rest] = /^(\w+):? (.*)$/.exec(step)! as unknown as [string, string, string];
    if (name !== 'wait') {
      const line = clients.get(name)?.line ?? (await open(name));
      const text = rest.replace(/@(\w)\b(?!_)/g, (_, other: string) => clients.get(other)!.id!);
      const commands = text.split(' ; ').map((command) => splitArguments(encodeUtf8(command))!);
      if (rest === 'hangs up') line.close();
      else line.write(rest.startsWith('raw ') ? commands[0]![1]! : commands.map(encodeRequest).join(''));
    }
    await stage.settle(name === 'wait' ? Number(rest) : 0);
    transcript.push(step.slice(0, 200));
    for (const [listener, client] of clients) {
      if (client.heard !== '') transcript.push(`  ${listener} <- ${JSON.stringify(steady(client.heard))}`);
      client.heard = '';
    }
  }
  for (const { line } of clients.values()) line.close();
  return transcript;
}
