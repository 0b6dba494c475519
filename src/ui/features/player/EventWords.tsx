import type { ReactNode } from 'react';
import type { Message, NetworkFrame, ViewName } from '../../../world/api';
import { duration } from '../../kit/drawing/format';
import { useLanguage } from '../../kit/text/language';
import { describe, describeBeat, fateOf } from '../../narration/events/describe';
import { seconds } from '../../narration/events/format';
import { meaningOf } from '../../narration/events/meanings';
import { timeText } from '../../narration/events/text';
import { Explained } from '../../narration/glossary/Term';
import type { BeatsAround } from '../../state/beats';
import { PATIENCE_SECONDS, untilRetry } from '../../state/patience';
import { useRun } from '../../state/store';

/** An event this long before the player's moment is told with its time. */
const STALE_MICROS = 10_000;

function MessageWords({ message, frame }: { message: Message; frame: NetworkFrame }): ReactNode {
  const language = useLanguage((state) => state.language);
  const { kind, from, to, label, arrivesAt } = message;
  const more = / \+(\d+)$/.exec(label)?.[1];
  const meaning = arrivesAt === null ? null : meaningOf(message, language, frame.nodes);
  return (
    <>
      {timeText[language].sends[kind](from, to)}
      {kind === 'data' && <code className="caption-reply">{label}</code>}{' '}
      {meaning ?? fateOf(message, language)}
      {more && <span className="soft"> {timeText[language].bundled(Number(more))}</span>}
    </>
  );
}

export function EventWords({
  frame,
  beats,
  live,
}: {
  frame: NetworkFrame;
  beats: BeatsAround;
  live: boolean;
}): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = timeText[language];
  const { events, message, current } = beats;
  const quiet = useRun(({ waitedInVain, hold }) => waitedInVain && hold !== null);
  const onBeat = useRun(({ moment }) => moment?.beat !== undefined);
  const lesson = useRun(({ run }) => run?.lesson);
  const view = useRun((state) => state.view);
  const event = events.at(-1);
  if (message) return <MessageWords message={message} frame={frame} />;
  if (current && 'line' in current) return describeBeat(current, language).sentence;
  if (view === 'lab') return lesson ? null : text.welcomeTo.lab;
  if (quiet) return text.quiet(PATIENCE_SECONDS);
  const uneventful = !onBeat && live && events.every(({ kind }) => kind === 'app.master');
  const welcomes: Partial<Record<ViewName, string>> = text.welcomeTo;
  const welcome = welcomes[view] ?? text.welcome[frame.topology];
  if (!event || uneventful) return lesson ? null : welcome;
  const stalled = live && !lesson && frame.at - event.at >= STALE_MICROS ? untilRetry(frame) : 0;
  if (stalled > 0) return text.stalled(duration(stalled / 1000, language));
  return (
    <>
      {frame.at - event.at >= STALE_MICROS && <span className="soft">{seconds(event.at)} s · </span>}
      <Explained text={describe(event, language).sentence} />
    </>
  );
}
