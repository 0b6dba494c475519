import { expect, test } from 'vitest';
import { start } from '../../world/session.test-helpers';
import { findStep, nameStep } from './place';

test('a step is found again by its name, whatever steps a later release adds around it', async () => {
  const { submit } = await start();
  const { steps } = (await submit('MSET a 1 b 2 c 3 d 4 e 5')).trace.trace;
  const later = steps.flatMap((step) => [{ kind: 'added.later' }, step]);
  expect(new Set(steps.map(({ kind }) => kind)).size).toBeLessThan(steps.length);
  for (const [position, step] of steps.entries())
    expect(later[findStep(later, nameStep(steps, position))]).toBe(step);
  expect(findStep(later, nameStep(steps, -1))).toBe(-1);
  expect(findStep(later, nameStep(steps, steps.length))).toBe(later.length);
});
