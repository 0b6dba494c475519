import { describe, expect, it } from 'vitest';
import { bytes } from '../data/bytes';
import { TestHost, TestServer } from '../testing';
import { MAX_MEMORY, MAX_STRING } from './limits';

const MIB = 1024 * 1024;
const REFUSAL = "ERR beyond Redscope's limit of 512 MB of data on one server";

/** The simulated heap holds no data, so it can be filled at no cost. */
function leaveRoom({ machine: { heap } }, room) {
  while (heap.stored + 16_384 + room <= MAX_MEMORY)
    heap.allocate(2 ** Math.floor(Math.log2(MAX_MEMORY - room - heap.stored)));
}

async function nearlyFull() {
  const test = new TestServer();
  for (const line of [
    'SETRANGE text 300000 x',
    'SET kept 1',
    'RPUSH pair 1 2',
    `EVAL "for i = 1, 5000 do redis.call('SADD', 'set', 'm' .. i) redis.call('GEOADD', 'geo', 1, 1, i) end" 0`,
  ])
    await test.runAsync(line);
  leaveRoom(test.server, 100_000);
  return test;
}

describe('a write that would pass the limit', () => {
  it.each([
    'COPY text kept REPLACE',
    'COPY set new',
    'SETRANGE kept 200000 x',
    'SETRANGE text 900000 x',
    'SETBIT kept 2000000 1',
    'BITFIELD new SET u8 #200000 1',
    'BITOP NOT kept text',
    'SUNIONSTORE kept set',
    'ZUNIONSTORE kept 1 geo',
    'ZRANGESTORE kept geo 0 -1',
    'GEOSEARCHSTORE kept geo FROMLONLAT 1 1 BYRADIUS 1 km',
    'SORT set ALPHA GET # GET # GET # GET # GET # GET # STORE kept',
    'DEBUG POPULATE 10 new 50000',
    'SET kept LONG',
    'RPUSH pair LONG',
    'RENAME kept LONG',
    `EVAL "return redis.pcall('SET', 'kept', ARGV[1])" 0 LONG`,
  ])('is refused and changes nothing: %s', async (line) => {
    const test = await nearlyFull();
    if (line.startsWith('EVAL')) test.run(`SCRIPT LOAD ${/".*"/.exec(line)[0]}`);
    const digest = test.run('DEBUG DIGEST').raw;
    const { stored } = test.server.machine.heap;
    const { reply } = await test.runAsync(line.replace('LONG', 'x'.repeat(200_000)));
    expect(reply).toEqual({ type: 'error', text: REFUSAL });
    expect(test.server.machine.heap.stored).toBeLessThanOrEqual(stored);
    expect(test.run('DEBUG DIGEST').raw).toBe(digest);
    expect(test.run('SET small 1').raw).toBe('+OK\r\n');
  });

  it('is refused though it comes compressed', async () => {
    const test = await nearlyFull();
    const payload = test.run('DUMP text').reply.text;
    expect(test.send(['RESTORE', 'kept', '0', payload, 'REPLACE'].map(bytes)).reply.text).toBe(REFUSAL);
    expect(test.run('GET kept').reply.text).toBe('1');
  });

  it('discards a transaction whose commands fit only one by one', async () => {
    const test = await nearlyFull();
    const value = 'x'.repeat(60_000);
    const replies = ['MULTI', `SET a ${value}`, `SET b ${value}`, 'EXEC', 'EXISTS a b'].map(
      (line) => test.run(line).raw,
    );
    expect(replies.slice(2)).toEqual(['+QUEUED\r\n', expect.stringMatching(/^-EXECABORT.*512 MB/), ':0\r\n']);
  });

  it('is refused if it has an argument that could not be loaded again', () => {
    const test = new TestServer();
    expect(test.send(['SET', 'k', 'x'.repeat(MAX_STRING + 1)].map(bytes)).reply.text).toContain('one string');
  });
});

it('a server starts again on a file of its own that is larger than any from outside', () => {
  const host = new TestHost({ settings: { rdbcompression: 'no', rdbchecksum: 'no' } });
  const before = host.boot();
  for (const line of ['DEBUG POPULATE 15000 key 20000', 'SAVE']) expect(before.run(line).raw).toBe('+OK\r\n');
  expect(host.disk.used).toBeGreaterThan(256 * MIB);
  host.kill();
  expect(host.boot().run('DBSIZE').raw).toBe(':15000\r\n');
});
