import { expect, test } from 'vitest';
import { bytes } from '../data/bytes';
import { ReplyParser } from './reply';

function parse(text: string, chunk = text.length) {
  const parser = new ReplyParser();
  const results = [];
  for (let at = 0; at < text.length; at += chunk) {
    parser.feed(bytes(text.slice(at, at + chunk)));
    for (let result = parser.next(); result; result = parser.next()) results.push(result);
  }
  return results;
}

const array = (...items) => ({ type: 'array', items });
const integer = (value) => ({ type: 'integer', value });

const REPLIES = [
  { raw: '+OK\r\n', reply: { type: 'status', text: 'OK' } },
  { raw: '-ERR syntax error\r\n', reply: { type: 'error', text: 'ERR syntax error' } },
  { raw: ':9223372036854775807\r\n', reply: integer(9223372036854775807n) },
  { raw: '$4\r\n\r\n\0\xff\r\n', reply: { type: 'bulk', text: '\r\n\0\xff' } },
  { raw: '$0\r\n\r\n', reply: { type: 'bulk', text: '' } },
  { raw: '$-1\r\n', reply: { type: 'nil' } },
  { raw: '*-1\r\n', reply: { type: 'nil' } },
  {
    raw: '*3\r\n*0\r\n:-1\r\n*1\r\n*1\r\n:2\r\n',
    reply: array(array(), integer(-1), array(array(integer(2)))),
  },
  { raw: '_\r\n', reply: { type: 'nil' } },
  { raw: '#f\r\n', reply: { type: 'boolean', value: false } },
  { raw: ',-inf\r\n', reply: { type: 'double', text: '-inf' } },
  { raw: '(123\r\n', reply: { type: 'bignumber', text: '123' } },
  { raw: '=6\r\ntxt:hi\r\n', reply: { type: 'verbatim', format: 'txt', text: 'hi' } },
  { raw: '%1\r\n:1\r\n~0\r\n', reply: { type: 'map', items: [integer(1), { type: 'set', items: [] }] } },
  { raw: '>1\r\n|1\r\n:1\r\n:2\r\n:3\r\n', reply: { type: 'push', items: [integer(3)] } },
];

test.each([1, 2, 3, 7, 1000])('reads each type from chunks of %i bytes', (chunk) => {
  expect(parse(REPLIES.map(({ raw }) => raw).join(''), chunk)).toEqual(REPLIES);
});

test('reads a long array from many chunks', () => {
  const text = '*100000\r\n' + ':1\r\n'.repeat(100_000);
  const [{ reply, raw }] = parse(text, 10);
  expect(raw).toBe(text);
  expect(reply).toHaveProperty('items.length', 100_000);
});

test.each(['?1\r\n', ':x\r\n', '$-2\r\n', '\r\n'])('throws on %j', (text) => {
  expect(() => parse(text)).toThrow('Not a RESP reply');
});
