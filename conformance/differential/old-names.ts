/** Lets the generators and probes, which speak Redis 7.0, be understood by a release with ziplists. */
import { bytes } from '../../src/engine/data/bytes';
import { type Answer, type Send, stringsOf, textOf } from './pair';

function millisOf({ reply }: Answer): bigint {
  const [seconds, micros] = stringsOf(reply).map(BigInt);
  return seconds! * 1000n + micros! / 1000n;
}

/** `PEXPIRETIME`, from a `PTTL` that the server's clock is seen not to have ticked across. */
async function deadlineOf(send: Send, key: string): Promise<Answer> {
  for (;;) {
    const [before, left, after] = await Promise.all([send(['TIME']), send(['PTTL', key]), send(['TIME'])]);
    if (left.raw.startsWith(':-')) return left;
    if (millisOf(before) !== millisOf(after)) continue;
    const value = BigInt(textOf(left.reply)) + millisOf(after);
    return { reply: { type: 'integer', value }, raw: bytes(`:${value}\r\n`) };
  }
}

/** Whether 6.2 saves a consumer named `12` as an integer depends on the byte that happens to follow the name in memory. */
function withoutStreamLength({ reply, raw }: Answer): Answer {
  return { reply, raw: bytes(raw.replace(/(?<=encoding:stream) serializedlength:\d+/, '')) };
}

export function withOldNames(send: Send): Send {
  return async (args) => {
    if (args.length === 2 && args[0] === 'PEXPIRETIME') return deadlineOf(send, args[1]!);
    if (args[0] === 'DEBUG' && args[1] === 'OBJECT') return withoutStreamLength(await send(args));
    if (args[0] !== 'CONFIG') return send(args);
    const words = args.map((word) => word.replace('listpack', 'ziplist'));
    if (words[1] !== 'SET' || words.length < 6 || words.length % 2 === 1) return send(words);
    const each = Array.from({ length: words.length / 2 - 1 }, (_, at) => words.slice(2 * at + 2, 2 * at + 4));
    return (await Promise.all(each.map((pair) => send(['CONFIG', 'SET', ...pair])))).at(-1)!;
  };
}
