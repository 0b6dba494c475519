import { Fragment, type ReactNode, useEffect, useState } from 'react';
import type { MessageContent } from '../../../../world/api';
import { useLanguage } from '../../../kit/text/language';
import { fateOf } from '../../../narration/events/describe';
import { seconds } from '../../../../narrative/format';
import { meaningOf } from '../../../narration/events/meanings';
import { timeText } from '../../../narration/events/text';
import { frameNow } from '../../../state/frames';
import { useRun } from '../../../state/store';
import { controlText } from './text';
import styles from './controls.module.css';

export function MessageCard({ id }: { id: string }): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = controlText[language];
  const [message, setMessage] = useState<MessageContent | null>();
  useEffect(
    () => void frameNow({ message: { id } }).then((frames) => setMessage(frames.message ?? null)),
    [id],
  );
  const drawn = useRun(({ frames }) => frames.flights?.messages.find((flight) => flight.id === id));
  if (!message) return message === null && <p>{text.forgotten}</p>;
  const { kind, from, to, channel, length, fields, omitted } = message;
  const meaning = meaningOf(message, language);
  return (
    <>
      <h2>
        {from} → {to}{' '}
        <span className="soft">{kind === 'data' ? `${channel} · ${text.bytes(length)}` : channel}</span>
      </h2>
      {kind !== 'data' && <p>{timeText[language].sends[kind](from, to)}</p>}
      {message.text && (
        <pre className={styles.bytes} tabIndex={0}>
          {message.text}
          {omitted > 0 && <span className="soft">{text.omitted(omitted)}</span>}
        </pre>
      )}
      {fields.length > 0 && (
        <dl className={styles.table}>
          {fields.map(([name, value], index) => (
            <Fragment key={index}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      {meaning && <p>{meaning}</p>}
      <p className="soft">
        {text.sentAt(seconds(message.sentAt, 3))} {fateOf(drawn ?? message, language)}
      </p>
    </>
  );
}
