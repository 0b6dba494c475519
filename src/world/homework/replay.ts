/** Whether the lines that a student handed in meet a challenge. */
import type { Route } from '../../homework/formats';
import { Pacer, type Platform } from '../common/pacer';
import type { Challenge, Lesson } from '../lessons/api';
import { progress } from '../lessons/blocks/challenge';
import { Stopped } from '../lessons/mistakes/problems';
import { copyOf } from '../lessons/query/side-world';
import { TooHeavy } from '../machines/budget';
import { readRun } from '../run/saved';

/** It stops its work once the time is up. */
function pacerUntil(deadline: number, platform: Platform): Pacer {
  const pacer: Pacer = new Pacer({
    now: () => platform.now(),
    async pause() {
      if (platform.now() >= deadline) pacer.stop();
      await platform.pause();
    },
  });
  return pacer;
}

export async function replayRoute(
  { run: { header, lines } }: Lesson,
  { before, goals }: Challenge,
  route: Route,
  deadline: number,
  platform: Platform,
): Promise<'met' | 'unmet' | 'heavy'> {
  // A student may have rewound to before the challenge. After its start comes the lesson's own solution.
  if (route.from > before.line + 1) return 'unmet';
  const read = readRun({ header, lines: [...lines.slice(0, route.from), ...route.lines], now: route.now });
  if ('problem' in read) return 'unmet';
  if (platform.now() >= deadline) return 'heavy';
  const pacer = pacerUntil(deadline, platform);
  try {
    // It is drawn, since a goal may be about the last command's steps.
    const statuses = await pacer.task(async () =>
      progress(goals, await copyOf(read.run, pacer, true), pacer),
    );
    if (!statuses) return 'heavy';
    return statuses.every(({ met }) => met) ? 'met' : 'unmet';
  } catch (error) {
    if (error instanceof Stopped || error instanceof TooHeavy) return 'heavy';
    throw error;
  }
}
