import { expect, test } from 'vitest';
import { ReplyParser } from '../src/engine/protocol/reply';
import { encodeRequest } from '../src/engine/protocol/request';
import { TestServer } from '../src/engine/testing';
import { Dice, mutate, seeds } from './mutate';

const LINES = ['SET k hello', 'RPUSH l 1 2 3', 'LRANGE l 0 -1', 'MULTI', 'EXEC', 'HELLO 3', 'ECHO x', 'PING'];
const REQUESTS = [
  ...LINES.map((line) => encodeRequest(line.split(' '))),
  ...LINES.map((line) => `${line}\r\n`),
  'ECHO "a\\x41\\n" \'b\'\n',
];

function answer(chunks) {
  const bystander = new TestServer();
  const client = bystander.connect();
  let heard = '';
  client.socket.onData = (data) => (heard += data);
  for (const chunk of chunks) {
    client.socket.send(chunk);
    client.wait(200);
  }
  expect(bystander.run('PING').raw).toBe('+PONG\r\n');
  return { heard, closed: client.closed };
}

test.for(seeds)('spoilt RESP gets whole replies, the same however it is cut (seed %i)', (seed) => {
  const dice = new Dice(seed);
  let refused = 0;
  for (let round = 0; round < 100; round++) {
    const text = mutate(dice, dice.times(4, () => dice.pick(REQUESTS)).join(''));
    const sent = Buffer.from(text).toString('latin1');
    const whole = answer([sent]);
    expect(answer(sent.match(new RegExp(`[^]{1,${dice.between(1, 9)}}`, 'g')) ?? []), text).toEqual(whole);

    const parser = new ReplyParser();
    parser.feed(whole.heard);
    let read = '';
    for (let next = parser.next(); next; next = parser.next()) read += next.raw;
    expect(read, text).toBe(whole.heard);
    if (whole.heard.includes('-ERR Protocol error')) {
      expect(whole.closed, text).toBe(true);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(10);
});
