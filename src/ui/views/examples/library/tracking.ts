/** The examples of the Tracking view. */
import { catalogue } from '../../../kit/text/language';
import { examplesWith } from './example';

const example = examplesWith(
  catalogue(
    {
      invalidation: ['A cached key changes', 'Both of its readers are told'],
      broadcast: ['Follow a prefix', 'Told of keys that it never read'],
    },
    {
      invalidation: ['被缓存的键变了', '读过它的两个客户端都收到通知'],
      broadcast: ['关注一个前缀', '没读过的键也会通知'],
    },
  ),
);

const reader = (id: number, ...lines: string[]): string[] => [`:client ${id}`, 'HELLO 3', ...lines];

export const TRACKING = [
  example('invalidation', 'tracking', [
    'MSET price 10 stock 3',
    ...reader(2, 'CLIENT TRACKING ON', 'MGET price stock'),
    ...reader(3, 'CLIENT TRACKING ON', 'GET price'),
    ':client 1',
    'SET price 12',
  ]),
  example('broadcast', 'tracking', [
    ...reader(2, 'CLIENT TRACKING ON BCAST PREFIX user: PREFIX cart:'),
    ...reader(3, 'CLIENT TRACKING ON BCAST PREFIX user:'),
    ':client 1',
    'SET user:7 ada',
  ]),
];
