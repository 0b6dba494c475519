/** The narrator of a view's own steps. */
import type { ReactNode } from 'react';
import { useText, useLanguage } from '../../kit/text/language';
import { type Chapter, type ChapterName, chapterText } from '../../narration/chapters';
import { Explained } from '../../narration/glossary/Term';
import { useRun } from '../../state/store';
import { standAtPart, storyOf } from '../../state/story';
import { BeatList, BeatRow, whenOf } from './BeatList';
import { CaptionBar } from './CaptionBar';
import { ChapterBar } from './ChapterBar';
import { playerText } from './text';

export function Caption(): ReactNode {
  const language = useLanguage((state) => state.language);
  const { steps, index, idle } = storyOf(useRun((state) => state));
  return (
    <CaptionBar
      kind="story"
      sentences={[<Explained key={0} text={(steps[index]?.caption ?? idle)?.(language) ?? ''} />]}
    />
  );
}

const isChapter = (name: string): name is ChapterName => Object.hasOwn(chapterText.en, name);

export function Chapters(): ReactNode {
  const { steps, index } = storyOf(useRun((state) => state));
  const chapters = steps.flatMap(({ chapter: name }, from): Chapter | [] =>
    name !== undefined && isChapter(name) && name !== steps[from - 1]?.chapter ? { name, from } : [],
  );
  return <ChapterBar chapters={chapters} index={index} onGo={(from) => standAtPart(from)} />;
}

export function List(): ReactNode {
  const language = useLanguage((state) => state.language);
  const { title, steps, index } = storyOf(useRun((state) => state));
  const rows = steps.map(({ id, caption }, row) => (
    <BeatRow
      key={id}
      when={whenOf(row, index)}
      label={row + 1}
      words={caption(language)}
      onGo={() => standAtPart(row)}
    />
  ));
  return <BeatList heading={useText(playerText).steps} title={title} place={index} rows={rows} />;
}
