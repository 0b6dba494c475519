/** Scripts and functions, run on the engine and on a real server. */
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Bytes, bytes, encodeUtf8 } from '../src/engine/data/bytes';
import { TestServer } from '../src/engine/testing';
import { hasRedis, type RealRedis, startRedis } from './real-redis';
import { readScenarios, replay } from './replay';
import { SCRIPTS } from './scripts';

test('the recorded scenario is replayed whole', async () => {
  const scenario = readScenarios('7.0.jsonl').find(({ name }) => name.startsWith('scripting:'))!;
  const server = new TestServer();
  expect(await replay((args) => server.sendAsync(args.map(bytes)), scenario)).toBe(scenario.steps.length);
});

const library = (name: string, code: string) => `#!lua name=${name}\n${code}`;
const register = (args: string) => ['FUNCTION', 'LOAD', library('bad', `redis.register_function${args}`)];
const COUNTER = library(
  'counter',
  `local n = 0 redis.register_function('count', function(k, a) n = n + 1 return {n, k, a} end)`,
);
const READER = `redis.register_function{function_name='read', callback=function(k) return redis.call(k[1], 'k') end, flags={'allow-stale', 'No-Writes'}, description='d'}`;
const SHA_OF_RETURN_1 = 'e0e1f9fabfc9d4800c877a703b823ac0578ff8db';

const SESSIONS: Record<string, string[][]> = {
  'the cache': [
    ['SCRIPT', 'FLUSH', 'async'],
    ['EVALSHA', SHA_OF_RETURN_1, '0'],
    ['SCRIPT', 'LOAD', 'return 1'],
    ['EVALSHA_RO', SHA_OF_RETURN_1.toUpperCase(), '0'],
    ['SCRIPT', 'EXISTS', SHA_OF_RETURN_1, 'x'],
    ['EVALSHA', 'short', 'x'],
    ...['x', '-1', '1'].map((count) => ['EVAL', 'return 1', count]),
    ['SCRIPT', 'FLUSH', 'x'],
    ['SCRIPT', 'KILL'],
    ['EVAL', '\r\n-- note\r\nlocal a = 1\r\nerror("four")', '0'],
    ['EVAL', '\x1bLua', '0'],
  ],
  flags: [
    ...['', ' flags=', ' flags=no-writes', ' flags=a', ' x', 'x', ' "'].flatMap((rest) =>
      ['EVAL', 'EVAL_RO'].map((name) => [name, `#!lua${rest}\nreturn redis.call('del', 'k')`, '0']),
    ),
    ['EVAL', '#!lua', '0'],
    ['EVAL_RO', "return redis.call('publish', 'c', 'm')", '0'],
    ['CONFIG', 'SET', 'maxmemory', '1'],
    ...['', '#!lua\n', '#!lua flags=allow-oom\n'].map((line) => [
      'EVAL',
      `${line}return redis.call('set', 'k', 1)`,
      '0',
    ]),
    ['EVAL', "redis.call('del', 'k') return redis.call('set', 'k', 1)", '0'],
    ['CONFIG', 'SET', 'maxmemory', '0'],
  ],
  transactions: [
    ['MULTI'],
    ['EVAL', "for i = 1, 1e6 do end return redis.call('incr', 't')", '0'],
    ['EVAL', 'error()', '0'],
    ['EXEC'],
  ],
  functions: [
    ['FUNCTION', 'LOAD', COUNTER],
    ['FUNCTION', 'LOAD', COUNTER],
    ['FCALL', 'count', '1', 'k', 'a'],
    ['FCALL', 'COUNT', '0'],
    ['FCALL_RO', 'count', '0'],
    ['FCALL', 'count', 'x'],
    ['FUNCTION', 'LOAD', 'REPLACE', library('counter', 'error()')],
    ['FUNCTION', 'LOAD', COUNTER.replace('counter', 'other')],
    ['FCALL', 'count', '0'],
    ['FUNCTION', 'LOAD', library('reader', READER)],
    ...['get', 'del'].map((command) => ['FCALL_RO', 'read', '1', command]),
    ['FUNCTION', 'LIST', 'LIBRARYNAME', 'R*', 'WITHCODE'],
    ['FUNCTION', 'STATS'],
    ...['counter', 'counter'].map((name) => ['FUNCTION', 'DELETE', name]),
    ['FCALL', 'count', '0'],
    ...['return', '#!lua\n', '#!js name=a\n', '#!lua name=a-b\n', '#!lua x\n'].map((code) => [
      'FUNCTION',
      'LOAD',
      code,
    ]),
    ...['', 'x =', 'x = 1', 'return math', "redis.call('ping')", 'while true do end'].map((code) => [
      'FUNCTION',
      'LOAD',
      library('bad', code),
    ]),
    ...[
      '()',
      '(1)',
      "('f', 1)",
      "('a b', function() end)",
      '{}',
      '{x=1}',
      '{flags={1}}',
      "{function_name='f'}",
    ].map(register),
    ['FUNCTION', 'FLUSH'],
    ['FUNCTION', 'LIST'],
  ],
};

describe.skipIf(!hasRedis)('beside a real server', () => {
  let real: RealRedis;
  let engine: TestServer;
  beforeAll(async () => {
    real = await startRedis();
    engine = new TestServer({ profile: real.profile });
  });
  afterAll(() => real.stop());

  const compare = (...words: string[]) => compareBytes(words.map(encodeUtf8));

  async function compareBytes(args: Bytes[]) {
    const [theirs, ours] = await Promise.all([real.send(args), engine.sendAsync(args)]);
    expect(ours.raw, args.join(' ')).toBe(theirs.raw);
  }

  test('math.random starts from the same seed', () => compare('EVAL', 'return math.random(1e9)', '0'));

  test.for(SCRIPTS)('%s', (script) => compare('EVAL', script, '1', 'key', 'one', '二'));

  test.for(Object.keys(SESSIONS))('%s', async (name) => {
    for (const command of SESSIONS[name]!) await compare(...command);
  });

  test('FUNCTION DUMP and RESTORE', async () => {
    for (const source of [COUNTER, `${COUNTER} --${'compressible '.repeat(2000)}`]) {
      await compare('FUNCTION', 'LOAD', 'REPLACE', source);
      await compare('FUNCTION', 'DUMP');
      const { reply } = await real.send(['FUNCTION', 'DUMP']);
      const payload = 'text' in reply ? reply.text : '';
      for (const rest of [
        [payload],
        [payload, 'replace'],
        [payload, 'FLUSH'],
        [payload, 'x'],
        [payload.slice(1)],
        [''],
      ])
        await compareBytes(['FUNCTION', 'RESTORE', ...rest].map(bytes));
      await compare('FUNCTION', 'LIST', 'WITHCODE');
    }
  });

  test('generated patterns', async () => {
    const joined = (pieces: string) =>
      fc.array(fc.constantFrom(...pieces.split(' ')), { maxLength: 7 }).map((all) => all.join(''));
    const patterns = joined('a b . %a %D [ab] [^a] [a-c1] ( ) () (a*) (.-) * + - ? ^ $ %1 %b() %f[a] % [ ]');
    const script = `local s, p, all = ARGV[1], ARGV[2], {}
      pcall(function() for a in s:gmatch(p) do all[#all + 1] = a end end)
      return {all, {pcall(string.find, s, p)}, {pcall(string.match, s, p, 2)}, {pcall(string.gsub, s, p, '<%1>')}}`;
    await fc.assert(
      fc.asyncProperty(joined('a a b 1 ( ) ab'), patterns, (text, pattern) =>
        compare('EVAL', script, '0', text, pattern),
      ),
      { seed: 1, numRuns: 1500 },
    );
  });

  test('generated numbers', async () => {
    const script =
      'local n = tonumber(ARGV[1]) return {cjson.encode(n), cmsgpack.pack(n), tostring(n), redis.call("echo", n)}';
    const numbers = fc.oneof(
      fc.double({ noNaN: true, min: -1e300, max: 1e300 }),
      fc.maxSafeInteger(),
      fc.integer().map((n) => n / 1024),
    );
    await fc.assert(
      fc.asyncProperty(numbers, (n) => compare('EVAL', script, '0', `${n}`)),
      { seed: 1, numRuns: 500 },
    );
  });
});
