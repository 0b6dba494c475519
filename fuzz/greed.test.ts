/** A line that asks for too much finishes, can be stopped or is refused, and the run survives it. */
import { expect, test } from 'vitest';
import { start } from '../src/world/session.test-helpers';
import { INTERNAL_ERROR } from './support';

const STARS = `${'a*'.repeat(40)}b`;

test.for([
  ['SETBIT k 4294967295 1', /limit of/],
  ['SETRANGE k 536870911 x', /limit of/],
  ['BITFIELD k SET i64 #67108863 1', /limit of/],
  ['DEBUG POPULATE 1000000000', /limit of|undone/i],
  ['DEBUG POPULATE 1000 key 500000000', /limit of/],
  [':add replica 6380-6395\nDEBUG POPULATE 12000 key 20000', /limit of .* all servers/],
  ['SETRANGE 1 9999999 x\n100 RPUSH l 1\nSORT l GET * STORE b', /limit of/],
  ['SRANDMEMBER s -2000000000', /limit of/],
  ['HRANDFIELD h -2000000000 WITHVALUES', /limit of/],
  ['ZRANDMEMBER z -2000000000', /limit of/],
  [`KEYS ${STARS}`, /empty array/],
  [`SCAN 0 MATCH ${STARS}`, /empty array/],
  ['SCAN 0 COUNT 2000000000', /"0"/],
  ['LPOP l 9223372036854775807', /"1"/],
  ['SETRANGE a 100000 x\nSETRANGE b 100000 y\nLCS a b', /memory|limit of/],
  ['DEBUG SLEEP 1000000000', /./],
  ['EVAL "while true do end" 0', /./],
  ['EVAL "return string.rep(\'x\', 2e9)" 0', /memory|limit/],
  ['1000000 SET k v', /OK/],
  [':wait 1000d', /at most|longest|7/],
  [':wait 7d', /:wait/],
  [':crowd 1000000', /5,?000/],
  [':traffic rate 1000000000', /100,?000/],
])('%s', async ([line, outcome]) => {
  const user = await start(1, { seed: 1, startDate: 0 });
  user.stopEvery(20);
  const submit = async (client, text) => {
    const update = await user.submit(text, client);
    return update.entries
      .flatMap(({ input, output }) => [input, ...output.map(({ text }) => text.en ?? text)])
      .join('\n');
  };
  await submit(1, `SADD s a\nHSET h f v\nZADD z 1 m\nRPUSH l 1\nSET ${'a'.repeat(200)} kept`);
  const printed = await submit(1, line);
  expect(printed).toMatch(outcome);
  expect(printed).not.toContain(INTERNAL_ERROR);
  await submit(2, 'SCRIPT KILL');
  expect(await submit(3, `GET ${'a'.repeat(200)}`)).toContain('"kept"');
  expect(await (await start(1)).session.open(user.run)).toMatchObject({ ok: true, diverged: null });
});
