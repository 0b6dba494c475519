/** Hash fields that expire. */
import { catalogue } from '../../../kit/text/language';
import { examplesWith } from './example';

const example = examplesWith(
  catalogue(
    { fieldExpiry: ['Let a field expire', 'Redis 8.6 keeps the soonest deadline first'] },
    { fieldExpiry: ['让字段过期', 'Redis 8.6 把最早过期的排在最前'] },
  ),
);

export const FIELDS = [
  example(
    'fieldExpiry',
    'key',
    [
      'HSET session user ada token 9f2c code 4821',
      'HEXPIRE session 300 FIELDS 1 token',
      'HEXPIRE session 5 FIELDS 1 code',
    ],
    {
      needs: '8.6',
      next: [
        ['HSET session token b7e1', 'Does the token keep its deadline?', '令牌的过期时间还在吗？'],
        [':wait 6s', 'Who deletes the code?', '谁来删除验证码？'],
      ],
    },
  ),
];
