import type { Version } from '../api';
import type { Pacer } from '../common/pacer';
import type { OpenedLesson } from './api';
import { readOpening } from './head';
import { Problems } from './mistakes/problems';
import { openLesson } from './open';

/** Hand-ins are marked on the seed that this leads to, so it must stay as it is. */
const TRIES = 8;

/**
 * Opens a lesson that allows any seed on the first, from `seed` up, on which all its checks hold. Any other
 * lesson, and one that holds on none of those tried, opens on its own.
 */
export async function openOnSeed(
  text: string,
  pacer: Pacer,
  seed?: number,
  version?: Version,
): Promise<OpenedLesson> {
  const problems = new Problems();
  const opening = await problems.attempt(1, () => readOpening(text, problems));
  for (let tried = 0; seed !== undefined && opening?.head.anySeed && tried < TRIES; tried++) {
    const opened = await openLesson(text, pacer, undefined, version, seed + tried);
    if (opened.ok || opened.stopped) return opened;
  }
  return openLesson(text, pacer, undefined, version);
}
