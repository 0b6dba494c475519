/** Which entries a tab shows, and how each one reads. */
import type { Entry, Landmark, Output } from '../../../../world/api';
import type { Language } from '../../../kit/text/language';
import { differenceWords } from '../../../narration/differences/code';
import { describeLandmark } from '../../../narration/steps';
import { TEXT } from './text';
import type { Ink, Span } from './ink';
import { wrapWords } from './wrap';

const GLYPHS: Record<Landmark['kind'], string> = {
  rehashStart: '◇',
  rehashEnd: '◆',
  conversion: '⇄',
  expiry: '×',
  eviction: '↑',
  defrag: '≡',
  fork: '»',
  childDone: '«',
};

export const clears = (entry: Entry): boolean => entry.output.some(({ kind }) => kind === 'clear');

/** A client's own entries and the background's, since the last `CLEAR` or the entry that Ctrl+L cleared. */
export function entriesOf(client: number, entries: Entry[], cleared: Entry | undefined): Entry[] {
  const own = entries.filter((entry) => entry.client === client || entry.client === null);
  return own.slice(own.findLastIndex((entry) => entry === cleared || clears(entry)) + 1);
}

const lines = (text: string, ink: Ink): Span[][] => text.split('\n').map((line) => [{ text: line, ink }]);

/** Sentences break between words. Data is left to the terminal, so that a copy of it has no line breaks. */
const prose = (text: string, ink: Ink, columns: number, margin = ''): Span[][] =>
  text
    .split('\n')
    .flatMap((line) => wrapWords(line, columns - margin.length))
    .map((row) => [{ text: margin + row, ink }]);

/** Redscope's own words have a bar in the margin, so that nobody takes them for Redis's. */
export const note = (text: string, ink: Ink, columns: number): Span[][] => prose(text, ink, columns, '│ ');

function outputLines(output: Output, language: Language, columns: number): Span[][] {
  switch (output.kind) {
    case 'reply':
      return lines(output.text, 'plain');
    case 'error':
      return prose(output.text, 'error', columns);
    case 'refused':
      return note(output.text[language], 'error', columns);
    case 'tidied':
      return note(output.text[language], 'quiet', columns);
    case 'hint':
    case 'help':
      return note(output.text[language], 'note', columns);
    case 'clear':
      return [];
  }
}

/** Everything under the command's own line. */
export function answerLines(entry: Entry, language: Language, columns = Infinity): Span[][] {
  const where = entry.node === undefined ? '' : ` · ${entry.node}`;
  const marks = entry.landmarks.map((landmark): Span[] => {
    // Fonts may draw these glyphs and arrows two cells wide, where the terminal allows them one.
    const text = `${GLYPHS[landmark.kind]}  ${describeLandmark(landmark, language).replace(/→(?=[^”]*$)/, '->')}`;
    return entry.client === null
      ? [{ text: `${text} · ${TEXT[language].background}${where}`, ink: 'quiet' }]
      : [{ text, ink: 'mark' }];
  });
  const other = (entry.differs && differenceWords.peek()?.differenceLines(entry.differs, language)) ?? [];
  return [...entry.output.flatMap((output) => outputLines(output, language, columns)), ...marks, ...other];
}

export function entryLines(entry: Entry, language: Language, columns = Infinity): Span[][] {
  const answer = answerLines(entry, language, columns);
  if (entry.client === null || entry.prompt === '') return answer;
  const [first = [], ...rest] = lines(entry.input, 'plain');
  return [[{ text: entry.prompt, ink: 'prompt' }, ...first], ...rest, ...answer];
}
