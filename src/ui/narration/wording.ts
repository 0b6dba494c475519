import type { Trace } from '../../world/api';
import type { Language } from '../kit/text/language';
import type { Stop } from '../state/stops';
import type { Recording } from '../state/store';
import { caption, foldCaption } from './steps';

const TITLE_LENGTH = 160;
const CRON = { en: 'Background work (the cron)', zh: '后台工作（定时任务）' };

/** Of a step or a fold. */
export function stopCaption({ steps }: Trace, stop: Stop, language: Language): string {
  const first = steps[stop.from];
  if (stop.kind === 'step' && first) return caption(first, language);
  return foldCaption(steps.slice(stop.from, stop.to + 1), language);
}

/** The command as it was typed, or the cron. */
export function titleOf({ entry, text, trace }: Recording, language: Language): string {
  if (trace.cause === 'cron') return CRON[language];
  const input = entry?.input ?? text ?? '';
  return input.length > TITLE_LENGTH ? `${input.slice(0, TITLE_LENGTH)}…` : input;
}
