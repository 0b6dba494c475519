import { expect, test } from 'vitest';
import { entriesOf, entryLines } from './transcript';

const entry = (client, input, more = {}) => ({
  client,
  prompt: '> ',
  input,
  output: [],
  landmarks: [],
  ...more,
});
const read = (lines) => lines.map((line) => line.map(({ text, ink }) => `${ink}:${text}`).join(''));

test('a tab shows its own entries and the background’s, since it was cleared', () => {
  const clear = entry(1, 'CLEAR', { output: [{ kind: 'clear' }] });
  const entries = [entry(1, 'a'), entry(2, 'b'), clear, entry(null, ''), entry(1, 'c'), entry(2, 'd')];
  const inputs = (client, cleared) => entriesOf(client, entries, cleared).map(({ input }) => input);
  expect(inputs(1)).toEqual(['', 'c']);
  expect(inputs(2)).toEqual(['b', '', 'd']);
  expect(inputs(2, entries[3])).toEqual(['d']);
});

test('replies, errors, notes and landmarks differ in more than colour', () => {
  const output = [
    { kind: 'tidied', text: { en: 'Dropped a comment.', zh: '去掉了注释。' } },
    { kind: 'reply', text: '1) "a"\n2) "b"' },
    { kind: 'error', text: '(error) ERR no' },
  ];
  const landmarks = [{ kind: 'conversion', key: 'h', from: 'listpack', to: 'hashtable' }];
  expect(read(entryLines(entry(1, 'X', { output, landmarks }), 'zh'))).toEqual([
    'prompt:> plain:X',
    'quiet:│ 去掉了注释。',
    'plain:1) "a"',
    'plain:2) "b"',
    'error:(error) ERR no',
    'mark:⇄  “h”编码转换：listpack -> hashtable',
  ]);
});

test('background work is one quiet line', () => {
  const landmarks = [{ kind: 'rehashEnd', target: 'keys', key: null, size: 8 }];
  expect(read(entryLines(entry(null, '', { landmarks }), 'en'))).toEqual([
    'quiet:◆  keyspace rehash done: 8 buckets · in the background',
  ]);
});

test('notes and errors break between words, and data is left whole', () => {
  const output = [
    { kind: 'error', text: 'ERR value is wrong' },
    { kind: 'hint', text: { zh: '请在这里输入，然后 SHUTDOWN' } },
    { kind: 'reply', text: '"a long value stays"' },
  ];
  expect(read(entryLines(entry(1, 'X', { output }), 'zh', 14)).slice(1)).toEqual([
    'error:ERR value is ',
    'error:wrong',
    'note:│ 请在这里输',
    'note:│ 入，然后 ',
    'note:│ SHUTDOWN',
    'plain:"a long value stays"',
  ]);
});
