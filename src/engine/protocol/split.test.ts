import { expect, test } from 'vitest';
import { bytes } from '../data/bytes';
import { splitArguments } from './split';

test.each([
  [' \t', []],
  ['  SET  k\tv\r\n', ['SET', 'k', 'v']],
  [`"a b" '' c"d e"`, ['a b', '', 'cd e']],
  [String.raw`"\x41\xfF\n\r\t\b\a\"\\\q\x4"`, ['A\xff\n\r\t\b\x07"\\qx4']],
  [String.raw`'it\'s\n' a\n`, ["it's\\n", 'a\\n']],
  [String.raw`'a\\'b'`, ["a\\'b"]],
  ['\va\vb \xa0', ['a\vb', '\xa0']],
  ['a\0 b', ['a']],
])('splits %j', (line, args) => {
  expect(splitArguments(bytes(line))).toEqual(args);
});

test.each(['"a', "it's", '"a"b', `'a'"b"`, '"a\\"', '"a\\', '"a\0"'])(
  'finds the quotes of %j unbalanced',
  (line) => {
    expect(splitArguments(bytes(line))).toBeNull();
  },
);
