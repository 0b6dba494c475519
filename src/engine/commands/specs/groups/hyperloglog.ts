import { defineGroup } from '../define';
import { INSERTS, keyAt, keysFrom } from '../key-spec';

// prettier-ignore
export const HYPERLOGLOG = defineGroup('hyperloglog', '@hyperloglog', [
  { name: 'pfadd', usage: 'key [element...]',
    summary: 'Show elements to a HyperLogLog, which estimates how many differ.',
    since: '2.8.9', arity: -2, flags: 'write denyoom fast', keys: [INSERTS] },
  { name: 'pfcount', usage: 'key...',
    summary: 'Estimate how many different elements were added.',
    since: '2.8.9', arity: -2, flags: 'readonly', keys: [keysFrom(1, 'RW access')] },
  { name: 'pfdebug', usage: 'subcommand key',
    summary: 'Look at the registers inside a HyperLogLog.',
    since: '2.8.9', arity: 3, flags: 'write denyoom admin', keys: [keyAt(2, 'RW access')] },
  { name: 'pfmerge', usage: 'destkey:key sourcekey:key...',
    summary: 'Combine several HyperLogLogs into one.',
    since: '2.8.9', arity: -2, flags: 'write denyoom',
    keys: [keyAt(1, 'RW access insert'), keysFrom(2, 'RO access')] },
  { name: 'pfselftest',
    summary: 'Have the server check its own HyperLogLog code.',
    since: '2.8.9', arity: 1, flags: 'admin' },
]);
