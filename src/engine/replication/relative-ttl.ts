import { wordOf } from '../commands/arguments';
import type { Effect } from '../persistence/propagation';
import type { Call } from '../server/call';

/** Before Redis 7 a replica was told how long a key has left, and so kept it longer by the time that the news took. */
export function withRelativeTtl({ args, name, server }: Call, effect: Effect): Effect {
  const [command, key] = effect;
  const option = (from: number): boolean => args.slice(from).some((word) => /^(ex|px)$/.test(wordOf(word)));
  const left = (at: number): bigint => BigInt(effect[at]!) - BigInt(server.now);
  if (name === 'restore' && command !== 'DEL') return args;
  if (command === 'PEXPIREAT' && name !== 'getex') return args;
  if (command === 'PEXPIREAT' && option(2)) return ['PEXPIRE', key!, left(2)];
  if (command === 'SET' && effect[3] === 'PXAT' && (name !== 'set' || option(3)))
    return ['SET', key!, effect[2]!, 'PX', left(4)];
  return effect;
}
