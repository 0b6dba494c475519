import { expect, test } from 'vitest';
import { catalogue, commands } from '../../../world/lessons/catalogue';
import { search } from './search';

const [units, summaries] = [await catalogue(), commands()];
const find = (query: string) => search(query, units, summaries);
const names = (query: string) => find(query).commands.map(({ name }) => name);

test.each([
  ['slave', 'replica', '从节点'],
  ['skiplist', ' Skip  List ', '跳表'],
  ['zset', 'ＺＳＥＴ', '有序集合'],
])('%s, %s and %s find the same things', (first, ...others) => {
  expect(Object.values(find(first)).flat()).not.toEqual([]);
  for (const other of others) expect(find(other)).toEqual(find(first));
});

test.each(['丢数据', '为什么会丢数据', 'Redis会不会丢数据？', '数据丢失怎么办', 'data loss'])(
  '%s finds the lessons on data loss',
  (query) => expect(find(query).lessons).toContain('data-loss'),
);

test('a question finds what its subject does', () => {
  expect(find('什么是跳表？')).toEqual(find('跳表'));
  expect(find('为什么会丢数据')).toEqual(find('丢数据'));
});

test('old and new names find each other', () => {
  expect(names('从节点')).toEqual(expect.arrayContaining(['REPLICAOF', 'SLAVEOF']));
});

test('the thing itself comes first', () => {
  expect(names('zrank')[0]).toBe('ZRANK');
  expect(find('zrank').lessons).toEqual(['skiplists']);
  expect(names('config get')[0]).toBe('CONFIG GET');
});

test('a command is found by a part of its name, and every word must match', () => {
  expect(names('revrange')).toContain('ZREVRANGE');
  expect(find('rehash (.*')).toEqual({ lessons: [], terms: [], commands: [] });
});
