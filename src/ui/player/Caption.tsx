import type { ReactNode } from 'react';
import { Explained } from '../glossary/Term';
import { useReleases } from '../releases/store';
import { useSession } from '../session/store';
import { describeLandmark } from '../steps';
import { type Language, useLanguage } from '../text/language';
import { outcomeOf } from './outcome';
import { type Recording, usePlayer } from './store';
import { playerText } from './text';
import type { Stop } from './timeline';
import { useTimeline } from './useTimeline';
import { stopCaption } from './wording';

const REPLY_LENGTH = 48;

function shortReply({ entry }: Recording): string | null {
  const reply = entry?.output.find(({ kind }) => kind === 'reply' || kind === 'error');
  if (reply?.kind !== 'reply' && reply?.kind !== 'error') return null;
  return reply.text.length <= REPLY_LENGTH && !reply.text.includes('\n') ? reply.text : null;
}

function Outcome({ recording, language }: { recording: Recording; language: Language }): ReactNode {
  const text = playerText[language];
  const { landmarks, steps } = recording.trace;
  const reply = shortReply(recording);
  const outcome = useSession(({ entries, status }) => outcomeOf(recording.entry, entries, status));
  const firstAndLast = landmarks.toSpliced(1, Math.max(0, landmarks.length - 2));
  const news = firstAndLast.map((landmark) => text.sentence(describeLandmark(landmark, language)));
  return (
    <>
      {text.outcomes[outcome]}
      {reply && <code className="caption-reply">{reply}</code>} <Explained text={news.join(' ')} />{' '}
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
