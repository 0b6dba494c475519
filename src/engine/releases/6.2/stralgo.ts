/** `STRALGO LCS`, which 7.0 turned into `LCS`. It takes two strings as well as two keys. */

import { error, keyword, readOptions } from '../../commands/arguments';
import { lcsOptions, replyWithCommon, textsOfKeys } from '../../commands/lcs';
import { defineGroup } from '../../commands/specs/define';
import { keysAfter } from '../../commands/specs/key-spec';
import type { Bytes } from '../../data/bytes';
import type { Call } from '../../server/call';

export function stralgo(call: Call): void {
  keyword(call.args[1]!, 'lcs');
  let texts: [Bytes, Bytes] | undefined;
  const once = (read: () => [Bytes, Bytes]): void => {
    if (texts) throw error('Either use STRINGS or KEYS');
    texts = read();
  };
  const { wants, options } = lcsOptions();
  readOptions(call.args, 2, {
    ...options,
    strings: (a, b) => once(() => [a, b]),
    keys: (a, b) => once(() => textsOfKeys(call, a, b)),
  });
  if (!texts) throw error('Please specify two strings: STRINGS or KEYS options are mandatory');
  replyWithCommon(call, texts, wants);
}

export const STRALGO = defineGroup('string', '@string', [
  {
    name: 'stralgo',
    usage:
      'LCS ((STRINGS (a b))|(KEYS (key1:key key2:key))) [LEN] [IDX] [MINMATCHLEN length:int] [WITHMATCHLEN]',
    summary: 'Find the longest common subsequence of two strings.',
    since: '6.0.0',
    arity: -2,
    flags: 'readonly movablekeys',
    keys: [keysAfter('KEYS', 2, 'RO access', 1)],
  },
]);
