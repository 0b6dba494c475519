import { memo, type MouseEvent, type ReactNode, useRef } from 'react';
import type { Site } from '../../../../world/api';
import { clamp, type Point, type Size } from '../../../kit/drawing/shapes';
import { useLanguage } from '../../../kit/text/language';
import { standAt } from '../../../state/seeking';
import { useRun } from '../../../state/store';
import { lookOf } from '../common/flight';
import type { NetworkMoment } from '../common/moment';
import { usePlayhead } from '../common/playhead';
import { contextOf } from '../scene/context';
import { wordsOf } from '../scene/says';
import type { Open } from '../common/subject';
import { Text } from '../common/Text';
import { timeAt, xAt } from './axis';
import { type Arrow, AXIS, layOutSequence } from './layout';
import styles from '../common/network.module.css';

/** A line that ends in an arrowhead or, if the message was stopped, in a bar. */
function arrowPath([ax, ay]: Point, [bx, by]: Point, stopped: boolean): string {
  const heading = Math.atan2(by - ay, bx - ax);
  const spread = stopped ? Math.PI / 2 : 0.45;
  const barb = (side: number): string =>
    [bx - 4.5 * Math.cos(heading + side * spread), by - 4.5 * Math.sin(heading + side * spread)].join(' ');
  return `M${ax} ${ay}L${bx} ${by}M${barb(1)}L${bx} ${by}L${barb(-1)}`;
}

type ArrowProps = Arrow & {
  words: string;
  when: 'done' | 'current' | 'ahead';
  onOpen: Open;
};

const samePoint = (a: Point, b: Point): boolean => a[0] === b[0] && a[1] === b[1];

// A page has hundreds of them, which arrive afresh with every tick and seldom change.
const ArrowShape = memo(
  function ArrowShape({ message, from, to, stopped, when, words, onOpen }: ArrowProps): ReactNode {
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
        <title>{words}</title>
        <path className={styles.reach} d={`M${from.join(' ')}L${to.join(' ')}`} />
        <path className={styles.wire} d={arrowPath(from, to, stopped)} />
      </g>
    );
  },
  (a, b) =>
    samePoint(a.from, b.from) &&
    samePoint(a.to, b.to) &&
    a.stopped === b.stopped &&
    a.words === b.words &&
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
  const now = useRun(({ status }) => status?.now ?? 0);
  const { frame, events, message: current } = moment;
  const context = contextOf(frame, events, language);
  const { left, knots, lanes, skips, words, marks, arrows } = layOutSequence(
    moment,
    context,
    node,
    room,
    now,
  );
  const lastEvent = events.at(-1)?.id ?? 0;
  const standing = marks.find(({ event }) => event.id === lastEvent && !current);
  const cursor = useRef<SVGPathElement>(null);
  usePlayhead((time) => {
    const x = standing?.event.at === time ? standing.x : xAt(knots, time);
    cursor.current?.setAttribute('transform', `translate(${clamp(x, left, room.width)} 0)`);
  });

  function seek({ currentTarget, clientX }: MouseEvent): void {
    const box = currentTarget.getBoundingClientRect();
    standAt(timeAt(knots, ((clientX - box.left) / box.width) * room.width));
  }

  return (
    <g className={styles.sequence} data-sequence>
      {skips.map(({ from, to }) => (
        <rect key={from} className={styles.skip} x={from} width={to - from} height={room.height} rx={5} />
      ))}
      {words.map((each, index) => (
        <Text key={index} {...each} />
      ))}
      {lanes.map(({ site, name, y, stretches }) => (
        <g key={site} className={styles.lane}>
          <Text {...name} />
          {stretches.map(({ from, to, state }) => (
            <path key={from} d={`M${from} ${y}H${to}`} data-life={state} />
          ))}
        </g>
      ))}
      <rect className={styles.paper} {...room} onClick={seek} />
      {arrows.map((arrow) => (
        <ArrowShape
          key={arrow.message.id}
          {...arrow}
          words={wordsOf(arrow.message, context)}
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
          <circle cx={x} cy={y} r={4} />
          {label && <Text {...label} outlined />}
        </g>
      ))}
    </g>
  );
}
