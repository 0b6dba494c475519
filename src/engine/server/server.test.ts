import { describe, expect, it } from 'vitest';
import { keyspaceFrame } from '../inspect/queries';
import { encodeRequest } from '../protocol/request';
import { TestServer } from '../testing';

function serverWith(...lines) {
  const test = new TestServer();
  for (const line of lines) test.run(line);
  return test;
}

/** A second connection, which notes when each piece of a reply arrives. */
function connect({ server: { machine } }) {
  const socket = machine.network.connect(6379, 50);
  const heard = [];
  socket.onData = (data) => heard.push([machine.clock.now, data]);
  socket.onClose = () => heard.push([machine.clock.now, 'closed']);
  return { socket, heard };
}

const tableSizes = (test) => keyspaceFrame(test.server, 0).keys.tables.map((table) => table.size);

describe('the event loop', () => {
  it('keeps others waiting while a command sleeps', () => {
    const test = serverWith();
    const [sleeper, other] = [connect(test), connect(test)];
    sleeper.socket.send('DEBUG SLEEP 2\r\nPING\r\n');
    test.wait(1000);
    other.socket.send('PING\r\n');
    test.wait(1_900_000);
    expect([sleeper.heard, other.heard]).toEqual([[], []]);
    test.wait(200_000);
    expect([sleeper.heard[0][1], other.heard[0][1]]).toEqual(['+OK\r\n+PONG\r\n', '+PONG\r\n']);
  });

  it('makes a client pay for the KEYS of another', () => {
    const test = serverWith('DEBUG POPULATE 100000');
    const [slow, quick] = [connect(test), connect(test)];
    const start = test.server.machine.clock.now;
    slow.socket.send(encodeRequest(['KEYS', '*']));
    test.wait(10);
    quick.socket.send('PING\r\n');
    test.wait(1_000_000);
    expect(quick.heard[0][0] - start).toBeGreaterThan(4000);
    expect(quick.heard[0][0]).toBeGreaterThanOrEqual(slow.heard[0][0]);
  });

  it('closes only the connection that breaks the protocol', () => {
    const test = serverWith();
    const { socket, heard } = connect(test);
    socket.send('PING\r\n*1\r\n#\r\nPING\r\n');
    test.wait(1000);
    expect(heard.map(([, data]) => data)).toEqual([
      "+PONG\r\n-ERR Protocol error: expected '$', got '#'\r\n",
      'closed',
    ]);
    expect(test.run('PING').raw).toBe('+PONG\r\n');
  });
});

describe('the cron', () => {
  const FIVE_KEYS = ['MSET a 1 b 2 c 3 d 4', 'SADD e 1'];

  it('finishes a keyspace rehash on its next tick', () => {
    const test = serverWith(...FIVE_KEYS);
    expect(tableSizes(test)).toEqual([4, 8]);
    const [trace] = test.watch(() => test.wait(100_000));
    expect(tableSizes(test)).toEqual([8]);
    expect([trace.cause, trace.steps[0].kind, trace.steps.at(-1).kind]).toEqual([
      'cron',
      'rehash.cron',
      'rehash.done',
    ]);
  });

  it('leaves it alone without activerehashing', () => {
    const test = serverWith('CONFIG SET activerehashing no', ...FIVE_KEYS);
    test.wait(1_000_000);
    expect(tableSizes(test)).toEqual([4, 8]);
  });

  it('never touches the dict inside a value', () => {
    const test = serverWith('SADD s a b c d e');
    test.wait(1_000_000);
    expect(test.run('DEBUG HTSTATS-KEY s').raw).toContain('rehashing target');
  });

  it('is what shrinks the keyspace', () => {
    const test = serverWith(
      'DEBUG POPULATE 100',
      `DEL ${Array.from({ length: 90 }, (_, i) => `key:${i}`).join(' ')}`,
    );
    expect(tableSizes(test)).toEqual([128]);
    test.wait(100_000);
    expect(tableSizes(test)).toEqual([16]);
  });

  it('spends about a millisecond a tick on a large rehash', () => {
    const test = serverWith('DEBUG POPULATE 65536');
    test.wait(50_000);
    test.run('SET one more');
    test.wait(300_000);
    expect(tableSizes(test)).toEqual([65_536, 131_072]);
    test.wait(2_000_000);
    expect(tableSizes(test)).toEqual([131_072]);
  });
});

describe('lazy expiry', () => {
  it('leaves a key until it is looked up strictly after its deadline', () => {
    const test = serverWith('SET k v PX 10');
    test.wait(10_000);
    expect(test.run('PTTL k').raw).toBe(':0\r\n');
    test.wait(1000);
    expect(['DBSIZE', 'KEYS *', 'DBSIZE', 'GET k', 'DBSIZE'].map((line) => test.run(line).raw)).toEqual([
      ':1\r\n',
      '*0\r\n',
      ':1\r\n',
      '$-1\r\n',
      ':0\r\n',
    ]);
  });
});

describe('what is too much, or not modelled', () => {
  it.each([
    ['DEBUG POPULATE 1000000000', '512 MB of data'],
    ['SETRANGE k 536870000 x', '256 MB in one string'],
    ['SRANDMEMBER s -2000000000', '5000000 random picks'],
    ['SCRIPT DEBUG YES', 'SCRIPT DEBUG is not modelled in Redscope'],
    ['DEBUG SLEEP 100000', '86400 seconds of sleep'],
    ['DEBUG PANIC', 'DEBUG PANIC is not modelled in Redscope'],
  ])('%s is refused, and changes nothing', (line, reason) => {
    const test = serverWith('SADD s a');
    const { used } = test.server.machine.heap;
    expect(test.run(line).reply).toEqual({ type: 'error', text: expect.stringContaining(reason) });
    expect(test.server.machine.heap.used).toBe(used);
  });
});
