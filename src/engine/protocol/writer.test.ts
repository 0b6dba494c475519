import { expect, test } from 'vitest';
import { ReplyWriter } from './writer';

// Method, argument, RESP2, and RESP3 where it differs.
const CASES: [string, unknown, string, string?][] = [
  ['ok', undefined, '+OK\r\n'],
  ['status', 'PONG', '+PONG\r\n'],
  ['error', 'ERR a\r\nb', '-ERR a  b\r\n'],
  ['integer', -0, ':0\r\n'],
  ['integer', -(2n ** 63n), ':-9223372036854775808\r\n'],
  ['bulk', '\xff\r\n', '$3\r\n\xff\r\n\r\n'],
  ['bulk', 'x'.repeat(256), `$256\r\n${'x'.repeat(256)}\r\n`],
  ['bulkOrNil', '', '$0\r\n\r\n'],
  ['bulkOrNil', null, '$-1\r\n', '_\r\n'],
  ['bulks', ['a', 'bc'], '*2\r\n$1\r\na\r\n$2\r\nbc\r\n'],
  ['double', 3.141, '$5\r\n3.141\r\n', ',3.141\r\n'],
  ['double', -Infinity, '$4\r\n-inf\r\n', ',-inf\r\n'],
  ['nil', undefined, '$-1\r\n', '_\r\n'],
  ['nilArray', undefined, '*-1\r\n', '_\r\n'],
  ['array', 3, '*3\r\n'],
  ['map', 3, '*6\r\n', '%3\r\n'],
  ['set', 3, '*3\r\n', '~3\r\n'],
  [
    'verbatim',
    'This is a verbatim\nstring',
    '$25\r\nThis is a verbatim\nstring\r\n',
    '=29\r\ntxt:This is a verbatim\nstring\r\n',
  ],
];

test.for(CASES)('writes %s (%#) in both protocols', ([method, argument, resp2, resp3 = resp2]) => {
  const writer = new ReplyWriter();
  writer[method](argument);
  expect(writer.take()).toBe(resp2);
  writer.protocol = 3;
  writer[method](argument);
  expect(writer.take()).toBe(resp3);
});

test('a half-written reply can be taken back', () => {
  const writer = new ReplyWriter();
  writer.ok();
  const size = writer.size;
  writer.array(2);
  writer.truncate(size);
  writer.integer(1);
  expect(writer.take()).toBe('+OK\r\n:1\r\n');
  expect(writer.size).toBe(0);
});
