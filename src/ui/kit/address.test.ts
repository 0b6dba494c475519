import { expect, test } from 'vitest';
import { isLoopback, readAddress } from './address';

test.each([
  [' Example.edu/redscope ', 'https://example.edu/redscope/'],
  ['192.168.1.5:7379', 'http://192.168.1.5:7379/'],
  ['HTTP://example.edu/r/index.html?embed#v1.9.abc', 'http://example.edu/r/index.html'],
  ['', null],
  ['my laptop', null],
  ['javascript:alert(1)', null],
  ['file:///home/redscope/', null],
])('the address %j is %j', (typed, address) => expect(readAddress(typed)).toBe(address));

test('loopback has several names', () => {
  const hosts = [
    'localhost',
    'app.localhost',
    '127.0.0.1',
    '127.1',
    '[::1]',
    '0.0.0.0',
    '10.0.0.2',
    '127.example.edu',
  ];
  expect(hosts.filter((host) => !isLoopback(`http://${host}:8080/`))).toEqual([
    '10.0.0.2',
    '127.example.edu',
  ]);
});
