import type { Trace } from '../../../world/api';
import { caption, foldCaption } from '../../narration/steps';
import type { Language } from '../../kit/text/language';
import type { Recording } from '../../state/cursor';
import { playerText } from './text';
import type { Stop } from '../../state/stops';

const TITLE_LENGTH = 160;

export function stopCaption({ steps }: Trace, stop: Stop, language: Language): string {
  if (stop.kind === 'before' || stop.kind === 'after') return playerText[language][stop.kind];
  const first = steps[stop.from];
  if (stop.kind === 'step' && first) return caption(first, language);
  return foldCaption(steps.slice(stop.from, stop.to + 1), language);
}

/** The command as it was typed, or the cron. */
export function titleOf({ entry, trace }: Recording, language: Language): string {
  if (trace.cause === 'cron') return playerText[language].cron;
  const input = entry?.input ?? '';
  return input.length > TITLE_LENGTH ? `${input.slice(0, TITLE_LENGTH)}…` : input;
}
