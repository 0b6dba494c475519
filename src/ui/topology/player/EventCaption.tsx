import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Message } from '../../../world/api';
import { useClock } from '../../clock/store';
import { Button } from '../../controls/Button';
import { Explained } from '../../glossary/Term';
import { useLesson } from '../../lessons';
import { useLanguage, useText } from '../../text/language';
import { toPresent, useCursor } from '../store';
import { describe, fateOf } from './captions';
import { seconds } from './format';
import { meaningOf } from './meanings';
import { type Moment, useMoment } from './moment';
import { timeText } from './text';
import { PATIENCE_SECONDS, QUIET, rewindHere } from './transport';

/** An event this long before the player's moment is told with its time. */
const STALE_MICROS = 10_000;

function MessageWords({ message }: { message: Message }): ReactNode {
  const language = useLanguage((state) => state.language);
  const { kind, from, to, label, arrivesAt } = message;
  const meaning = arrivesAt === null ? null : meaningOf(message, language);
  return (
    <>
      {timeText[language].sends[kind](from, to)}
      {kind === 'data' && <code className="caption-reply">{label}</code>}{' '}
      {meaning ?? fateOf(message, language)}
    </>
  );
}

function Words({ moment: { frame, events, message, live } }: { moment: Moment }): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = timeText[language];
  const stop = useCursor((cursor) => cursor.stop);
  const lesson = useLesson((state) => state.open);
  const event = events.at(-1);
  if (message) return <MessageWords message={message} />;
  if (stop === QUIET) return text.quiet(PATIENCE_SECONDS);
  const uneventful = stop === null && live && events.every(({ kind }) => kind === 'app.master');
  if (!event || uneventful) return lesson ? null : text.welcome[frame.topology];
  return (
    <>
      {frame.at - event.at >= STALE_MICROS && <span className="soft">{seconds(event.at)} s · </span>}
      <Explained text={describe(event, language).sentence} />
    </>
  );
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
