import type { ReactNode } from 'react';
import { useText } from '../../kit/text/language';
import { type Chapter, chapterText } from '../../narration/chapters';
import { seconds } from '../../../narrative/format';
import { whenOf } from './BeatList';
import { playerText } from './text';

/** So many have room for their names. Of more, those around the player are shown. */
const MOST = 9;

interface Props {
  chapters: Chapter[];
  /** The index of the beat that the player stands on. */
  index: number;
  onGo: (index: number) => void;
}

export function ChapterBar({ chapters, index, onGo }: Props): ReactNode {
  const [names, text] = [useText(chapterText), useText(playerText)];
  const current = chapters.findLastIndex(({ from }) => from <= index);
  const first = Math.max(0, Math.min(current - Math.floor(MOST / 2), chapters.length - MOST));
  if (chapters.length === 0) return null;
  return (
    <div className="chapters" role="group" aria-label={text.chapters}>
      {chapters.slice(first, first + MOST).map(({ name, from, at }, place) => (
        <button
          key={from}
          type="button"
          title={at === undefined ? names[name] : `${names[name]} · ${seconds(at)} s`}
          aria-label={text.chapter(names[name])}
          aria-current={first + place === current}
          data-chapter={name}
          data-when={whenOf(first + place, current)}
          onClick={() => onGo(from)}
        >
          {names[name]}
          {at !== undefined && <time className="chapter-time">{seconds(at)} s</time>}
        </button>
      ))}
    </div>
  );
}
