import { expect, test } from 'vitest';
import { hashPassword } from '../../engine/acl/hash';
import { encodeUtf8 } from '../../engine/data/bytes';
import { Passwords } from './passwords';
import { WITH_PASSWORD, WITHOUT_PASSWORD } from './passwords.test-helpers';

const hide = (line: string): string => new Passwords().hideInLine(line);

test.each(WITH_PASSWORD)('%s loses its password', (line) => {
  expect(hide(line)).not.toContain('s3cret');
  expect(hide(line)).toContain('hidden-');
});

test.each(WITHOUT_PASSWORD)('%s stays as it is', (line) => expect(hide(line)).toBe(line));

test.each([
  ['HELLO 3 AUTH default x SETNAME me', 'HELLO 3 AUTH default hidden-1 SETNAME me'],
  ['MIGRATE h 1 "" 0 5 AUTH x KEYS auth b', 'MIGRATE h 1 "" 0 5 AUTH hidden-1 KEYS auth b'],
  [
    'CONFIG SET requirepass x hz 20 masterauth y',
    'CONFIG SET requirepass hidden-1 hz 20 masterauth hidden-2',
  ],
  [':pipeline AUTH x ; GET x ; 2 AUTH "\\x78"', ':pipeline AUTH hidden-1 ; GET x ; 2 AUTH hidden-1'],
  [':restart --requirepass a b --hz 20', ':restart --requirepass hidden-1 --hz 20'],
  ['SENTINEL SET m auth-pass x quorum 2', 'SENTINEL SET m auth-pass hidden-1 quorum 2'],
  ['sentinel auth-pass m x', 'sentinel auth-pass m hidden-1'],
  ['CONFIG SET requirepass ""', 'CONFIG SET requirepass ""'],
  ['SET url "redis://a:x@h" EX 10', 'SET url "redis://hidden-1@h" EX 10'],
  ['HSET h requirepass "x y" port 1', 'HSET h requirepass "hidden-1" port 1'],
  [':pipeline PING;AUTH x ; GET a', ':pipeline PING;AUTH hidden-1 ; GET a'],
  [`EVAL "return redis.pcall('auth','x')" 0`, `EVAL "return redis.pcall('auth','hidden-1')" 0`],
])('%s keeps the rest', (line, hidden) => expect(hide(line)).toBe(hidden));

test.each([
  '# requirepass s3cret',
  "  MASTERAUTH 's3cret'",
  'requirepass "s3cret',
  'requirepass "a"b s3cret',
  'requirepass #s3cret',
  'requirepass new # was s3cret',
  'port 6379 # requirepass s3cret',
  'user ada on >你s3cret',
  'user ada on #s3cret',
  'user ada on >new # was s3cret',
  'tls-key-file-pass s3cret',
  'user ada on >s3cret ~* +@all',
  'user ada on ">s3cret too" #s3cret',
  'sentinel auth-pass mymaster s3cret',
])('in a config, %s is hidden', (line) => {
  const hidden = new Passwords().hideInConfig(encodeUtf8(`port 1\r\n${line}\r\nhz 20 # often\r\n`));
  expect(hidden).toMatch(/^port 1\r\n.+\r\nhz 20 # often\r\n$/);
  expect(hidden).not.toContain('s3cret');
});

test('the passwords of a lesson that goes with the run stay', () => {
  const passwords = new Passwords('```run\nCONFIG SET requirepass taught\n```');
  expect(passwords.hideInLine(':pipeline AUTH taught ; AUTH mine')).toBe(
    ':pipeline AUTH taught ; AUTH hidden-1',
  );
});

test('a user keeps its name, and a hash shares the stand-in of its password', () => {
  const hash = hashPassword(encodeUtf8('芝麻'));
  const passwords = new Passwords();
  passwords.meetUsersOf(encodeUtf8('user bob on nopass'));
  const lines = [
    [`ACL SETUSER ada on #${hash} #abc`, 'ACL SETUSER ada on >hidden-1 "#hidden-2"'],
    ['AUTH ada 芝麻', 'AUTH ada hidden-1'],
    ['HELLO 3 AUTH bob 芝麻', 'HELLO 3 AUTH bob hidden-1'],
    ['AUTH open 芝麻', 'AUTH hidden-3 hidden-1'],
    ['AUTH ada', 'AUTH hidden-4'],
    [`:restart --user "cy on #${hash} ~*"`, ':restart --user "cy on >hidden-1 ~*"'],
    ['MIGRATE h 1 k 0 5 AUTH2 cy 芝麻', 'MIGRATE h 1 k 0 5 AUTH2 cy hidden-1'],
    [`ACL SETUSER ada !${hash}`, 'ACL SETUSER ada <hidden-1'],
  ];
  expect(lines.map(([line]) => passwords.hideInLine(line))).toEqual(lines.map(([, hidden]) => hidden));
});

test('a stand-in is like nothing that stays', () => {
  const passwords = new Passwords('```run\nCONFIG SET requirepass hidden-1\n```');
  const lines = ['AUTH hidden-1', 'AUTH wrong', 'login "\\x68idden-2"', 'AUTH hidden-3'];
  passwords.keepApartFrom(lines);
  expect(lines.map((line) => passwords.hideInLine(line))).toEqual([
    lines[0],
    'AUTH hidden-3',
    lines[2],
    'AUTH hidden-4',
  ]);
});

test.each([' ', ';', '"', ' #', ':on ', 'redis://', 'redis-cli ', "call('hello'", 'a'])(
  'a long line of “%s” is searched in good time',
  (piece) => {
    const line = `SET author ${piece.repeat(50_000 / piece.length)}`;
    expect(hide(line)).toBe(line);
  },
);

test('a config’s line with a faulty quote stays faulty', () => {
  expect(new Passwords().hideInConfig(encodeUtf8('requirepass "s3cret'))).toBe('requirepass "hidden-1');
});
