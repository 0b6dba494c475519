import type { LabFrame } from '../../../../world/labs/api';
import { type Headline, seconds, type Sheet } from './sheet';

/** With traffic, a violation is news for this share of the lab's time. */
const NEWS = 0.04;

/** The checker's words, if it has just found something. By hand, until the next line. */
export function news(sheet: Sheet, { violations, steps, byHand, now, card }: LabFrame): Headline | null {
  const last = violations.at(-1);
  if (!last) return null;
  const lines = steps.filter(({ background, at }) => !background && at > last.at);
  const fresh = byHand ? lines.length === 0 : now - last.at < NEWS * card.seconds * 1000;
  if (!fresh) return null;
  const words = sheet.say(last.detail).replace(/[.。]$/, '');
  // With traffic the picture has moved on since.
  return { words: byHand ? words : `${seconds(last.at)} s · ${words}`, tone: 'removed' };
}

/** What the checker has counted, once the lab is over, or what ended it. */
export function outcome(sheet: Sheet, { card, counts, fault }: LabFrame): Headline {
  if (fault?.fatal) return { words: sheet.text.failed(fault.line), tone: 'removed' };
  const found = Object.entries(card.counts)
    .filter(([name, { kind }]) => kind === 'violation' && counts[name]! > 0)
    .map(([name, { label }]) => `${sheet.say(label)} ×${counts[name]}`);
  return found.length > 0
    ? { words: sheet.text.endedWith(found[0]!), tone: 'removed' }
    : { words: sheet.text.endedClean };
}
