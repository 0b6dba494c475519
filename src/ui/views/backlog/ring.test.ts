import { expect, test } from 'vitest';
import { see, start } from '../../../world/session.test-helpers';
import { eventsIn } from '../../state/beats';
import { expectTidy, ROOMS } from '../board/tidy.test-helpers';
import { layoutBacklog } from './layout';
import { sourceFor } from './places';

const write = (kilobytes) => `SET k ${'x'.repeat(kilobytes * 1000)}\n:wait 100ms`;
const DROP = ':on 6381 CLIENT KILL TYPE master\n:isolate 6381\n:wait 100ms';

async function world() {
  const { session, submit } = await start(0, { topology: 'replicas' });
  return async (lines) => {
    await submit(lines);
    const frame = await see(session, 'network');
    const events = eventsIn((await see(session, 'beats', { what: 'event' })).behind);
    const draw = (room) => layoutBacklog(frame, sourceFor(frame, '6379'), '', room, events);
    for (const room of ROOMS) expectTidy(draw(room), room);
    const { items } = draw(ROOMS[0]);
    const words = (id) =>
      items
        .find((item) => item.id === id)
        ?.labels.flatMap(({ spans }) => spans.map(({ text }) => text))
        .join('');
    return {
      ...items.find(({ id }) => id === 'ring').data,
      headline: words('headline'),
      outcome: words('outcome'),
      next: words('next'),
      size: words('ring'),
      more: words('more'),
      c: words('replica/6381'),
    };
  };
}

test('a replica goes on where it stopped, until the master laps it', async () => {
  const after = await world();
  expect(await after('CONFIG SET repl-backlog-size 16kb')).toMatchObject({ owed: 0, outcome: undefined });
  expect(await after(`${DROP}\n${write(4)}`)).toMatchObject({
    owed: 8,
    headline: 'What C missed is still in the ring',
  });
  expect((await after(':heal\n:wait 2s')).outcome).toMatch(/^Partial resync of C/);
  expect(
    await after(`${DROP}\nCLIENT KILL TYPE replica\n:wait 1s\n${write(30)}\n${write(30)}\n${write(30)}`),
  ).toMatchObject({
    owed: 32,
    headline: 'C missed too much: full sync needed',
    next: 'When C is back, it must copy every key again',
    size: '16.0 KiBbacklog',
  });
  expect((await after(':heal\n:wait 2s')).headline).toBe('C waits for a full copy of A');
  expect((await after(':wait 6s')).outcome).toMatch(/^Full sync of C/);
});

test('only the overwritten part of what a replica missed is marked as lost', async () => {
  const after = await world();
  await after(`CONFIG SET repl-backlog-size 16kb\n${write(4)}\n${DROP}\nCLIENT KILL TYPE replica\n:wait 1s`);
  const { lost, c } = await after(Array(9).fill(write(4)).join('\n'));
  expect(c).toContain('is overwritten');
  expect(lost).toBeGreaterThan(0);
  expect(lost).toBeLessThan(32);
});

test('a cut that the connection outlives needs no resync', async () => {
  const after = await world();
  const during = await after(':isolate 6381\nSET a 1\n:wait 1s');
  expect(during).toMatchObject({ outcome: undefined, c: expect.stringContaining('limit 256.0 MiB') });
  expect((await after(':heal\n:wait 1s')).outcome).toBe('No resync was needed: the connection never closed');
});

test('the replicas that are left out are counted', async () => {
  const after = await world();
  const added = ':add node --replicaof 127.0.0.1 6379\n'.repeat(6);
  expect((await after(`${added}:wait 7s`)).more).toMatch(/^and 5 more/);
});
