import { expect, test } from 'vitest';
import { kindOf, nameFor } from './kinds';

test.each([
  ['backup-monday', 'REDIS0010\xfa', 'data'],
  ['log.txt', '*2\r\n$6\r\nSELECT\r\n', 'data'],
  ['log', '#TS:1700000000\r\n*2', 'data'],
  ['dump.rdb', '\x1f\x8b', 'data'],
  ['appendonly.aof.1.incr.aof', '', 'data'],
  ['list.txt', '\r\n# restored\r\nfile appendonly.aof.1.base.rdb seq 1 type b\r\n', 'manifest'],
  ['redis.txt', '# mine\r\nMaxMemory 1gb\r\n', 'config'],
  ['REDIS.CONF', '# all comments', 'config'],
  ['lesson.txt', '---\ntitle: Saving\n---\nsave it first', 'lesson'],
  ['notes.md', 'port 6379', 'lesson'],
  ['run.txt', ' {"redscope": 1}', 'run'],
  ['disk.zip', 'PK\x03\x04\nfile a.rdb seq 1 type b', 'zip'],
  ['disk.tar', 'a\0\0\nfile a.rdb seq 1 type b\nport 1', 'unknown'],
  ['photo.png', '\x89PNG', 'unknown'],
  ['comments', '#\n'.repeat(5000) + '# #'.repeat(5000), 'unknown'],
])('%s', (name, head, kind) => expect(kindOf(name, head)).toBe(kind));

test('an ACL file keeps its name in any letter case', () =>
  expect(['USERS.ACL', 'redis.txt'].map((name) => nameFor(name, 'config'))).toEqual([
    'USERS.ACL',
    'redis.txt.conf',
  ]));
