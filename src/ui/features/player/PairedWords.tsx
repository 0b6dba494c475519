import type { ReactNode } from 'react';
import type { Both, Trace } from '../../../world/api';
import { type Language, useLanguage } from '../../kit/text/language';
import { excerpt } from '../../narration/differences/replies';
import { versionText } from '../../narration/differences/text';
import { Explained } from '../../narration/glossary/Term';
import { caption, foldCaption } from '../../narration/steps';
import { releaseWords } from '../../narration/steps/releases-code';
import { stopCaption } from '../../narration/wording';
import { isPaired, opposite, type Side, SIDES } from '../../state/sides';
import type { Stop } from '../../state/stops';
import { useRun } from '../../state/store';
import { useStops } from '../../state/useStops';
import { compared } from '../../state/versus';

/** Null for a version that does nothing at this stop. */
function captionsOf(trace: Trace, stop: Stop, language: Language): Both<string | null> {
  if (!isPaired(trace)) return { own: stopCaption(trace, stop, language), other: null };
  const of = (side: Side): string | null => {
    const steps = trace.twin.pairs.slice(stop.from, stop.to + 1).flatMap((pair) => pair[side] ?? []);
    if (!steps[0]) return null;
    return stop.kind === 'fold' ? foldCaption(steps, language) : caption(steps[0], language);
  };
  return { own: of('own'), other: of('other') };
}

/** In compare mode, a sentence under each picture. Null where one will do for both. */
export function usePairedWords(): ReactNode[] | null {
  const paired = useRun(compared) !== undefined;
  const language = useLanguage((state) => state.language);
  const text = versionText[language];
  const replies = useRun(({ shown }) => shown?.entry?.differs?.replies);
  const { trace, stop } = useStops();
  releaseWords.use(false);
  const words =
    paired && trace && (stop?.kind === 'step' || stop?.kind === 'fold')
      ? captionsOf(trace, stop, language)
      : null;

  function under(side: Side): ReactNode {
    if (!words) return <samp>{excerpt(replies![side], replies![opposite(side)], language).join('  ')}</samp>;
    const said = words[side];
    return said ? (
      <Explained text={said} />
    ) : (
      <span className="soft">{isPaired(trace) ? text.idle : text.unpaired}</span>
    );
  }

  const split = words ? words.own !== words.other : stop?.kind === 'after' && replies;
  return paired && split ? SIDES.map(under) : null;
}
