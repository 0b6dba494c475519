import { expect, test } from 'vitest';
import { wrap } from './wrap';

const within = (length) => (line) => line.length <= length;

test.each([
  ['move to the next node', 11, 3, ['move to the ', 'next node']],
  ['新节点只进新表。然后继续', 7, 3, ['新节点只进新表。', '然后继续']],
  ['a'.repeat(25), 10, 3, ['a'.repeat(10), 'a'.repeat(10), 'aaaaa']],
  ['one two three four', 8, 1, ['one two…']],
])('%s wraps', (text, width, limit, lines) => expect(wrap(text, within(width), limit)).toEqual(lines));
