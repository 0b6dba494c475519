import { expect, test } from 'vitest';
import { Session } from '../../../world/session';
import { headed, roomFor } from '../board/marks';
import { expectTidy, ROOMS } from '../board/tidy.test-helpers';
import { MEMORY } from '../examples/library/memory';
import { layoutSlabs, slabsHeadline } from './slabs';

test('every move is drawn with both its ends, and the heaviest class stays on top', async () => {
  const { seed = 1, setup, command } = MEMORY.find(({ id }) => id === 'defrag');
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  await session.create({ seed, startDate: 1_700_000_000_000 });
  await session.submit(1, setup.join('\n'));
  // A trace has only the first moves of a tick, and slabs begin to empty in later ticks.
  const steps = [];
  for (const line of [command, ...Array(4).fill(':wait 100ms')])
    steps.push(...((await session.submit(1, line)).trace?.trace.steps ?? []));
  const moves = steps.filter(({ kind }) => kind === 'defrag.move');
  expect(moves.some(({ vars }) => vars.used === 1)).toBe(true);
  for (const { frame, vars } of moves)
    for (const room of ROOMS.map(roomFor)) {
      const drawing = headed(slabsHeadline(frame, room), room, (rest) => layoutSlabs(frame, rest));
      const { items, links } = drawing;
      expectTidy(drawing, room);
      expect(links).toHaveLength(1);
      expect(items.find(({ data }) => data?.move === 'from').data.used).toBe(vars.used - 1);
      expect(items.flatMap(({ data }) => data?.class ?? [])).toEqual([...new Set([256, vars.size])]);
    }
}, 60_000);
