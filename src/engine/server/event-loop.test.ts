import { describe, expect, it } from 'vitest';
import { ReplyError } from '../protocol/error';
import { TestServer } from '../testing';
import { LoopLog } from './loop-log';

function watched(options) {
  const test = new TestServer(options);
  test.server.loop.log = new LoopLog();
  return test;
}

const crowd = (test, size) => Array.from({ length: size }, () => test.connect());
const lastPass = ({ server }) => server.loop.log.passes.at(-1);
const spansOf = (pass, kind) => pass.spans.filter((span) => span.kind === kind);
const lasts = ({ start, end }) => end - start;

function allPing(test, clients) {
  for (const { socket } of clients) socket.send('PING\r\n');
  test.wait(2000);
  return lastPass(test);
}

/** Gives one server a command `LONG`, which makes these pauses and then answers OK. */
function addLongCommand({ server }, pauses) {
  const { names } = server.dispatcher;
  const lookup = names.lookup.bind(names);
  const long = {
    ...lookup(['ping']),
    *handler({ reply }) {
      yield* pauses;
      reply.ok();
    },
  };
  names.lookup = (args) => (args[0] === 'LONG' ? long : lookup(args));
}

describe('a pass', () => {
  it('is shared by requests of one instant, and its spans follow each other without gaps', () => {
    const test = watched();
    const [a, b] = crowd(test, 2);
    a.socket.send('SET k v\r\nGET k\r\n');
    b.socket.send('PING\r\n');
    test.wait(1000);
    expect(test.server.loop.log.passes).toHaveLength(1);
    const { spans } = lastPass(test);
    expect(spans.map((span) => span.command ?? span.kind).join(' ')).toBe(
      'poll read parse set parse get read parse ping write write',
    );
    spans.slice(1).forEach((span, at) => expect(span.start).toBeCloseTo(spans[at].end));
    expect(spans[1]).toMatchObject({ client: 2, data: 'SET k v\r\nGET k\r\n', arrived: 50 });
    expect(spans.at(-2)).toMatchObject({ client: 2, data: '+OK\r\n$1\r\nv\r\n' });
  });

  it('is shared by requests that came while the loop was busy, each with its own arrival', () => {
    const test = watched();
    const [a, b] = crowd(test, 2);
    test.post('DEBUG SLEEP 0.01');
    for (const client of [a, b, a]) client.post('PING');
    test.wait(20_000);
    const [slow, next] = test.server.loop.log.passes;
    expect(lasts(spansOf(slow, 'execute')[0])).toBeGreaterThan(10_000);
    expect(spansOf(next, 'execute').map(({ client, arrived }) => [client, arrived])).toEqual([
      [2, 1050],
      [2, 3050],
      [3, 2050],
    ]);
  });

  it('reads 16 KB of a socket, so that another client gets into the middle of a long pipeline', () => {
    const test = watched();
    const [a, b] = crowd(test, 2);
    a.socket.send('INCR nn\n'.repeat(5000));
    a.socket.close();
    expect(b.run('GET nn').reply.text).toBe('2048');
    test.wait(10_000);
    expect(b.run('GET nn').reply.text).toBe('5000');
    const reads = test.server.loop.log.passes.flatMap((pass) => spansOf(pass, 'read'));
    expect(reads.filter(({ client }) => client === 2).map(({ size, arrived }) => [size, arrived])).toEqual([
      [16_384, 50],
      [16_384, 50],
      [7232, 50],
    ]);
  });

  it('still runs what a client sent just before it hung up', () => {
    const test = new TestServer();
    const { socket } = test.connect();
    socket.send('SET k v\r\n');
    socket.close();
    expect(test.run('EXISTS k').raw).toBe(':1\r\n');
    expect(test.server.clients.all.size).toBe(1);
  });

  it('pays for idle sockets under poll, and not under epoll', () => {
    const cost = (poller, idle) => {
      const test = watched();
      test.server.loop.poller = poller;
      crowd(test, idle);
      return lasts(spansOf(allPing(test, [test]), 'poll')[0]);
    };
    expect(cost('epoll', 1000)).toBe(cost('epoll', 0));
    expect(cost('poll', 1000) - cost('poll', 0)).toBeCloseTo(100);
  });
});

describe('I/O threads', () => {
  const threadsOf = (pass, kind) => new Set(spansOf(pass, kind).map((span) => span.thread)).size;

  it('stay parked until there are two replies for each', () => {
    const test = watched({ settings: { 'io-threads': '4' } });
    expect([7, 8].map((size) => threadsOf(allPing(test, crowd(test, size)), 'write'))).toEqual([1, 4]);
    expect(test.run('INFO stats').raw).toContain('io_threaded_writes_processed:8\r\n');
  });

  it('share reads only if asked, never execution, and shorten the pass', () => {
    const test = watched();
    const clients = crowd(test, 40);
    const passes = [
      [1, false],
      [4, false],
      [4, true],
    ].map(([count, doReads]) => {
      test.server.loop.setIoThreads(count, doReads);
      allPing(test, clients);
      return allPing(test, clients);
    });
    expect(passes.map((pass) => ['read', 'execute', 'write'].map((kind) => threadsOf(pass, kind)))).toEqual([
      [1, 1, 1],
      [1, 1, 4],
      [4, 1, 4],
    ]);
    expect(lasts(passes[1])).toBeLessThan(lasts(passes[0]));
    expect(lasts(passes[2])).toBeLessThan(lasts(passes[1]));
  });
});

describe('the log', () => {
  it('is bounded, and changes neither replies nor time', () => {
    const [logged, plain] = [watched(), new TestServer()].map((test) => {
      for (let i = 0; i < 30; i++) test.post(`ECHO ${'x'.repeat(200)}`, ...Array(399).fill('PING'));
      return test;
    });
    expect(logged.heard()).toEqual(plain.heard());
    expect(logged.server.machine.cpu.spent).toBe(plain.server.machine.cpu.spent);
    const spans = logged.server.loop.log.passes.flatMap((pass) => pass.spans);
    expect(spans.length).toBeLessThanOrEqual(8192);
    expect(Math.max(...spans.map((span) => span.data?.length ?? 0))).toBe(128);
    expect(lastPass(logged)).toMatchObject({ number: 30, omitted: 288 });
  });
});

describe('a suspended command', () => {
  it('may have others told that the server is busy, which aborts their transactions', () => {
    const test = new TestServer();
    const busy = new ReplyError('BUSY wait');
    addLongCommand(test, Array(5).fill({ micros: 900, progress: null, busy }));
    const other = test.connect();
    other.post('MULTI', 'SET k v');
    test.post('LONG', 'PING');
    other.post('EXEC', 'GET k', 'WATCH k');
    expect(other.heard().slice(2)).toEqual([
      '-EXECABORT Transaction discarded because of: BUSY wait\r\n',
      '-BUSY wait\r\n',
      '+OK\r\n',
    ]);
    expect(test.heard()).toEqual([]);
    test.wait(5000);
    expect(test.heard()).toEqual(['+OK\r\n', '+PONG\r\n']);
    expect(other.run('GET k').raw).toBe('$-1\r\n');
  });

  it('may hold the whole world, at no virtual cost', async () => {
    const test = new TestServer();
    let release;
    addLongCommand(test, [{ micros: 0, progress: null, until: new Promise((done) => (release = done)) }]);
    const answer = test.runAsync('LONG');
    test.wait(1_000_000);
    release();
    expect((await answer).raw).toBe('+OK\r\n');
    expect(test.server.machine.clock.now).toBeLessThan(200);
  });
});

it('traces a transaction and the client that it wakes as one piece of work', () => {
  const test = new TestServer();
  test.connect().post('BLMOVE jobs taken LEFT LEFT 0');
  test.post('MULTI', 'SET k v', 'RPUSH jobs 1');
  const calls = [];
  test.server.machine.trace = {
    begin: () => calls.push('begin'),
    enter: ({ keys }) => calls.push(keys.join()),
    step: (_, kind) => /^(multi|block)/.test(kind) && calls.push(kind),
    end: () => calls.push('end'),
  };
  test.post('EXEC');
  expect(calls.join(' ')).toBe(
    'begin multi.check multi.run k multi.run jobs block.ready multi.done jobs,taken block.offer block.wake end',
  );
});
