import type { ReactNode } from 'react';
import type { Both, Trace } from '../../../world/api';
import { Explained } from '../../narration/glossary/Term';
import { Caption } from '../player/Caption';
import { usePlayer } from '../../state/cursor';
import type { Stop } from '../../state/stops';
import { useTimeline } from '../player/useTimeline';
import { stopCaption } from '../player/wording';
import { useReleases } from '../../narration/releases/store';
import { caption, foldCaption } from '../../narration/steps';
import { type Language, useLanguage } from '../../kit/text/language';
import { excerpt } from './replies';
import { isPaired, opposite, type Side, SIDES } from './sides';
import { versionText } from './text';
import styles from './versions.module.css';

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

/** A sentence under each picture, or one for both where they would be the same. */
export function Captions(): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = versionText[language];
  const replies = usePlayer(({ shown }) => shown?.entry?.differs?.replies);
  const brisk = usePlayer((player) => player.playing === 'brisk');
  const { trace, stop } = useTimeline();
  useReleases();
  const words =
    trace && (stop?.kind === 'step' || stop?.kind === 'fold') ? captionsOf(trace, stop, language) : null;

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
  const kind = stop?.kind === 'step' ? trace?.steps[stop.from]?.kind : stop?.kind;
  return (
    <div className={styles.captions}>
      {split ? (
        <div
          className="caption-bar"
          data-step={kind}
          data-split
          aria-live="polite"
          aria-atomic
          aria-busy={brisk}
        >
          {SIDES.map((side) => (
            <p key={side}>{under(side)}</p>
          ))}
        </div>
      ) : (
        <Caption />
      )}
    </div>
  );
}
