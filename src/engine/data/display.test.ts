import { expect, test } from 'vitest';
import { splitArguments } from '../protocol/split';
import { encodeUtf8 } from './bytes';
import { quote, show } from './display';

test.each([
  ['\u0301', '\\xcc\\x81'],
  ['\u{1f3fb}', '\\xf0\\x9f\\x8f\\xbb'],
  ['\u0e33', '\\xe0\\xb8\\xb3'],
  ['\u1161', '\\xe1\\x85\\xa1'],
  ['\ufe0f', '\\xef\\xb8\\x8f'],
])('one character carries at most 30 of %j, and the rest are escaped', (mark, escaped) => {
  const text = encodeUtf8(`e${mark.repeat(1000)}`);
  expect(show(text)).toBe(`e${mark.repeat(30)}${escaped.repeat(970)}`);
  expect(splitArguments(encodeUtf8(quote(text)))).toEqual([text]);
});

test('text with many marks on different characters stays text', () => {
  const text = 'e\u0301 हिन्दी น้ำ 👍🏻 한'.normalize('NFD').repeat(100) + 'é\u0301'.repeat(100);
  expect(show(encodeUtf8(text))).toBe(text);
});
