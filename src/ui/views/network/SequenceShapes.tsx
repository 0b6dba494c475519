import { memo, type MouseEvent, type ReactNode, useRef } from 'react';
import type { Site } from '../../../world/api';
import type { Point, Size } from '../../kit/drawing/shapes';
import { useLanguage } from '../../kit/text/language';
import { labelOf } from '../../narration/events/describe';
import { standAt } from '../../state/seeking';
import { lookOf } from './flight';
import type { NetworkMoment } from './common/moment';
import { usePlayhead } from './common/playhead';
import { AXIS, GUTTER, layOutSequence, timeAt, xOf } from './sequence';
import type { Open } from './subject';
import { networkText } from './common/text';
import styles from './network.module.css';

/** A line that ends in an arrowhead or, if the message was stopped, in a bar. */
function arrowPath([ax, ay]: Point, [bx, by]: Point, stopped: boolean): string {
  const heading = Math.atan2(by - ay, bx - ax);
  const spread = stopped ? Math.PI / 2 : 0.45;
  const barb = (side: number): string =>
    [bx - 4.5 * Math.cos(heading + side * spread), by - 4.5 * Math.sin(heading + side * spread)].join(' ');
  return `M${ax} ${ay}L${bx} ${by}M${barb(1)}L${bx} ${by}L${barb(-1)}`;
}

type ArrowProps = ReturnType<typeof layOutSequence>['arrows'][number] & {
  when: 'done' | 'current' | 'ahead';
  onOpen: Open;
};

const samePoint = (a: Point, b: Point): boolean => a[0] === b[0] && a[1] === b[1];

// A page has hundreds of them, which arrive afresh with every tick and seldom change.
const ArrowShape = memo(
  function ArrowShape({ message, from, to, stopped, when, onOpen }: ArrowProps): ReactNode {
    const language = useLanguage((state) => state.language);
    return (
      <g
        className={styles.arrow}
        data-look={lookOf(message)}
        data-held={stopped}
        data-routine={message.heartbeat || message.app}
        data-when={when}
        onClick={({ currentTarget }) => {
          standAt(message.sentAt, { kind: 'message', site: message.from, occurrence: 0 });
          onOpen({ kind: 'message', id: message.id }, currentTarget);
        }}
      >
        <title>{labelOf(message, language)}</title>
        <path className={styles.reach} d={`M${from.join(' ')}L${to.join(' ')}`} />
        <path className={styles.wire} d={arrowPath(from, to, stopped)} />
      </g>
    );
  },
  (a, b) =>
    samePoint(a.from, b.from) &&
    samePoint(a.to, b.to) &&
    a.stopped === b.stopped &&
    a.when === b.when &&
    a.onOpen === b.onOpen,
);

interface Props {
  moment: NetworkMoment;
  node: Site;
  room: Size;
  onOpen: Open;
}

/** All that can be clicked here is reached from the keyboard by the player and the list of events. */
export function SequenceShapes({ moment, node, room, onOpen }: Props): ReactNode {
  const language = useLanguage((state) => state.language);
  const { lanes, hidden, ticks, marks, arrows } = layOutSequence(moment, node, room, language);
  const { page, frame, message: current } = moment;
  const lastEvent = moment.events.at(-1)?.id ?? 0;
  const cursor = useRef<SVGPathElement>(null);
  usePlayhead((time) =>
    cursor.current?.setAttribute('transform', `translate(${xOf(time, page, room.width)} 0)`),
  );

  function seek({ currentTarget, clientX }: MouseEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    standAt(timeAt(((clientX - left) / width) * room.width, page, room.width));
  }

  return (
    <g className={styles.sequence} data-sequence>
      <rect className={styles.paper} {...room} onClick={seek} />
      {hidden > 0 && (
        <text className={styles.tick} x={GUTTER - 14} y={10} textAnchor="end">
          {networkText[language].moreLanes(hidden)}
        </text>
      )}
      {ticks.map(({ x, label }) => (
        <text key={x} className={styles.tick} x={x - 4} y={10}>
          {label}
        </text>
      ))}
      {lanes.map(({ site, name, y, stretches }) => (
        <g key={site} className={styles.lane} data-chosen={site === node}>
          <text x={GUTTER - 8} y={y + 3.5} textAnchor="end">
            {name}
          </text>
          {stretches.map(({ from, to, state }) => (
            <path key={from} d={`M${from} ${y}H${to}`} data-life={state} />
          ))}
        </g>
      ))}
      {arrows.map((arrow) => (
        <ArrowShape
          key={arrow.message.id}
          {...arrow}
          when={
            arrow.message.id === current?.id ? 'current' : arrow.message.sentAt > frame.at ? 'ahead' : 'done'
          }
          onOpen={onOpen}
        />
      ))}
      <path ref={cursor} className={styles.cursor} d={`M0 ${AXIS - 2}V${room.height}`} />
      {marks.map(({ event, x, y, tone, sentence, label }) => (
        <g
          key={event.id}
          className={styles.mark}
          data-event-tone={tone}
          data-event={event.kind}
          data-when={event.id > lastEvent ? 'ahead' : event.id === lastEvent && !current ? 'current' : 'done'}
          onClick={() => standAt(event.at, { kind: event.kind, site: event.site, occurrence: 0 })}
        >
          <title>{sentence}</title>
          <circle cx={x} cy={y} r={3.6} />
          {label && (
            <text x={label.x} y={y - 6} textAnchor="middle">
              {label.text}
            </text>
          )}
        </g>
      ))}
    </g>
  );
}
