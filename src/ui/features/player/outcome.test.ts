import { expect, test } from 'vitest';
import { reopen, start } from '../../../world/session.test-helpers';
import { failedSince, outcomeOf } from './outcome';

/** How the first line stands after the others. A reload must say the same. */
async function firstLineAfter(script) {
  const { submit, entries, run } = await start();
  const { status } = await submit(script);
  const outcome = outcomeOf(entries[0], entries, status);
  const { opened } = await reopen(run);
  expect(outcomeOf(opened.entries[0], opened.entries, opened.status)).toEqual(outcome);
  return outcome;
}

test.each([
  ['SET a 1\n:disconnect', { outcome: 'done', reply: 'OK' }],
  ['SHUTDOWN NOSAVE\n:disconnect', { outcome: 'done' }],
  ['BLPOP q 0\n:wait 1s', { outcome: 'blocked' }],
  ['BLPOP q 0\n:disconnect', { outcome: 'disconnected' }],
  ['BLPOP q 0\n:disconnect\nBLPOP q 0\n:client 2\nRPUSH q a', { outcome: 'disconnected' }],
  ['BLPOP q 0\n:client 2\nRPUSH q a\n:client 1\nBLPOP q 0', { outcome: 'answered', reply: '1) "q"\n2) "a"' }],
  ['BLPOP q 1\n:wait 2s', { outcome: 'emptyHanded', reply: '(nil)' }],
  ['BLPOP q 0\n:crash', { outcome: 'error', reply: 'Error: Server closed the connection' }],
])('%j', async (script, outcome) => expect(await firstLineAfter(script)).toEqual(outcome));

test.each([
  ['FOO bar', 'FOO bar'],
  ['SET a "b', 'SET a "b'],
  [':wiat 1s', ':wiat 1s'],
  ['FOO bar\n:wait 1s', undefined],
  ['HELP SET', undefined],
])('after %j, the line that failed off the stage is %j', async (script, input) => {
  const { submit, entries } = await start();
  await submit(`SET a 1\n${script}`);
  expect(failedSince(entries[0], entries)?.input).toBe(input);
});
