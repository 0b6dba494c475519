import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytes, fromArray } from '../data/bytes';
import { ReplyError } from './error';
import { encodeRequest, RequestParser } from './request';

/** The requests in the text, and then the error's text if there is one. */
function parse(text: string, chunk = text.length, maxBulk = 512 * 1024 * 1024) {
  const parser = new RequestParser(() => maxBulk);
  const results: unknown[] = [];
  try {
    for (let at = 0; at < text.length; at += chunk) {
      parser.feed(bytes(text.slice(at, at + chunk)));
      for (let args = parser.next(); args; args = parser.next()) results.push(args);
    }
  } catch (error) {
    if (!(error instanceof ReplyError)) throw error;
    results.push(error.text);
  }
  return results;
}

test.each([
  [
    'inline requests',
    'SET k "a b"\r\nGET k\n',
    [
      ['SET', 'k', 'a b'],
      ['GET', 'k'],
    ],
  ],
  ['empty requests', '*0\r\n*-5\r\n\r\n \nPING\n', [['PING']]],
  ['line ends that Redis does not check', '*1\rx$4\ryPINGzz', [['PING']]],
  ['the largest count', '*2147483647\r\n', []],
  ['the longest unfinished line', 'a'.repeat(65536), []],
  ['a NUL that hides the end of a line', 'PI\0NG\r\nPING\r\n', []],
])('takes %s', (_, text, requests) => {
  expect(parse(text)).toEqual(requests);
  expect(parse(text, 1)).toEqual(requests);
});

test.each([
  ['invalid multibulk length', '*x\r\n'],
  ['invalid multibulk length', '*01\r\n'],
  ['invalid multibulk length', '*\r\n'],
  ['invalid multibulk length', '*2147483648\r\n'],
  ["expected '$', got '+'", '*1\r\n+a\r\n'],
  ["expected '$', got ' '", '*1\r\n\r\n'],
  ['invalid bulk length', '*1\r\n$-1\r\n'],
  ['invalid bulk length', '*1\r\n$04\r\n'],
  ['invalid bulk length', '*1\r\n$536870913\r\n'],
  ['unbalanced quotes in request', 'ECHO "a\r\n'],
  ['too big inline request', 'a'.repeat(65537)],
  ['too big inline request', 'PI\0NG\r\n' + '\n'.repeat(65536)],
  ['too big mbulk count string', '*' + '1'.repeat(65536)],
  ['too big bulk count string', '*1\r\n$' + '1'.repeat(65536)],
])('reports %s (%#) after the requests before it', (reason, text) => {
  const expected = [['PING'], `ERR Protocol error: ${reason}`];
  expect(parse('PING\r\n' + text)).toEqual(expected);
  expect(parse('PING\r\n' + text, 1)).toEqual(expected);
});

test('obeys the configured bulk limit', () => {
  expect(parse('*1\r\n$4\r\nPING\r\n*1\r\n$5\r\n', 3, 4)).toEqual([
    ['PING'],
    'ERR Protocol error: invalid bulk length',
  ]);
});

test('counts the bytes that are not yet parsed', () => {
  const parser = new RequestParser(() => 100);
  parser.feed(bytes('PING\r\n*1\r\n$4\r\nPI'));
  expect(parser.buffered).toBe(16);
  expect([parser.next(), parser.next(), parser.buffered]).toEqual([['PING'], null, 2]);
});

test('joins a large argument from many chunks', () => {
  const value = bytes('0123456789'.repeat(1_000_000));
  expect(parse(encodeRequest([value]), 100)).toEqual([[value]]);
});

test('reads back encoded requests however they are cut up', () => {
  const argument = fc.uint8Array({ maxLength: 120, size: 'max' }).map((data) => fromArray(data));
  const pipelines = fc.array(fc.array(argument, { minLength: 1 }));
  fc.assert(
    fc.property(pipelines, fc.integer({ min: 1, max: 300 }), (requests, chunk) => {
      expect(parse(requests.map(encodeRequest).join(''), chunk)).toEqual(requests);
    }),
    { seed: 1 },
  );
});
