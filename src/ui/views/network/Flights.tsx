/** Messages on their way. React makes their shapes, and the playhead moves them. */
import { type ReactNode, useRef } from 'react';
import type { Message } from '../../../world/api';
import { cutEnd, textWidth } from '../../kit/drawing/measure';
import type { Rect } from '../../kit/drawing/shapes';
import { useLanguage } from '../../kit/text/language';
import { labelOf } from '../../narration/events/describe';
import { heldAt, lookOf, progressOf } from './flight';
import type { Graph } from './layout';
import { usePlayhead } from './common/playhead';
import { along, headingAt, pathOf, type Route } from './routes';
import { type Open, pressable } from './subject';
import styles from './network.module.css';

/** More labels than this would cover each other. */
const MOST_LABELLED = 6;
const LABEL = { width: 110, height: 17 };

function Pill({ message, width }: { message: Message; width: number }): ReactNode {
  const text = cutEnd(
    labelOf(
      message,
      useLanguage((state) => state.language),
    ),
    width,
    'small',
  );
  const half = textWidth(text, 'small') / 2 + 7;
  return (
    <>
      <rect x={-half} y={-8.5} width={2 * half} height={17} rx={8.5} />
      <text y={3.8} textAnchor="middle">
        {text}
      </text>
    </>
  );
}

/** The message that the player stands on, with its whole way. */
function Current({ message, route, onOpen }: { message: Message; route: Route; onOpen: Open }): ReactNode {
  const label = labelOf(
    message,
    useLanguage((state) => state.language),
  );
  const stopped = message.arrivesAt === null;
  return (
    <g className={styles.flight} data-look={lookOf(message)} data-current-message={label} data-held={stopped}>
      <path className={styles.way} d={pathOf(route)} />
      <polygon
        points="2,0 -8,-5 -8,5"
        transform={`translate(${route[2].join(' ')}) rotate(${headingAt(route, 1)})`}
      />
      <g
        transform={`translate(${along(route, stopped ? heldAt(route) : 0.5).join(' ')})`}
        {...pressable(label, (element) => onOpen({ kind: 'message', id: message.id }, element))}
      >
        <Pill message={message} width={220} />
      </g>
    </g>
  );
}

interface Props {
  flights: Message[];
  current: Message | null;
  at: number;
  /** Whether they move slowly enough to be read. */
  readable: boolean;
  graph: Graph;
  onOpen: Open;
}

export function Flights({
  flights,
  current,
  at,
  readable,
  graph: { route, edges, boxes },
  onOpen,
}: Props): ReactNode {
  const layer = useRef<SVGGElement>(null);
  // What waits at a cut would pile up in one place, so only the first is drawn, and only on a line.
  const vacant = new Set(edges.flatMap(({ from, to }) => [`${from}>${to}`, `${to}>${from}`]));
  const shown = flights.flatMap((message) => {
    const way = route(message.from, message.to);
    const held = (message.arrivesAt ?? Infinity) > Math.max(at, message.dueAt) && message.dueAt < at;
    const pair = `${message.from}>${message.to}`;
    if (!way || message.id === current?.id || (held && !vacant.delete(pair))) return [];
    return [{ message, way, held }];
  });
  const notable = shown.filter(
    ({ message, held }) => !message.heartbeat && !held && progressOf(message, at, 0) !== null,
  );
  const labelled = readable && !current && notable.length <= MOST_LABELLED;
  const hasRoom = (message: Message, way: Route): boolean => {
    const [x, y] = along(way, progressOf(message, at, heldAt(way)) ?? 0);
    const isCovered = (box: Rect): boolean =>
      Math.abs(box.x + box.width / 2 - x) < (box.width + LABEL.width) / 2 &&
      Math.abs(box.y + box.height / 2 - y) < (box.height + LABEL.height) / 2;
    return !boxes.some(isCovered);
  };
  const currentRoute = current && route(current.from, current.to);

  usePlayhead((time) =>
    shown.forEach(({ message, way }, index) => {
      const shape = layer.current?.children[index];
      const progress = progressOf(message, time, heldAt(way));
      shape?.setAttribute('display', progress === null ? 'none' : 'inline');
      if (progress !== null) shape?.setAttribute('transform', `translate(${along(way, progress).join(' ')})`);
    }),
  );

  return (
    <>
      <g ref={layer}>
        {shown.map(({ message, way, held }) => (
          <g
            key={message.id}
            className={styles.flight}
            data-flight={message.kind}
            data-look={lookOf(message)}
            data-held={held}
            onClick={({ currentTarget }) => onOpen({ kind: 'message', id: message.id }, currentTarget)}
          >
            {labelled && !message.heartbeat && !held && hasRoom(message, way) ? (
              <Pill message={message} width={LABEL.width} />
            ) : (
              <circle r={message.heartbeat ? 3 : 4.5} />
            )}
          </g>
        ))}
      </g>
      {current && currentRoute && <Current message={current} route={currentRoute} onOpen={onOpen} />}
    </>
  );
}
