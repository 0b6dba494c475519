import { describe, expect, test } from 'vitest';
import { diskSteps } from '../../../engine/persistence/steps.test-helpers';
import { TestServer } from '../../../engine/testing';
import { Session } from '../../../world/session';
import { widthOf } from '../../features/console/screen/wrap';
import { caption, describeLandmark, foldCaption } from '.';
import { NARRATIONS, placeInCode } from './caption';
import { MEMORY_TOURS } from './memory-tours';
import { OVERLAY_TOURS } from './overlay-tours';
import { variables } from './variables';

const numbered = (count, item) => Array.from({ length: count }, (_, index) => item(index)).join(' ');

/** Between them these reach every kind of step. A number waits for that many milliseconds. */
const TOURS = {
  strings: [
    'SET s hello',
    'APPEND s !!',
    'APPEND s ?',
    'SETRANGE s 2000000 x',
    `SET long ${'x'.repeat(45)}`,
    'SET n 9998',
    'INCR n',
    'INCR n',
    'INCR n',
    'INCRBYFLOAT n 1',
    'INCR n',
    'SET big 123456',
    'DEL s',
  ],
  expiry: ['SET t v PX 50', 'DEBUG SET-ACTIVE-EXPIRE 0', 'TTL t', 80, 'GET t'],
  keyspace: [
    'MSET a 1 b 2 c 3 d 4',
    'SET e 5',
    'GET a',
    'SCAN 0 COUNT 100',
    200,
    'DEBUG POPULATE 100',
    200,
    `DEL ${numbered(100, (i) => `key:${i}`)}`,
    'GET a',
    300,
  ],
  hash: [
    'CONFIG SET hash-max-listpack-entries 3',
    'HSET h name Alice age 25',
    'HSET h age 26',
    'HSET h name Bob',
    'HSCAN h 0',
    'HDEL h name',
    'HSET h a 1 b 2',
    'HSET h c 3',
    'HSET h d 4',
    'HGET h a',
    `HSET wide f ${'x'.repeat(65)}`,
  ],
  set: [
    'SADD s 10 30 50 70',
    'SADD s 40',
    'SADD s 5',
    'SISMEMBER s 70',
    'SADD s 70000',
    'SREM s 70000',
    'SREM s 50',
    'SSCAN s 0',
    `SADD s ${numbered(20, (i) => 100 + i)}`,
    'SADD s pear',
    'SADD one 1',
    'SREM one 1',
  ],
  list: [
    'RPUSH plain a b',
    'CONFIG SET list-max-listpack-size 3',
    'RPUSH l a b c d e f g',
    'LINDEX l 3',
    'LINSERT l BEFORE b x',
    'LINSERT l AFTER e y',
    'RPOP l',
    'LTRIM l 4 -1',
    'CONFIG SET list-max-listpack-size 1 list-compress-depth 1',
    `RPUSH packed a ${'z'.repeat(80)} c`,
    'LINDEX packed 1',
  ],
  zset: [
    'CONFIG SET zset-max-listpack-entries 4',
    'ZADD z 10 alice 30 carol 20 bob 40 dave',
    'ZADD z 50 erin',
    'ZADD z 70 fay',
    'ZADD z 55 zoe',
    'ZADD z 55 yan',
    'ZRANK z zoe',
    'ZREVRANK z zoe',
    'ZRANGE z 3 4',
    'ZRANGEBYSCORE z (20 40',
    'ZREVRANGEBYSCORE z 50 35',
    'ZINCRBY z 1 bob',
    'ZINCRBY z 100 bob',
    'ZREM z dave',
    'ZREMRANGEBYRANK z 2 2',
    'ZREMRANGEBYSCORE z 55 +inf',
  ],
  stream: [
    'CONFIG SET stream-node-max-entries 2',
    ...['1-1', '1-*', '2-0', '300-0', '*', '*'].map((id) => `XADD x ${id} temp 21`),
    'XADD x * other 1',
    'XRANGE x 2 + COUNT 2',
    'XGROUP CREATE x g 0',
    'XREADGROUP GROUP g alice COUNT 3 STREAMS x >',
    'XREADGROUP GROUP g alice STREAMS x 0',
    'XACK x g 1-1',
    'XCLAIM x g bob 5000 1-2',
    'XCLAIM x g bob 0 1-2',
    'XDEL x 1-1 1-2',
    'XAUTOCLAIM x g bob 0 -',
    'XTRIM x MAXLEN ~ 2',
    'XTRIM x MAXLEN 2',
    'XGROUP DELCONSUMER x g bob',
  ],
  lex: [
    'CONFIG SET zset-max-listpack-entries 0',
    'ZADD x 0 a 0 b 0 c 0 d',
    'ZRANGEBYLEX x (b +',
    'ZREVRANGEBYLEX x [b -',
  ],
  walks: [
    'ZADD z 1 a 2 b 3 c 4 d 5 e 6 f',
    'ZREVRANGE z 0 -1',
    'RPUSH l a b c d e f',
    'LRANGE l 0 -1',
    'SADD s 1 2 3 4 5 6',
    'SMEMBERS s',
    'KEYS *',
  ],
  access: [
    'ACL SETUSER ada on >pw +@read +sort +@pubsub %R~a* &news (+get ~b*)',
    'ACL SETUSER bob',
    'ACL DRYRUN ada GET b',
    'ACL DRYRUN ada SORT a STORE a',
    'ACL DRYRUN ada PSUBSCRIBE news n*',
    'ACL DRYRUN ada AUTH pw',
    'AUTH nobody pw',
    'AUTH bob pw',
    'AUTH ada wrong',
    'AUTH ada pw',
    'SET a 1',
    'GET c',
    'PUBLISH sport hi',
    'SORT a GET #',
  ],
  tracking: [
    'CLIENT TRACKING ON OPTIN',
    'GET a',
    'CLIENT CACHING YES',
    'MGET a b',
    'SET a 1',
    'FLUSHALL',
    'CLIENT TRACKING OFF',
    'CLIENT TRACKING ON BCAST PREFIX a',
    'SET a 2',
  ],
  emptyStream: ['XADD x MAXLEN 0 * a 1', 'DEL x'],
  ...MEMORY_TOURS,
  ...OVERLAY_TOURS,
};

function tour(lines) {
  const server = new TestServer();
  return lines.flatMap((line) =>
    server
      .watch(() => (typeof line === 'number' ? server.wait(line * 1000) : server.run(line)))
      .map((trace) => ({ line, ...trace })),
  );
}

const traces = Object.fromEntries(Object.entries(TOURS).map(([name, lines]) => [name, tour(lines)]));

/** These need several clients, and so a whole world. */
const BETWEEN_CLIENTS = [
  ':client 2\nBLPOP q 5',
  'RPUSH q a',
  ':client 2\nWATCH k',
  'SET k v',
  ':client 2\nMULTI\nPING\nEXEC',
  'MULTI',
  'INCR k',
  'EXEC',
  'MULTI\nDISCARD',
  ':client 2\nPSUBSCRIBE n*',
  'PUBLISH news hi',
  ':poller poll\n:delay 60ms\n2 PING',
  `EVAL "return redis.call('PING')" 0`,
  'EVAL "error()" 0',
];

async function worldSteps() {
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  const found = [];
  for (const text of BETWEEN_CLIENTS) {
    const { trace } = (await session.submit(1, text)).trace;
    found.push(...trace.steps, ...trace.loop.steps);
  }
  return found;
}

const steps = [
  ...Object.values(traces).flatMap((each) => each.flatMap((trace) => trace.steps)),
  ...(await worldSteps()),
  ...diskSteps(),
];

/** The traces of a line of a tour. */
const of = (name, line) => traces[name].filter((trace) => trace.line === line);
const stepsOf = (name, line) => of(name, line).flatMap((trace) => trace.steps);

test('the tours reach every kind of step', () => {
  expect(new Set(steps.map((step) => step.kind))).toEqual(new Set(Object.keys(NARRATIONS)));
});

describe('captions', () => {
  test('are whole sentences with no missing value', () => {
    for (const step of steps) {
      expect(caption(step, 'en')).toMatch(/^[^\p{Script=Han}]+\.$/u);
      expect(caption(step, 'zh')).toMatch(/\p{Script=Han}.*。$/u);
      for (const language of ['en', 'zh']) {
        expect(caption(step, language)).not.toMatch(/undefined|null|NaN|Infinity|object Object|“”| {2}/);
      }
      expect(caption(step, 'en')).not.toMatch(
        /(?<![\d,])1 (bytes|entries|items|members|nodes|buckets|levels)/,
      );
    }
  });

  test.each([
    ['strings', 'APPEND s !!', 'Write 2 bytes at offset 5. The string is 7 bytes long, with 13 to spare.'],
    ['strings', 'APPEND s ?', '还需要 1 字节，而 SDS 有 13 字节空闲，不用重新分配内存。'],
    [
      'expiry',
      'GET t',
      'The deadline of “t” passed 30 ms ago. This lookup notices, and deletes the key: lazy expiry.',
    ],
    [
      'keyspace',
      'SET e 5',
      'The keyspace has 4 entries in 4 buckets, so its load factor has reached 1. Allocate a new table of 8 and start a rehash; nothing moves yet.',
    ],
    [
      'keyspace',
      'SCAN 0 COUNT 100',
      'The cursor counts from its highest bit: 100 → 010. So 2 comes after 4.',
    ],
    [
      'hash',
      'HSET h name Bob',
      '“Bob” takes 5 bytes where the old entry took 7, so 8 bytes shift left to fit it.',
    ],
    [
      'hash',
      'HSET h c 3',
      'With 4 fields the hash is over hash-max-listpack-entries (3), so the listpack becomes a hashtable.',
    ],
    ['hash', 'HSET h d 4', '哈希底层字典里没有“d”。'],
    [
      'set',
      'SADD s 40',
      'Halfway from position 0 to 3 is position 1, which holds 30. 40 is larger, so look to its right.',
    ],
    [
      'set',
      'SREM s 50',
      'Shift 1 member left, and the intset shrinks to 28 bytes. Members stay 4 bytes wide: there is no downgrade.',
    ],
    [
      'list',
      'LINSERT l BEFORE b x',
      'Split the full node where the new item belongs: 1 item on the left and 2 on the right.',
    ],
    ['zset', 'ZADD z 55 zoe', '“zoe” is in neither table of the sorted set’s dict.'],
    ['zset', 'ZADD z 55 zoe', 'Level 1: 50 < 55, so move to “erin”.'],
    ['zset', 'ZADD z 55 zoe', '第 1 层：再走到“fay”就过头了（70 > 55），查找停在“erin”。'],
    [
      'zset',
      'ZADD z 55 yan',
      'Level 1: the scores tie and “zoe” sorts after “yan”, so the search ends at “erin”.',
    ],
    [
      'zset',
      'ZRANK z zoe',
      'Reached “zoe”. The spans add up to 7; ZRANK counts from 0, so there its rank is 6.',
    ],
    [
      'zset',
      'ZRANGEBYSCORE z (20 40',
      'Level 1: “bob” (20) falls short of the lower bound 20 (exclusive), so move to it.',
    ],
    ['zset', 'ZREMRANGEBYRANK z 2 2', 'Level 1: rank plus span is 2 + 1 ≥ 3, so the search ends at “carol”.'],
    ['lex', 'ZREVRANGEBYLEX x [b -', 'Level 1: “c” is past the upper bound “b”, so the search ends at “b”.'],
  ])('%s, %s: %s', (name, line, expected) => {
    expect(stepsOf(name, line).flatMap((step) => [caption(step, 'en'), caption(step, 'zh')])).toContain(
      expected,
    );
  });

  test('show the very bits that pick the bucket', () => {
    const probes = steps.filter(({ kind }) => kind === 'dict.hash' || kind === 'rehash.move');
    for (const step of probes) {
      const [, bits, bucket] = /binary ([01]+),.* bucket (\d+) of/.exec(caption(step, 'en'));
      expect(parseInt(bits, 2)).toBe(Number(bucket));
    }
    expect(probes.length).toBeGreaterThan(100);
  });
});

test.each([
  [
    'keyspace',
    'SET e 5',
    ['keys'],
    'en',
    'Add “e” to the keyspace, which starts a rehash from 4 to 8 buckets.',
  ],
  ['keyspace', 'SET e 5', ['keys'], 'zh', '把“e”加入键空间，开始 rehash（4 → 8 个桶）。'],
  ['keyspace', 'MSET a 1 b 2 c 3 d 4', ['keys'], 'en', 'Add “a” and 3 more to the keyspace.'],
  ['keyspace', 'SCAN 0 COUNT 100', ['keys'], 'en', 'Scan 8 buckets of the keyspace.'],
  [
    'expiry',
    'GET t',
    ['keys', 'expires'],
    'en',
    'Remove “t” from the keyspace; remove “t” from the expires dict.',
  ],
  [
    'hash',
    'HSET h c 3',
    ['value'],
    'en',
    'Write 2 entries into the listpack; convert the value from listpack to hashtable.',
  ],
  [
    'zset',
    'ZREM z dave',
    ['value', 'companion'],
    'en',
    'Remove “dave” from the sorted set’s dict; take “dave” out of the skiplist.',
  ],
])('%s, %s: the steps on %s fold into one sentence', (name, line, targets, language, expected) => {
  const folded = stepsOf(name, line).filter((step) => targets.includes(step.target));
  expect(foldCaption(folded, language)).toBe(expected);
});

test('an empty stream is not said to be freed for being empty', () => {
  expect(stepsOf('emptyStream', 'DEL x').find(({ kind }) => kind === 'key.free').vars.emptied).toBe(false);
});

test('a script’s strings are quoted once', async () => {
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  const { trace } = await session.submit(1, `SET stock 5\nEVAL "return redis.call('GET', KEYS[1])" 1 stock`);
  const said = trace.trace.steps.map((step) => caption(step, 'en')).join(' ');
  expect(said).toContain('with KEYS = {“stock”} and ARGV = {}.');
  expect(said).toContain('the Lua value “5”.');
});

test('landmarks are named in a few words', () => {
  const named = (name, line) =>
    of(name, line)[0].landmarks.map((landmark) => describeLandmark(landmark, 'en'));
  expect(named('expiry', 'GET t')).toEqual(['“t” expired']);
  expect(named('hash', 'HSET h c 3')).toEqual(['“h” converted: listpack → hashtable']);
  expect(named('hash', 'HSET h d 4')).toEqual(['“h” rehash starts: 4 → 8 buckets']);
});

test('pseudo-code fits its panel', () => {
  const lines = new Set(steps.flatMap((step) => Object.values(placeInCode(step).algorithm.lines).flat()));
  expect([...lines].filter((line) => widthOf(line) > 36)).toEqual([]);
});

test('a skiplist’s variables include the search path', () => {
  const link = stepsOf('zset', 'ZADD z 55 zoe').find((step) => step.kind === 'skiplist.link');
  expect(Object.fromEntries(variables(link))).toMatchObject({
    'update[]': expect.stringMatching(/^\[erin\b/),
    'rank[]': expect.stringMatching(/^\[5\b/),
    member: '“zoe”',
    level: '1',
  });
});
