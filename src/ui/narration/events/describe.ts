import { describe, type Described, type Telling } from '../../../narrative/describe';
import { lapse } from '../../../narrative/format';
import type { Beat, Message } from '../../../world/api';
import type { Language } from '../../kit/text/language';
import { timeText } from './text';

export function describeBeat(
  beat: Beat,
  language: Language,
  telling?: Telling,
): Pick<Described, 'tone' | 'sentence'> {
  if ('event' in beat) return describe(beat.event, language, telling);
  if ('message' in beat) return { tone: 'plain', sentence: labelOf(beat.message, language) };
  const { worker, kind, label, result } = beat.line;
  const { labSteps } = timeText[language];
  const befell = !['redis', 'database', 'work', 'wait', 'resume'].includes(kind);
  const done = result ? ` → ${result}` : '';
  return { tone: befell ? 'bad' : 'plain', sentence: `${labSteps[kind](worker)}${label}${done}` };
}

/** What the kernels send has no words of its own. */
export function labelOf({ kind, label }: Message, language: Language): string {
  return kind === 'data' ? label : timeText[language].signals[kind];
}

export function fateOf({ lost, arrivesAt, sentAt }: Message, language: Language): string {
  const text = timeText[language];
  if (lost) return text.lost;
  return arrivesAt === null ? text.held : text.arrives(lapse(arrivesAt - sentAt));
}
