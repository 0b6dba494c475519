import { expect, test, vi } from 'vitest';
import { keyFrame } from '../../inspect/queries';
import { TestServer } from '../../testing';

function after(...lines) {
  const server = new TestServer();
  for (const line of lines) server.run(line);
  return server;
}

const look = (server, key = 'k') => keyFrame(server.server, { db: 0, key }).value.parts[0];
const numbers = (count) => Array.from({ length: count }, (_, i) => i).join(' ');

const WORK = [
  'SET k 12',
  'SETBIT k 900 1',
  'BITFIELD k INCRBY u9 3 600 GET i64 0',
  'BITOP NOT n k',
  `PFADD h ${numbers(2000)}`,
  'PFADD i a b',
  'PFCOUNT h i',
  'PFMERGE i h',
  'PFCOUNT i',
  'GEOADD g 13.36 38.11 a 15.08 37.5 b',
  'GEOSEARCHSTORE s g FROMMEMBER a BYRADIUS 200 km',
  'SORT g ALPHA STORE l',
  'GEOSEARCH g FROMMEMBER b BYBOX 400 400 km COUNT 1 ANY',
];

test('tracing changes no reply, byte of memory or nanosecond', () => {
  const [plain, traced] = [after(), after()];
  const state = ({ server: { machine } }) => [machine.heap.used, machine.cpu.spent];
  for (const line of WORK) {
    const { raw } = plain.run(line);
    expect(raw).not.toMatch(/^-/);
    traced.watch(() => expect(traced.run(line).raw).toBe(raw));
    expect(state(traced)).toEqual(state(plain));
  }
});

test('nothing is left in the heap', () => {
  const { heap } = after(...WORK, 'PFSELFTEST', 'FLUSHALL').server.machine;
  expect(heap.used).toBe(after('SET k v', 'FLUSHALL').server.machine.heap.used);
}, 60_000);

test.each([
  ['SETBIT k 1 1', []],
  ['SETBIT k 2 1', ['k $ setbit']],
  ['BITFIELD k SET u2 0 3', ['k $ setbit']],
  ['BITOP OR k k', ['k $ set']],
  ['BITOP OR k none', ['none m keymiss', 'k g del']],
  ['PFADD h a', []],
  ['PFADD h b', ['h $ pfadd']],
  ['PFCOUNT h', []],
  ['PFMERGE h', ['h $ pfadd']],
  ['GEOADD g 1 1 a', []],
  ['GEOADD g 2 2 a', ['g z zadd']],
  ['GEORADIUS g 1 1 1 km STORE k', ['k z georadiusstore']],
  ['GEOSEARCHSTORE k g FROMMEMBER a BYRADIUS 1 m', ['k z geosearchstore']],
  ['GEOSEARCHSTORE k g FROMLONLAT 9 9 BYRADIUS 1 m', ['k g del']],
  ['SORT g ALPHA STORE k', ['k l sortstore']],
  ['SORT none STORE k', ['none m keymiss', 'k g del']],
])('%s announces %j', (line, events) => {
  const server = after('SETBIT k 1 1', 'PFADD h a', 'GEOADD g 1 1 a');
  const notify = vi.spyOn(server.server.events, 'notify');
  server.run(line);
  expect(notify.mock.calls.map((call) => call.slice(1).join(' '))).toEqual(events);
});

test('an edit of a long bitmap costs what one of a short bitmap does', () => {
  const cost = (last) => {
    const server = after(`SETBIT k ${last} 1`);
    const { cpu } = server.server.machine;
    const before = cpu.spent;
    server.run('BITFIELD k INCRBY u8 0 1');
    return cpu.spent - before;
  };
  expect(cost(80_000_000)).toBe(cost(80));
});

test('a bitmap past the limit is refused, and makes no key', () => {
  const server = after();
  expect(server.run('SETBIT k 4294967295 1').raw).toContain("beyond Redscope's limit");
  expect(server.run('EXISTS k').raw).toBe(':0\r\n');
});

test.each(['1e999', '1e-310', 'nan', '"1 "'])('SORT takes %s for no number', (text) => {
  expect(after(`RPUSH k ${text}`).run('SORT k').raw).toContain("can't be converted into double");
});

test.each([
  [['SETBIT k 1 1'], 'bitmap'],
  [['SET k abc', 'BITCOUNT k'], 'bitmap'],
  [['SETBIT k 1 1', 'APPEND k x'], 'sds'],
  [['SET k 7', 'SET other 7', 'GETBIT other 0'], 'int'],
  [['PFADD k a', 'BITCOUNT k', 'PFCOUNT k'], 'hyperloglog'],
  [['PFADD h a', 'COPY h k'], 'hyperloglog'],
  [['GEOADD k 1 1 a 2 2 b', 'ZREM k a'], 'geo'],
  [['ZADD k 1 a', 'GEOPOS k a'], 'geo'],
  [['ZADD k 1 a', 'GEOPOS k a', 'ZADD k 2 b'], 'listpack'],
])('after %j the key is drawn as %s', (lines, expected) => {
  const part = look(after(...lines));
  expect(part.overlay ?? part.part).toBe(expected);
});

test.each([
  [['PFADD k a b a', 'PFCOUNT k', 'PFADD k b c'], 3],
  [[`PFADD k ${numbers(5000)}`, `PFADD k ${numbers(6000)}`], 6000],
  [['PFADD h a b', 'PFADD k b c', 'PFMERGE k h'], 3],
  [['PFADD h a', 'RENAME h k'], 1],
  [['PFADD k a', 'SETRANGE k 5 x', 'PFADD k b'], null],
  [['PFADD h a', 'COPY h copy', 'PFMERGE k copy'], null],
])('case %#: the true count is kept, or known to be lost', (lines, truth) => {
  expect(look(after(...lines)).truth).toBe(truth);
});

test('the map marks the members that a search examined, however many, and no others', () => {
  const places = Array.from({ length: 110 }, (_, i) => `${10 + i / 1e4} 10 m${i}`).join(' ');
  const server = after(`GEOADD k ${places}`);
  const insideAfter = (options) => {
    server.run(`GEOSEARCH k FROMMEMBER m0 BYRADIUS 50 km ${options}`);
    return look(server).places.filter(({ verdict }) => verdict === 'inside').length;
  };
  expect([insideAfter('ASC'), insideAfter('COUNT 95 ANY')]).toEqual([110, 95]);
});
