import { type ReactNode, useCallback } from 'react';
import type { EvictionFrame } from '../../../world/api';
import type { Options } from '../../kit/drawing/shapes';
import { useLanguage, useText } from '../../kit/text/language';
import { Term } from '../../narration/glossary/Term';
import { administer } from '../../state/administer';
import { useRun } from '../../state/store';
import { useStops } from '../../state/useStops';
import { Board, type Swatches } from '../board/Board';
import { EmptyBoard } from '../board/Examples';
import { type BoardProps, usePicture } from '../board/pictures';
import { contestState } from './contest';
import { ContestControls, Settings } from './Controls';
import { hitFacts } from './history';
import { layoutEviction } from './layout';
import { evictionText } from './text';
import chrome from '../../kit/chrome/chrome.module.css';

/** An access takes the sample's colour, and until a key is sampled or evicted the other colours are not in use. */
function legendOf(
  { lfu, sample, pool, victim }: EvictionFrame,
  text: (typeof evictionText)['en'],
): Swatches | undefined {
  const choosing = sample.length + pool.length > 0 || victim !== null;
  if (!lfu?.access) return choosing ? text.legend : undefined;
  return choosing ? { ...text.legend, visited: text.sampledOrAccessed } : { visited: text.accessed };
}

export function EvictionView({ frame, details, live }: BoardProps<EvictionFrame>): ReactNode {
  const text = useText(evictionText);
  const language = useLanguage((state) => state.language);
  const picture = usePicture('eviction');
  const { outcome } = useRun(contestState.of);
  const step = useStops().step?.kind;
  const draw = useCallback(
    (options: Options) => layoutEviction(picture, { frame, outcome, step }, options),
    [frame, picture, outcome, step],
  );
  const { counts, gauge } = frame;
  if (live && picture !== 'compare' && counts.keys + counts.evicted + gauge.limit === 0)
    return <EmptyBoard view="eviction" text={text} />;
  const [hits, lately] = hitFacts(frame, language);
  const facts = (
    <>
      <span>{text.keys(counts.keys)}</span>
      <span>
        <Term id="eviction">{text.evicted(counts.evicted)}</Term>
      </span>
      {hits && (
        <span className={chrome.notable} title={hits + (lately ?? '')}>
          <Term id="hitRatio">{hits}</Term>
          {lately}
        </span>
      )}
    </>
  );
  const tools = picture === 'compare' ? <ContestControls /> : <Settings frame={frame} onRun={administer} />;
  const legend =
    details && (picture === 'victim' || picture === 'counter') ? legendOf(frame, text) : undefined;
  return <Board view="eviction" title={text.title} {...{ facts, tools, draw, legend, details, live }} />;
}
