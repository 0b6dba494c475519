import { FastForward, History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Message, NetworkFrame } from '../../../../world/api';
import { useClock } from '../../../state/clock';
import { Button } from '../../../kit/controls/Button';
import { Explained } from '../../../narration/glossary/Term';
import { useLesson } from '../../lessons';
import { useStage } from '../../../state/focus';
import { useLanguage, useText } from '../../../kit/text/language';
import { duration } from '../../../kit/drawing/format';
import { toPresent, useCursor } from '../store';
import { describe, fateOf } from '../../../narration/events/describe';
import { seconds } from '../../../narration/events/format';
import { meaningOf } from '../../../narration/events/meanings';
import { type Moment, useMoment } from './moment';
import { PATIENCE_SECONDS, untilRetry } from '../../../state/patience';
import { timeText } from '../../../narration/events/text';
import { QUIET, rewindHere, skipToRetry } from './transport';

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

function Words({ moment: { frame, events, message, live } }: { moment: Moment }): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = timeText[language];
  const stop = useCursor((cursor) => cursor.stop);
  const lesson = useLesson((state) => state.open);
  const overview = useStage((stage) => stage.overview);
  const event = events.at(-1);
  if (message) return <MessageWords message={message} frame={frame} />;
  if (stop === QUIET) return text.quiet(PATIENCE_SECONDS);
  const uneventful = stop === null && live && events.every(({ kind }) => kind === 'app.master');
  const welcome =
    overview === null || overview === 'network' || overview === 'lab'
      ? text.welcome[frame.topology]
      : text.welcomeTo[overview];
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

/** Minutes can pass before the next election, which a class need not sit through. */
function SkipButton({ moment: { frame, live } }: { moment: Moment }): ReactNode {
  const text = useText(timeText);
  if (!live || untilRetry(frame) < PATIENCE_SECONDS * 1e6) return null;
  return <Button icon={FastForward} label={text.skip} title={text.skipHint} onClick={skipToRetry} />;
}

/** The sentence for the event or message that the player stands on. A banner for the past would move the picture. */
export function EventCaption(): ReactNode {
  const text = useText(timeText);
  const { moment } = useMoment();
  const running = useClock(({ hold }) => hold === null);
  return (
    <div
      className="caption-bar event-caption"
      data-step={moment?.message ? 'message' : moment?.events.at(-1)?.kind}
    >
      <p aria-live="polite" aria-atomic aria-busy={running}>
        {moment && <Words moment={moment} />}
      </p>
      {moment && <SkipButton moment={moment} />}
      {moment?.live === false && (
        <>
          <Button
            icon={History}
            label={text.rewind}
            title={text.rewindHint}
            onClick={() => void rewindHere()}
          />
          <Button label={text.now} title={text.nowHint} onClick={toPresent} />
        </>
      )}
    </div>
  );
}
