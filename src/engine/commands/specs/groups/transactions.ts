import { defineGroup } from '../define';
import { keysFrom } from '../key-spec';

// prettier-ignore
export const TRANSACTIONS = defineGroup('transactions', '@transaction', [
  { name: 'discard',
    summary: 'Drop the commands queued since MULTI.',
    since: '2.0.0', arity: 1, flags: 'noscript loading stale fast allow_busy' },
  { name: 'exec',
    summary: 'Run the commands queued since MULTI, with nothing in between.',
    since: '1.2.0', arity: 1, flags: 'noscript loading stale skip_slowlog' },
  { name: 'multi',
    summary: 'Start queueing commands to run together.',
    since: '1.2.0', arity: 1, flags: 'noscript loading stale fast allow_busy' },
  { name: 'unwatch',
    summary: 'Stop watching all keys.',
    since: '2.2.0', arity: 1, flags: 'noscript loading stale fast allow_busy' },
  { name: 'watch', usage: 'key...',
    summary: 'Make the next EXEC fail if any of these keys changes first.',
    since: '2.2.0', arity: -2, flags: 'noscript loading stale fast allow_busy', keys: [keysFrom(1, 'RO')] },
]);
