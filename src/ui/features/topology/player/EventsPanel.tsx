import { memo, type ReactNode, useEffect, useRef } from 'react';
import type { Ledger, NetworkEvent } from '../../../../world/api';
import { formatCount } from '../../../kit/text/format';
import { useLanguage, useText } from '../../../kit/text/language';
import { eventStop } from '../store';
import { describe } from '../../../narration/events/describe';
import { seconds } from '../../../narration/events/format';
import { useMoment } from './moment';
import { timeText } from '../../../narration/events/text';
import { standAt } from './transport';
import '../../player/steps-panel.css';

const COUNTS = ['acknowledged', 'unanswered', 'refused', 'lost'] as const;
const NONE: NetworkEvent[] = [];

interface RowProps {
  event: NetworkEvent;
  when: 'done' | 'current' | 'ahead';
}

const Row = memo(
  function Row({ event, when }: RowProps): ReactNode {
    const { sentence, tone } = describe(
      event,
      useLanguage((state) => state.language),
    );
    return (
      <li className="step-row" data-when={when} data-event={event.kind} data-site={event.site}>
        <button
          type="button"
          aria-current={when === 'current' ? 'step' : undefined}
          onClick={() => standAt(event.at, eventStop(event))}
        >
          <span className="event-time" data-event-tone={tone}>
            {seconds(event.at)}
          </span>
          <span className="step-words">{sentence}</span>
        </button>
      </li>
    );
  },
  (a, b) => a.event.id === b.event.id && a.when === b.when,
);

function EventList(): ReactNode {
  const text = useText(timeText);
  const events = useMoment(({ moment }) => moment?.events ?? NONE);
  const ahead = useMoment(({ moment }) => moment?.ahead ?? NONE);
  const list = useRef<HTMLOListElement>(null);
  const current = events.at(-1)?.id ?? 0;

  // Scrolls the list alone: `scrollIntoView` would also drag a phone's page away from the stage.
  useEffect(() => {
    const element = list.current;
    const row = element?.querySelector<HTMLElement>('[data-when=current]');
    if (element) element.scrollTop = row ? row.offsetTop - (element.clientHeight - row.offsetHeight) / 2 : 0;
  }, [current]);

  if (events.length + ahead.length === 0) return <p className="steps-empty">{text.noEvents}</p>;
  return (
    <ol className="step-list" ref={list}>
      {[...events, ...ahead].map((event) => (
        <Row
          key={event.id}
          event={event}
          when={event.id < current ? 'done' : event.id === current ? 'current' : 'ahead'}
        />
      ))}
    </ol>
  );
}

export function LedgerCounts({ ledger }: { ledger: Ledger }): ReactNode {
  const text = useText(timeText);
  return (
    <dl className="ledger">
      {COUNTS.map((name) => (
        <div key={name} title={text.countHints[name]} data-count={name} data-none={ledger[name] === 0}>
          <dt>{text.counts[name]}</dt>
          <dd>{formatCount(ledger[name])}</dd>
        </div>
      ))}
    </dl>
  );
}

function Writes(): ReactNode {
  const text = useText(timeText);
  const ledger = useMoment(({ moment }) => moment?.frame.app?.ledger);
  if (!ledger) return null;
  return (
    <section className="writes">
      <h2 className="panel-title">{text.ledger}</h2>
      <LedgerCounts ledger={ledger} />
    </section>
  );
}

export function EventsPanel(): ReactNode {
  return (
    <>
      <section className="steps-panel events-panel">
        <header>
          <h2 className="panel-title">{useText(timeText).events}</h2>
        </header>
        <EventList />
      </section>
      <Writes />
    </>
  );
}
