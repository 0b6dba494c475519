import { expect, it } from 'vitest';
import { see, start } from '../world/session.test-helpers';
import { CONTRADICTABLE, contradicted } from './contradictions';
import { CLAIMS } from './topics';

const fields = (count) => `EVAL "for i = 1, ${count} do redis.call('HSET', 'h', i, i) end" 0`;
const CLUSTER = { topology: 'cluster' };
const SENTINEL = { topology: 'sentinel' };
const OLD = { version: '6.2' };

/** The claims that the last line contradicts. */
const CASES = [
  ['HSET 购物车 f v ; object encoding 购物车', ['ziplist']],
  ['SELECT 2 ; ZADD z 1 a ; OBJECT ENCODING "z"', ['ziplist']],
  ['HSET h f v ; OBJECT ENCODING h', [], OLD],
  ['SADD s a ; OBJECT ENCODING s', [], { version: '7.2' }],
  [`${fields(128)} ; OBJECT ENCODING h`, ['ziplist']],
  [`${fields(129)} ; OBJECT ENCODING h`, ['hash-limit', 'ziplist']],
  [`${fields(513)} ; OBJECT ENCODING h`, []],
  ['CONFIG GET hash-max-*', ['hash-limit']],
  ['CONFIG SET hash-max-listpack-entries 128 ; CONFIG GET hash-max-*', []],
  ['RPUSH l a ; OBJECT ENCODING l', ['linked-list']],
  ['SADD s 1 ; OBJECT ENCODING s', ['intset']],
  ['DEBUG STRUCTSIZE', ['sds-header']],
  ['SET k "very long string..." ; OBJECT ENCODING k', ['raw']],
  ['SET k cat ; OBJECT ENCODING k', []],
  ['SETRANGE k 536870912 x', ['string-size']],
  ['GEOADD g 13.361389 38.115556 Palermo ; ZRANGE g 0 -1 WITHSCORES', ['geo']],
  ['ZADD g 3479099956230698 a ; ZSCORE g a', []],
  ['CONFIG SET maxmemory-policy foo', ['six-policies']],
  ['CONFIG SET maxmemory-policy allkeys-lfu', ['six-policies']],
  ['SET a 1 ; CONFIG SET maxmemory 1 ; SET x y ; DEL a', ['full-server']],
  ['SET a 1 ; DEL a', []],
  ['SET a 1 ; UNLINK a ; INFO memory', ['unlink']],
  ['INFO', []],
  ['SET a 1 ; redis-cli --bigkeys', ['bigkeys']],
  ['CONFIG GET appenddirname', ['rewrite-buffer']],
  ['CONFIG GET save', ['save-rules']],
  ['HELLO 3 ; CONFIG GET save', ['save-rules']],
  ['SET a 1 ; SAVE ; :restart --appendonly yes ; DBSIZE', ['restore']],
  ['CONFIG GET repl-diskless-sync', ['full-sync']],
  ['CONFIG GET repl-diskless-sync', [], OLD],
  [
    'CONFIG SET repl-backlog-size 16kb ; 600 INCR a-counter-with-a-long-name ; INFO replication',
    ['backlog'],
    { topology: 'replicas' },
  ],
  [
    ':connect 26379 ; SENTINEL SET mymaster quorum 1 ; :crash 6379 26380 26381 ; :wait 7s ; SENTINEL MASTER mymaster',
    ['odown'],
    SENTINEL,
  ],
  [':connect 26379 ; GET a', ['sentinel-proxy'], SENTINEL],
  [':on 26379 GET a', ['sentinel-proxy'], SENTINEL],
  ['CLUSTER KEYSLOT user:1', ['slot-numbers', 'slot-mask'], CLUSTER],
  [':connect 6382 ; GET bar', ['cluster-reads'], CLUSTER],
  ['MSET {u}a 1 {u}b 2', ['multi-key'], CLUSTER],
  ['MSET a 1 b 2', [], CLUSTER],
  ['MSET a 1 b 2', []],
  ['CLUSTER MIGRATE a', ['migrate'], CLUSTER],
  ['SET a "1" ; INCR a', ['incr']],
  [':client 2 ; SUBSCRIBE cache:* ; :client 1 ; PUBLISH cache:a x', ['subscribe']],
  ['CONFIG SET io-threads 4', ['io-threads']],
  [':literal ; LPUSH tasks "task1" # List push', ['comments']],
  ['LPUSH tasks task1 # List push', []],
  ['RPUSH tasks "a # b"', []],
];

it.each(CASES.map(([script, ids, options]) => [script, ids, options ?? {}]))(
  '%s contradicts %j in %j',
  async (script, ids, options) => {
    const { session, submit, entries } = await start(0, options);
    const { status } = await submit(script.replaceAll(' ; ', '\n'));
    const last = entries.findLastIndex(({ line }) => line !== null);
    const valueOf = async (key) => (await see(session, 'key', key)).value;
    expect(await contradicted(entries, last, status, valueOf)).toEqual(ids);
  },
);

it('has a case for every rule, and a claim', () => {
  expect(new Set(CASES.flatMap(([, ids]) => ids))).toEqual(new Set(CONTRADICTABLE));
  expect(CLAIMS.map(({ id }) => id)).toEqual(expect.arrayContaining(CONTRADICTABLE));
});
