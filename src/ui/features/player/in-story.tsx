/** The narrator of a view's own steps. */
import type { ReactNode } from 'react';
import { useText, useLanguage } from '../../kit/text/language';
import { Explained } from '../../narration/glossary/Term';
import { useRun } from '../../state/store';
import { standAtPart, storyOf } from '../../state/story';
import { BeatList, BeatRow, whenOf } from './BeatList';
import { CaptionBar } from './CaptionBar';
import { playerText } from './text';

export function Caption(): ReactNode {
  const language = useLanguage((state) => state.language);
  const { steps, index } = storyOf(useRun((state) => state));
  return (
    <CaptionBar
      kind="story"
      sentences={[<Explained key={0} text={steps[index]?.caption(language) ?? ''} />]}
    />
  );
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
