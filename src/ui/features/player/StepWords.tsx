import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { type Language, useLanguage } from '../../kit/text/language';
import { Explained } from '../../narration/glossary/Term';
import { describeLandmark } from '../../narration/steps';
import { releaseWords } from '../../narration/steps/releases-code';
import { stopCaption, titleOf } from '../../narration/wording';
import { type Recording, useRun } from '../../state/store';
import { useStops } from '../../state/useStops';
import { failedSince, outcomeOf } from './outcome';
import { playerText } from './text';

const REPLY_LENGTH = 48;

const isShort = (reply: string): boolean => reply.length <= REPLY_LENGTH && !reply.includes('\n');
const shortened = (line: string): string =>
  line.length > REPLY_LENGTH ? `${line.slice(0, REPLY_LENGTH)}…` : line;

function Outcome({ recording, language }: { recording: Recording; language: Language }): ReactNode {
  const text = playerText[language];
  const { landmarks, steps } = recording.trace;
  const { entry } = recording;
  const past = useRun((player) => player.past);
  const failed = useRun(({ entries }) => (past ? null : failedSince(entry, entries)));
  const { outcome, reply } = useRun(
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

export function StepWords(): ReactNode {
  const recording = useRun((state) => state.shown);
  const { trace, stop } = useStops();
  const language = useLanguage((state) => state.language);
  releaseWords.use(false);
  const text = playerText[language];
  if (!recording || !trace || !stop) return <span className="soft">{text.nothingYet}</span>;
  if (stop.kind === 'after') return <Outcome recording={recording} language={language} />;
  if (stop.kind === 'before') {
    return (
      <>
        {text.beforeCaption[recording.trace.cause]} <span className="soft">{text.follow}</span>
      </>
    );
  }
  return <Explained text={stopCaption(trace, stop, language)} />;
}
