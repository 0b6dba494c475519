import { expect, test } from 'vitest';
import { encodeUtf8 } from '../../engine/data/bytes';
import { ReplyParser } from '../../engine/protocol/reply';
import { parseLine } from './parse';
import { Printout } from './printout';

function print(line, replies, limit = { lines: 1000, characters: 1000 }, micros = 0) {
  const { args, filter } = parseLine(line);
  const printout = new Printout(limit, filter);
  const parser = new ReplyParser();
  parser.feed(replies);
  for (let answer = parser.next(); answer; answer = parser.next()) printout.add(args, answer.reply);
  return printout.take(micros).map(({ text }) => text.en ?? text);
}

const bulk = (text) => `$${text.length}\r\n${text}\r\n`;

test.each([
  ['+OK\r\n', 'OK'],
  [':-9223372036854775808\r\n', '(integer) -9223372036854775808'],
  ['$-1\r\n', '(nil)'],
  ['*0\r\n', '(empty array)'],
  ['-ERR no\r\n', '(error) ERR no'],
  [bulk(''), '""'],
  [bulk(encodeUtf8('你好 "a"')), '"你好 \\"a\\""'],
  [bulk('\x1b[2J\xff\n'), '"\\x1b[2J\\xff\\n"'],
  ['-ERR \x1b[2J\r\n', '(error) ERR \\x1b[2J'],
])('%j prints as %s', (reply, text) => expect(print('GET a', reply)).toEqual([text]));

test('indexes are padded, and nested arrays line up under their first item', () => {
  const [text] = print('SCAN 0', `*2\r\n${bulk('0')}*10\r\n${':1\r\n'.repeat(9)}*2\r\n*0\r\n$-1\r\n`);
  const lines = text.split('\n');
  expect(lines.slice(0, 3)).toEqual(['1) "0"', '2)  1) (integer) 1', '    2) (integer) 1']);
  expect(lines.slice(-2)).toEqual(['   10) 1) (empty array)', '       2) (nil)']);
});

test('INFO and its like are printed raw', () => {
  expect(print('info', bulk('# A\r\nb:1\r\n\r\n# C\r\n'))).toEqual(['# A\nb:1\n\n# C']);
  expect(print('DEBUG HTSTATS 0', bulk('a\nb\n'))).toEqual(['a\nb']);
});

test(':grep sees the lines that a pipe would', () => {
  const keys = `*3\r\n${bulk('user:1')}${bulk('a user')}${bulk('USER:2')}`;
  expect(print(':grep -i ^user KEYS *', keys)).toEqual(['user:1\nUSER:2']);
  expect(print(':grep -v user KEYS *', keys)).toEqual(['USER:2']);
});

test('a long reply is cut with a note, and one that just fits is not', () => {
  const limit = { lines: 2, characters: 30 };
  expect(print('KEYS *', '*2\r\n+a\r\n+b\r\n', limit)).toEqual(['1) a\n2) b']);
  expect(print('KEYS *', '*3\r\n+a\r\n+b\r\n+c\r\n', limit)).toEqual([
    '1) a\n2) b',
    expect.stringContaining('2 lines'),
  ]);
  expect(print('GET a', bulk('x'.repeat(500)), limit)[0]).toBe(`"${'x'.repeat(29)}…`);
});

test('a cut repeat still shows its last reply', () => {
  for (const times of [3, 4]) {
    const replies = Array.from({ length: times }, (_, index) => `:${index + 1}\r\n`).join('');
    expect(print(`${times} INCR n`, replies, { lines: 2, characters: 99 }).at(-1)).toBe(`(integer) ${times}`);
  }
});

test('a slow line tells its time', () => {
  expect(print('DEBUG SLEEP 1.5', '+OK\r\n', undefined, 1_500_104)).toEqual(['OK\n(1.50s)']);
});

test.each([
  ['GTE pet', 'unknown command', 'Did you mean: GET key'],
  ['HGETAL h', 'unknown command', 'Did you mean: HGETALL key'],
  ['r.get(key)', 'unknown command', 'The command is: GET key'],
  ['OBJECT ENCODNG k', 'unknown subcommand', 'Did you mean: OBJECT ENCODING key'],
  ['SET a\u3000b', 'wrong number of arguments', 'does not separate arguments'],
])('%s gets the error and then advice', (line, error, advice) => {
  expect(print(line, `-ERR ${error}\r\n`)).toEqual([`(error) ERR ${error}`, expect.stringContaining(advice)]);
});
