/** Files that are cut short, corrupt or too new, and the inspector's account of any file. */
import { describe, expect, test } from 'vitest';
import { bytes } from '../src/engine/data/bytes';
import {
  annotate,
  commandChunks,
  indexFile,
  loadRdb,
  parseManifest,
  rdbChunks,
  readAof,
} from '../src/engine/persistence/formats';
import { seal } from '../src/engine/persistence/formats/dump-payload';
import { encodeRequest } from '../src/engine/protocol/request';
import { buildOf, loadProfile } from '../src/engine/machine/profile';
import { TestServer } from '../src/engine/testing';
import { Dice } from './differential/generators/dice';
import { textOf } from './differential/pair';
import {
  everyType,
  faultOf,
  finish,
  joined,
  latin1,
  load,
  mended,
  mutate,
  MUTATIONS,
  sample,
  textOfFile,
} from './files-support';

const rdb = (records, version = '0012') => mended(`REDIS${version}${records}\xff`);

test.for([
  [latin1('PK\x03\x04 an archive'), { code: 'notRdb', offset: 0 }],
  [rdb('', '0013'), { code: 'version', version: 'REDIS0013' }],
  [latin1('VALKEY080\xff'), { code: 'version', version: 'VALKEY080' }],
  [rdb('\x18\x01h'), { code: 'unsupported', feature: 'hashFieldExpiry', key: 'h', offset: 9 }],
  [rdb('\x06\x01j\x81\x45\xe2\x52\x38\xdf\x91\x2c\x03'), { code: 'module', name: 'ReJSON-RL', key: 'j' }],
  [rdb('\x07\x01j\x00\x06'), { code: 'corrupt', structure: 'module', key: 'j', offset: 13 }],
  [rdb('\x1a\x01s'), { code: 'unknownType', type: 26 }],
  [rdb('\xf3\x00'), { code: 'unknownType', type: 243 }],
  [rdb('\x63'), { code: 'unknownType', type: 99 }],
  [
    rdb('\x00\x01k\x80\x7f\xff\xff\xffv'),
    { code: 'length', claimed: 2 ** 31 - 1, available: 10, offset: 12 },
  ],
  [rdb('\xfb\x80\x00\xff\xff\xff\x00'), { code: 'length', claimed: 2 ** 24 - 1 }],
  [rdb('\x00\x01k\xc3\x01\x80\x7f\xff\xff\xffv'), { code: 'tooLarge', what: 'string' }],
  [rdb('\x00\x01k\xc3\x02\x80\x00\xff\xff\xff\x00v'), { code: 'corrupt', structure: 'lzf' }],
  [rdb('\x00\x01k\x01v\x00\x01k\x01w'), { code: 'duplicate', what: 'key', offset: 14 }],
  [rdb('\x02\x01s\x02\x011\xc0\x01'), { code: 'duplicate', what: 'member', name: '1' }],
  [rdb('\x03\x01z\x01\x01m\xfd'), { code: 'score', member: 'm' }],
  [
    rdb('\x0b\x01s\x0c\x02\0\0\0\x02\0\0\0\x05\0\x04\0'),
    { code: 'corrupt', structure: 'intset', offset: 23 },
  ],
  [rdb('\xfe\x10'), { code: 'database', db: 16, databases: 16 }],
  [rdb('\x00\x01k\x01v\xf5\x03lua'), { code: 'library', offset: 14 }],
  [latin1('REDIS0010\x00\x01k\x01v'), { code: 'truncated', offset: 14 }],
  [latin1('REDIS0010\xff12345678'), { code: 'checksum', offset: 10 }],
])('fault %#: the server stays as it was', async ([file, fault]) => {
  const engine = new TestServer();
  engine.run('SET mine 1');
  const { heap } = engine.server.machine;
  const before = heap.stored;
  expect(await faultOf(() => load(engine.server, file))).toMatchObject(fault);
  expect(heap.stored).toBe(before);
  expect(engine.run('KEYS *').raw).toBe('*1\r\n$4\r\nmine\r\n');
});

const OLD_FORMS = [
  '\xfd\x00\x00\x00\x7f\x01\x01l\x02\x01a\xc0\x07',
  '\x03\x01z\x02\x01a\x031.5\x01b\xfe',
  '\x09\x01h\x09\x01\x01f\x01\x02v..\xff',
  '\x0a\x01q\x11\x11\0\0\0\x0d\0\0\0\x02\0\x00\x01a\x03\xfe\x80\xff',
].join('');

test('the encodings of Redis 2 load, and so does a cluster node’s slot record', async () => {
  const engine = new TestServer();
  await load(engine.server, latin1(`REDIS0003${OLD_FORMS}\xff`));
  const words = (line) => engine.run(line).reply.items.map(textOf).join(' ');
  expect(['LRANGE l 0 -1', 'ZRANGE z 0 -1 WITHSCORES', 'HGETALL h', 'LRANGE q 0 -1'].map(words)).toEqual([
    'a 7',
    'a 1.5 b inf',
    'f v',
    'a -128',
  ]);
  expect(engine.run('EXPIRETIME l').raw).toBe(`:${0x7f000000}\r\n`);
  expect(await load(engine.server, rdb('\xf4\x05\x01\x00\x00\x01k\x01v\x02\x01e\x00'))).toMatchObject({
    keys: 1,
    empty: 1,
  });
});

function largeServer() {
  const engine = new TestServer();
  engine.run('DEBUG POPULATE 10000');
  engine.send(['SADD', 'set', ...Array.from({ length: 20_000 }, (_, i) => `member ${i}`)]);
  return engine.server;
}

test('a load that is stopped frees what it had made', () => {
  const { server } = new TestServer();
  const work = loadRdb(server, joined(rdbChunks(largeServer())), { expired: 'drop' });
  expect(work.next().value.progress).toBeGreaterThan(0);
  expect(server.machine.heap.stored).toBeGreaterThan(server.startupMemory);
  work.return();
  expect(server.machine.heap.stored).toBe(server.startupMemory);
});

describe('an AOF', () => {
  const commands = ['SET a 1', 'MULTI', 'INCR a', 'EXEC', 'DEL a'].map((line) =>
    encodeRequest(line.split(' ')),
  );
  const text = `#TS:17\r\n${commands.join('')}`;

  function read(text) {
    const work = readAof(latin1(text));
    const entries = [];
    let step = work.next();
    for (; !step.done; step = work.next()) entries.push(step.value);
    return { entries, ...step.value };
  }

  test('cut anywhere gives the whole commands and transactions before the cut', () => {
    const { entries } = read(text);
    expect(entries[0]).toEqual({ kind: 'annotation', date: 17_000, start: 0, end: 8 });
    const whole = [0, ...[0, 1, 4, 5].map((i) => entries[i].end)];
    for (let cut = 0; cut <= text.length; cut++) {
      const goodUpTo = whole.findLast((end) => end <= cut);
      const inMulti = cut >= entries[2].end && cut < entries[4].end;
      expect(read(text.slice(0, cut))).toEqual({
        entries: entries.filter(({ end }) => end <= goodUpTo),
        goodUpTo,
        unfinished: cut === goodUpTo ? null : inMulti ? 'transaction' : 'command',
      });
    }
  });

  test.for([
    ['\0\0\0', '*', 0],
    ['*1\n$1\n', 'CRLF', 2],
    ['*0\r\n', 'number', 1],
    ['*1\r\n+a', '$', 4],
    ['*1\r\n$1\r\nab\r\n', 'CRLF', 9],
  ])('that goes on with %j is corrupt', async ([tail, expected, at]) => {
    expect(await faultOf(() => read(text + tail))).toMatchObject({
      code: 'aofSyntax',
      expected,
      offset: text.length + at,
    });
  });

  test('has a manifest that may have been edited', async () => {
    expect(parseManifest(bytes('\xef\xbb\xbf# mine\r\n\r\nFILE "a b" type b seq 2')).base).toEqual({
      name: 'a b',
      sequence: 2,
    });
    const problems = {
      empty: '',
      format: 'file a seq x type b',
      path: 'file ../a seq 1 type b',
      type: 'file a seq 1 type x',
      twoBases: 'file a seq 1 type b\nfile b seq 2 type b',
      sequence: 'file a seq 2 type i\nfile b seq 2 type i',
    };
    for (const [problem, manifest] of Object.entries(problems))
      expect(await faultOf(() => parseManifest(manifest))).toMatchObject({ code: 'manifest', problem });
  });
});

describe('the inspector', () => {
  const files = {
    '6.2': () => [sample('6.2/appendonly.aof'), 'aof'],
    '7.0': () => [sample('7.0/no-preamble/appendonlydir/appendonly.aof.2.base.aof'), 'aof'],
    '7.2': () => [sample('7.2/dump-lfu.rdb'), 'rdb'],
    old: () => [rdb(OLD_FORMS), 'rdb'],
    large: () => [joined(rdbChunks(largeServer())), 'rdb'],
  };

  test.for(Object.keys(files))('accounts for every byte of the %s file, in any window', async (name) => {
    const [data, format] = files[name]();
    const index = await finish(indexFile(data, format));
    expect(index.fault).toBeNull();
    const all = [];
    for (let at = 0; at < data.length; at = all.at(-1).end)
      all.push(...annotate(data, index, at, Infinity).spans);
    expect(all.every(({ start }, i) => start === (all[i - 1]?.end ?? 0))).toBe(true);
    const dice = new Dice(1);
    for (const from of dice.times(20, () => dice.between(0, data.length - 1)))
      expect(annotate(data, index, from, from + 99).spans).toEqual(
        all.filter(({ start, end }) => end > from && start < from + 99),
      );
  });

  test('says what each byte means, up to a fault', async () => {
    const data = rdb('\xfe\x03\x10\x01h\x0c\x0c\0\0\0\x02\0\x81f\x02\x07\x09\xff');
    const index = await finish(indexFile(data, 'rdb'));
    expect(index.fault).toEqual({ code: 'corrupt', structure: 'listpack', offset: 24, key: 'h' });
    const { spans, records } = annotate(data, index, 0, data.length);
    expect(spans.map(({ role, value }) => `${role} ${value}`).join()).toBe(
      'magic REDIS,version 12,opcode select,db 3,type hashListpack,length 1,key h,length 12,blockBytes 12,blockCount 2,field f',
    );
    expect(records.at(-1)).toEqual({ start: 11, format: 'rdb', db: 3, name: 'h' });
  });
});

describe('mutations', { timeout: 60_000 + MUTATIONS * 200 }, () => {
  /** Small and uncompressed, so that most mutations land in a structure. */
  function source() {
    const engine = new TestServer({
      settings: { rdbcompression: 'no', 'stream-node-max-entries': '3', 'zset-max-listpack-entries': '5' },
    });
    for (const args of everyType(5, 7)) engine.send(args);
    return engine;
  }

  const READS = {
    string: ['GET k'],
    list: ['LRANGE k 0 -1', 'LPOS k a RANK -1', 'RPOP k 3'],
    set: ['SMEMBERS k', 'SADD k 5'],
    hash: ['HGETALL k', 'HSET k a b'],
    zset: ['ZREVRANGE k 0 -1 WITHSCORES', 'ZADD k 1 a'],
    stream: ['XREVRANGE k + -', 'XINFO STREAM k FULL', 'XINFO GROUPS k', 'XTRIM k MAXLEN 1'],
  };

  function expectNoLeak(engine, baseline) {
    engine.run('FLUSHALL');
    expect(engine.server.machine.heap.stored).toBe(baseline);
  }

  test('of RDB files are refused, or load and can be read whole', async () => {
    const dice = new Dice(1);
    const plain = textOfFile(joined(rdbChunks(source().server)));
    const originals = [plain, plain, textOfFile(sample('6.2/dump.rdb')), textOfFile(rdb(OLD_FORMS))];
    const engine = new TestServer();
    const baseline = engine.server.machine.heap.stored;
    const newer = new TestServer({ profile: await loadProfile(buildOf('8.6')) });
    const outcomes = new Set();
    for (let round = 0; round < MUTATIONS; round++) {
      const data = mended(mutate(dice, dice.pick(originals).slice(0, -8)));
      const fault = await faultOf(() => load(engine.server, data, 'keep'));
      outcomes.add(fault?.code ?? 'loaded');
      const index = await finish(indexFile(data, 'rdb'));
      // The index is of no version, and reads on where 7.0 stops at a field's deadline.
      const expected =
        fault?.feature === 'hashFieldExpiry' ? await faultOf(() => load(newer.server, data, 'keep')) : fault;
      if (!/database|library/.test(expected?.code)) expect(index.fault).toEqual(expected);
      annotate(data, index, Math.max(0, index.end - 2000), index.end);
      if (!fault) {
        joined(commandChunks(engine.server));
        await load(engine.server, joined(rdbChunks(engine.server)), 'keep');
      }
      expectNoLeak(engine, baseline);
    }
    expect([...outcomes]).toEqual(expect.arrayContaining(['loaded', 'corrupt', 'unknownType', 'length']));
  });

  test('of dumps are refused, or restore and can be used', () => {
    const dice = new Dice(2);
    const from = source();
    const dumps = from.server.databases.flatMap((db) => {
      from.run(`SELECT ${db.id}`);
      return [...db.keys].map(({ key }) => textOf(from.send(['DUMP', key]).reply).slice(0, -10));
    });
    const engine = new TestServer();
    const baseline = engine.server.machine.heap.stored;
    let restored = 0;
    for (let round = 0; round < MUTATIONS * 10; round++) {
      const { raw } = engine.send([
        'RESTORE',
        'k',
        '0',
        seal(mutate(dice, dice.pick(dumps)), engine.server.machine),
      ]);
      if (raw === '+OK\r\n') {
        restored++;
        for (const line of READS[textOf(engine.run('TYPE k').reply)])
          expect(engine.run(line).raw).not.toMatch(/^-/);
      } else expect(raw).toBe('-ERR Bad data format\r\n');
      expectNoLeak(engine, baseline);
    }
    expect(restored).toBeGreaterThan(MUTATIONS);
  });

  test('of an AOF end in a fault or at a good offset', async () => {
    const dice = new Dice(3);
    const original = textOfFile(sample('7.0/no-preamble/appendonlydir/appendonly.aof.2.incr.aof'));
    for (let round = 0; round < MUTATIONS; round++) {
      const data = latin1(mutate(dice, original));
      const index = await finish(indexFile(data, 'aof'));
      annotate(data, index, 0, data.length);
      if (index.fault) expect(index.fault.code).toBe('aofSyntax');
      else
        expect(
          (await finish(indexFile(data.subarray(0, index.aof.goodUpTo), 'aof'))).aof.unfinished,
        ).toBeNull();
    }
  });
});
