/** Arguments at the edges of what Redis accepts, and just past them. */
import { encodeUtf8 } from '../../../src/engine/data/bytes';

/** Both sides of every width of a listpack or intset integer, of the shared integers and of a double. */
export const EDGE_INTEGERS = [7n, 12n, 15n, 23n, 31n, 32n, 53n, 62n, 63n]
  .flatMap((bits) => [2n ** bits - 1n, 2n ** bits, -(2n ** bits), -(2n ** bits) - 1n])
  .concat(0n, -1n, 9999n, 10_000n, 1n - 2n ** 63n)
  .map(String);

export const NEARLY_INTEGERS = [
  ...'| 1|1 |+1|-0|007|-|1.0|1e3|0x10|1\0|1\n|one'.split('|'),
  '18446744073709551615',
  '18446744073709551616',
  '-9223372036854775809',
  '9'.repeat(30),
];

export const EDGE_FLOATS = [
  'inf -inf +inf Infinity -INF infinit nan -nan NaN(1) -0 -0.0 0e0 .5 5. +.5e1 . e5 1e 1e+ 1,5 1_0 --1',
  '0.1 0.2 1.1 1000.1 1e-5 0.0001 1e15 1e16 1e17 1e21 1E22 1e-17 5e-18 1e-18 -1e-20 123456789.123456789',
  '1.7976931348623157e308 -1.7976931348623157e308 1.8e308 2.2250738585072014e-308 5e-324 2e-324',
  '1e400 1e-400 1.1e4932 1.2e4932 1e-4940 1e-5000 0x10 0x1.8p1 -0X.1P-2 0x 0x1p 0b1',
  '9007199254740993 4503599627370495.5 4611686018427387904 4611686018427388928',
]
  .flatMap((line) => line.split(' '))
  .concat('', ' 1', '1 ', '\t1', '1\0');

export const ODD_TEXT = [
  ...'| |\0|a\0b|\r\n|\xff|\xff\xfe\x80|"\'\\|*|[a]|(|-|+|%s%n|A|a'.split('|'),
  ...['张三', '排行榜', '你好，世界', 'é', '😀'].map(encodeUtf8),
];

/** Around the limits of embstr, SDS headers, listpack headers and back-lengths, and compact values. */
export const EDGE_LENGTHS = [20, 21, 31, 32, 43, 44, 45, 63, 64, 65, 125, 126, 127, 253, 255, 256];
export const LONG_EDGE_LENGTHS = [4095, 4096, 8170, 8185, 8192, 16_377, 16_378, 16_379];

export const PATTERNS = [
  '* ** ? ?? m* m? m1* *1 *1* ?*?*?*1 -* M* *:* list:* *:[0-2] m[1-3]* m[3-1] [^m]* [a-m]*',
  '[ [] [^ [a- m[1 \\ \\* *\\ [\\]] m\\1 *\0* [\x80-\xff]* [a-\xff]*',
]
  .flatMap((line) => line.split(' '))
  .concat('', encodeUtf8('*三*'));

/** Never a number, so that a damaged command cannot get a deadline near enough for timing to matter. */
export const JUNK = 'nope NX XX GT LT CH GET COUNT MATCH LIMIT WITHSCORES WITHVALUES REV LEFT MIN WEIGHTS DB'
  .split(' ')
  .concat('', '1.5x', 'a\r\nb', '\xff', 'x'.repeat(200), encodeUtf8('错'));
