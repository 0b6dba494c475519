import { expect, test } from 'vitest';
import { findMentions } from './mentions';
import { TERMS } from './terms';

const found = (text, language = 'en') =>
  findMentions(text, language).flatMap((piece) => (piece.term ? [`${piece.term}=${piece.text}`] : []));

test('marks the first mention of each term, and loses no text', () => {
  const text = 'Bucket 3 of the expires dict has 2 buckets before it.';
  expect(found(text)).toEqual(['bucket=Bucket', 'expires=expires dict']);
  expect(
    findMentions(text, 'en')
      .map((piece) => piece.text)
      .join(''),
  ).toBe(text);
});

test('leaves quoted data, settings and longer words alone', () => {
  expect(found('“my bucket” and “raw” pass hash-max-listpack-entries, printed as drawn')).toEqual([]);
});

test('finds Chinese terms without spaces, and Latin ones beside Chinese', () => {
  expect(found('过期字典正在rehash，“跳表”在 2 号桶', 'zh')).toEqual([
    'expires=过期字典',
    'rehash=rehash',
    'bucket=桶',
  ]);
});

test.each(['en', 'zh'])('every %s name leads to its own term', (language) => {
  for (const [id, definition] of Object.entries(TERMS)) {
    for (const name of definition[language].names) expect(found(name, language)).toEqual([`${id}=${name}`]);
  }
});
