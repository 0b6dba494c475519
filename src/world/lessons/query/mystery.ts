import { Mistake } from '../mistakes/problems';
import { framed, type Source } from './source';

export const MYSTERY_SOURCE: Source = framed('mystery', async ({ timeline }) => {
  const { MYSTERY, mysteryOf } = await import('../../mystery/perform');
  const mystery = mysteryOf(timeline.runner.world);
  if (!mystery) throw new Mistake(MYSTERY.none);
  return mystery;
});
