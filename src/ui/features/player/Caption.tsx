import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { Explained } from '../../narration/glossary/Term';
import { useReleases } from '../../narration/releases/store';
import { useSession } from '../../state/transcript';
import { describeLandmark } from '../../narration/steps';
import { type Language, useLanguage } from '../../kit/text/language';
import { failedSince, outcomeOf } from './outcome';
import { type Recording, usePlayer } from '../../state/cursor';
import { playerText } from './text';
import type { Stop } from '../../state/stops';
import { useTimeline } from './useTimeline';
import { stopCaption, titleOf } from './wording';

const REPLY_LENGTH = 48;

const isShort = (reply: string): boolean => reply.length <= REPLY_LENGTH && !reply.includes('\n');
const shortened = (line: string): string =>
  line.length > REPLY_LENGTH ? `${line.slice(0, REPLY_LENGTH)}…` : line;

function Outcome({ recording, language }: { recording: Recording; language: Language }): ReactNode {
  const text = playerText[language];
  const { landmarks, steps } = recording.trace;
  const { entry } = recording;
  const past = usePlayer((player) => player.past);
  const failed = useSession(({ entries }) => (past ? null : failedSince(entry, entries)));
  const { outcome, reply } = useSession(
    useShallow(({ entries, page, status }) =>
      entry && page?.entries.includes(entry)
        ? outcomeOf(entry, page.entries, null)
        : outcomeOf(entry, entries, status),
    ),
  );
  if (failed) {
    return (
      <>
        <code>{shortened(failed.input)}</code> {text.failed}{' '}
        <span className="soft">{text.stillShows(shortened(titleOf(recording, language)))}</span>
      </>
    );
  }
  const firstAndLast = landmarks.toSpliced(1, Math.max(0, landmarks.length - 2));
  const news = firstAndLast.map((landmark) => text.sentence(describeLandmark(landmark, language)));
  return (
    <>
      {text.outcomes[outcome]}
      {reply && isShort(reply) && <code className="caption-reply">{reply}</code>}{' '}
      <Explained text={news.join(' ')} />{' '}
      {news.length === 0 && steps.length > 0 && <span className="soft">{text.goBack}</span>}
    </>
  );
}

function Words({ recording, stop }: { recording: Recording | null; stop: Stop | undefined }): ReactNode {
  const language = useLanguage((state) => state.language);
  useReleases();
  const text = playerText[language];
  if (!recording || !stop) return <span className="soft">{text.nothingYet}</span>;
  if (stop.kind === 'after') return <Outcome recording={recording} language={language} />;
  if (stop.kind === 'before') return text.beforeCaption[recording.trace.cause];
  return <Explained text={stopCaption(recording.trace, stop, language)} />;
}

/** The one sentence that goes with the picture. */
export function Caption(): ReactNode {
  const shown = usePlayer((player) => player.shown);
  const brisk = usePlayer((player) => player.playing === 'brisk');
  const { stop, trace } = useTimeline();
  const kind = stop?.kind === 'step' ? trace?.steps[stop.from]?.kind : stop?.kind;
  return (
    <div className="caption-bar" data-step={kind} aria-live="polite" aria-atomic aria-busy={brisk}>
      <p>
        <Words recording={shown} stop={stop} />
      </p>
    </div>
  );
}
