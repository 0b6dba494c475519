import type { Difference, KeyFacts } from '../../../world/api';
import type { Span } from '../../features/console/screen/ink';
import type { Language } from '../../kit/text/language';
import { excerpt } from './replies';
import { versionText } from './text';

/** Under a line's own reply: the other version's, and how each left the key. */
export function differenceLines({ versions, replies, key }: Difference, language: Language): Span[][] {
  const text = versionText[language];
  const tag = `≠  ${versions.other}: `;
  const other = replies ? excerpt(replies.other, replies.own, language) : [];
  const lines = other.map((line, index) => (index === 0 ? tag : ' '.repeat(tag.length)) + line);
  const facts = (side: KeyFacts | null): string => (side ? text.facts(side) : text.noKey);
  if (key)
    lines.push(`≠  ${key.label}  ${versions.own}: ${facts(key.own)}  ${versions.other}: ${facts(key.other)}`);
  return lines.map((line) => [{ text: line, ink: 'differs' }]);
}
