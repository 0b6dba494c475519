import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COMMAND_SPECS } from '../../engine/commands/specs';
import { DIRECTIVES } from './directives';
import { formatDuration, parseDuration } from './duration';
import { help } from './help';
import { parseLine } from './parse';
import { argumentsOf, valueOf, wordsOf } from './words';

function said(line, language = 'en') {
  const action = parseLine(line);
  const output = action.kind === 'help' ? [help(action.topic)] : action.output;
  return output.map(({ text }) => text[language] ?? text).join('\n');
}

test('words agree with the splitter that sends them', () => {
  const line = fc.string({
    unit: fc.constantFrom(' ', '\t', '\f', '"', "'", '\\', 'a', '中', '\u3000'),
    maxLength: 12,
  });
  const property = fc.property(line, (text) => {
    const words = wordsOf(text);
    expect(words.at(-1)?.fault ? null : words.map(valueOf)).toEqual(argumentsOf(text));
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test('a repeat count can be rewritten, behind prefixes too', () => {
  expect(parseLine('5 INCR n')).toMatchObject({ args: ['INCR', 'n'], times: 5 });
  expect(parseLine('5 INCR n').withTimes(2)).toBe('2 INCR n');
  expect(parseLine(':grep 1 :db 3 5 INCR n').withTimes(2)).toBe(':grep 1 :db 3 2 INCR n');
  expect(parseLine('5')).toMatchObject({ args: ['5'], times: 1 });
});

test.each([
  ['0 PING', /^Invalid redis-cli repeat command option value\.$/],
  ['1000001 PING', /at most 1,000,000 times/],
  ['SET doc {"age":3}', /^Invalid argument\(s\)\n.*type: SET doc '{"age":3}'$/],
  ["SET a it's", /type: SET a "it's"$/],
  ['SET a "b', /never closed/],
  ['client.hset("cart", "a", "1");', /^Invalid argument\(s\)\n.*HSET key field value/],
  ['SET a b\0c', /NUL/],
  [':wait', /Usage: :wait duration/],
  [':wait 5', /units are us, ms, s, m, h and d/],
  [':wait -1s', /Usage/],
  [':wait 8d', /at most 7d/],
  [':client 0', /1 to 99/],
  [':db 1 :wait 1s', /Usage: :db/],
  [':grep "(a+)+" INFO', /Usage: :grep/],
  [':wiat 1s', /Did you mean :wait/],
  [':teleport 6379', /no :teleport line.*:wait, :client/],
  ['HELP', /@sorted-set/],
  ['help get', /^ {2}GET key\n {2}summary: .+\n {2}since: 1.0.0\n {2}group: string$/],
  ['HELP object', /OBJECT ENCODING key/],
  ['HELP @sorted_set', /ZADD key/],
  ['HELP wait', /WAIT numreplicas/],
  ['HELP :wait', /:wait 5s/],
  [':help', /:literal/],
  ['HELP zad', /Try HELP zadd/],
])('%s', (line, message) => expect(said(line)).toMatch(message));

test('every command has help in Chinese', () => {
  for (const name of COMMAND_SPECS.keys())
    expect(said(`HELP ${name}`, 'zh')).toMatch(/作用：.*\p{Script=Han}/u);
});

test("every directive's example is valid", () => {
  for (const { example } of DIRECTIVES.values())
    expect(parseLine(example).output?.[0].kind).not.toBe('refused');
});

test('durations', () => {
  expect(['7us', '1.5ms', '2 S', '1m', '.5h', '1d'].map(parseDuration)).toEqual([
    7, 1500, 2e6, 6e7, 18e8, 864e8,
  ]);
  fc.assert(
    fc.property(fc.nat(), (micros) => parseDuration(formatDuration(micros)) === micros),
    { seed: 1 },
  );
});

test('a : line with a million combining marks is refused without being folded', () => {
  expect(parseLine(`:wait e${'\u0301\u0316'.repeat(500_000)}`).output[0].kind).toBe('refused');
  expect(parseLine(':wait ５ｓ')).toEqual({ kind: 'wait', micros: 5_000_000 });
});
