/** Messages on their way. React makes their shapes, and the playhead moves them. */
import { type ReactNode, useRef } from 'react';
import type { Message } from '../../../../world/api';
import { lookOf, progressOf } from '../common/flight';
import { playhead, usePlayhead } from '../common/playhead';
import { type Open, pressable } from '../common/subject';
import type { Scene, Spoken } from './layout';
import { NoteShape } from './NoteShape';
import { along, headingAt, pathOf } from './routes';
import styles from '../common/network.module.css';

/** With more ways than this, each is drawn faintly. */
const FEW = 6;
/** With more machines than this, their attempts to reach a dead node would hide it. */
const CROWD = 12;

/** The whole way of each message that is picked out. */
export function Ways({ spoken }: { spoken: Spoken[] }): ReactNode {
  return spoken.map(({ message, route }) => (
    <g
      key={message.id}
      className={styles.flight}
      data-look={lookOf(message)}
      data-held={message.arrivesAt === null}
      opacity={spoken.length > FEW ? 0.4 : 1}
    >
      <path className={styles.way} d={pathOf(route)} />
      <polygon
        points="1,0 -9,-5 -9,5"
        transform={`translate(${route[2].join(' ')}) rotate(${headingAt(route, 1)})`}
      />
    </g>
  ));
}

export function Labels({
  spoken,
  current,
  onOpen,
}: {
  spoken: Spoken[];
  current: Message | null;
  onOpen: Open;
}): ReactNode {
  return spoken.map(
    ({ message, note }) =>
      note && (
        <g
          key={message.id}
          className={styles.flight}
          data-look={lookOf(message)}
          data-current-message={message === current ? note.words.text : undefined}
        >
          <g
            {...pressable(note.words.text, (element) => onOpen({ kind: 'message', id: message.id }, element))}
          >
            <NoteShape {...note} />
          </g>
        </g>
      ),
  );
}

interface Props {
  flights: Message[];
  at: number;
  scene: Scene;
  onOpen: Open;
}

export function Flights({ flights, at, scene: { route, reach, edges, figures }, onOpen }: Props): ReactNode {
  const layer = useRef<SVGGElement>(null);
  // What waits at a cut would pile up in one place, so only the first is drawn, and only on a line.
  const vacant = new Set(edges.flatMap(({ from, to }) => [`${from}>${to}`, `${to}>${from}`]));
  const [first, last] = [Math.min(at, playhead()), Math.max(at, playhead())];
  const shown = flights.flatMap((message) => {
    const { from, to, arrivesAt, dueAt } = message;
    // Only those that the playhead is about to pass over need a shape.
    if (message.sentAt > last || (arrivesAt ?? Infinity) < first) return [];
    const way = route(from, to);
    const held = (arrivesAt ?? Infinity) > Math.max(at, dueAt) && dueAt < at;
    if (figures.length > CROWD && message.kind !== 'data') return [];
    if (!way || (held && !vacant.delete(`${from}>${to}`))) return [];
    return [{ message, way, held, stop: arrivesAt === dueAt ? 1 : reach(from, to) }];
  });

  usePlayhead((time) =>
    shown.forEach(({ message, way, stop }, index) => {
      const shape = layer.current?.children[index];
      const progress = progressOf(message, time, stop);
      const display = progress === null ? 'none' : 'inline';
      if (shape?.getAttribute('display') !== display) shape?.setAttribute('display', display);
      if (progress !== null) shape?.setAttribute('transform', `translate(${along(way, progress).join(' ')})`);
    }),
  );

  return (
    <g ref={layer}>
      {shown.map(({ message, held }) => (
        <circle
          key={message.id}
          className={styles.flight}
          r={message.heartbeat ? 3 : 5.5}
          data-flight={message.kind}
          data-look={lookOf(message)}
          data-held={held}
          onClick={({ currentTarget }) => onOpen({ kind: 'message', id: message.id }, currentTarget)}
        />
      ))}
    </g>
  );
}
