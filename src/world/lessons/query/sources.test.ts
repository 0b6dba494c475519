import { expect, it } from 'vitest';
import { Session } from '../../session';
import { Lessons } from '../service';

/** What is wrong with a lesson that runs `script` and then asserts `checks`. */
async function problemsOf(script, ...checks) {
  const host = { now: () => 0, pause: async () => {} };
  const lines = ['---', 'title: T', '---', '## P', '```run', script, '```', '```assert', ...checks, '```'];
  const opened = await new Lessons(new Session(host), host).open(lines.join('\n'));
  return (opened.problems ?? []).map(({ message }) => message.en);
}

it('sees who waits, and the reply that another client got later', async () => {
  const script = ':client 3\nBLPOP q 0\n:client 2\nBLPOP q 0\n:client 1\nRPUSH q job';
  const checks = ['replies 3 0 = q job', 'count replies 2 = 0', 'clients queues.0.waiters.client = 2'];
  expect(await problemsOf(script, ...checks)).toEqual([]);
});

it('refuses a client that no console has', async () => {
  expect(await problemsOf('PING', 'replies 0 = PONG')).toEqual([expect.stringContaining('replies CLIENT')]);
});

it('reads the loop’s chart and steps', async () => {
  const piped = ['loop totals.execute.count = 3', 'loop totals.read.count = 1', 'loop threads.execute = 1'];
  expect(await problemsOf(':pipeline 3 INCR n', ...piped, 'round (loop micros / 100) = 1')).toEqual([]);
  expect(await problemsOf('INCR n', 'step loop.execute command = INCR')).toEqual([]);
});

it('gives no totals for a chart that leaves work out', async () => {
  expect(await problemsOf(':pipeline 1000 INCR n', 'loop totals.execute.count > 0')).toEqual([
    expect.stringContaining('smaller scene'),
  ]);
});
