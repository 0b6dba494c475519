/** Hash fields that expire. */
import { examplesWith } from './example';
import { structureText } from './structure-text';

const example = examplesWith(structureText);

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
