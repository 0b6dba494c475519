import type { ReactNode } from 'react';
import type { Site } from '../../../../world/api';
import type { Size } from '../../../kit/drawing/shapes';
import { useLanguage } from '../../../kit/text/language';
import { useRun } from '../../../state/store';
import type { NetworkMoment } from '../common/moment';
import { type Open, pressable } from '../common/subject';
import { Text } from '../common/Text';
import { networkText } from '../common/text';
import { contextOf } from './context';
import { FigureShape } from './FigureShape';
import { Flights, Labels, Ways } from './Flights';
import { layOutScene, type Scene, type SceneOptions, spokenIn } from './layout';
import { NoteShape } from './NoteShape';
import { along, headingAt, pathOf, type Route } from './routes';
import { zigzag } from './walls';
import styles from '../common/network.module.css';

/** The node of an event stays marked for this long. */
const NEWS_MICROS = 300_000;
/** Any faster, and the label of a write is gone before it is read. */
const READABLE_PACE = 0.03;
const SHORT_WALL = zigzag([
  [0, -16],
  [0, 16],
]);

const turned = (route: Route, t: number): string =>
  `translate(${along(route, t).join(' ')}) rotate(${headingAt(route, t)})`;

interface EdgeProps {
  edge: Scene['edges'][number];
  route: Route;
  name: string;
  onOpen: Open;
}

function EdgeShape({
  edge: { from, to, kind, state, cut, walled, note },
  route,
  name,
  onOpen,
}: EdgeProps): ReactNode {
  return (
    <g
      className={styles.edge}
      data-edge={kind}
      data-from={from}
      data-to={to}
      data-state={state}
      data-cut={cut}
      {...pressable(name, (element) => onOpen({ kind: 'link', from, to }, element))}
    >
      <title>{name}</title>
      <path className={styles.reach} d={pathOf(route)} />
      <path className={styles.wire} d={pathOf(route)} />
      {kind !== 'plain' && <polygon points="1,0 -9,-4.5 -9,4.5" transform={turned(route, 1)} />}
      {cut !== 'none' && !walled && (
        <g className={styles.wall} transform={`${turned(route, 0.5)} scale(${cut === 'back' ? -1 : 1})`}>
          <path d={SHORT_WALL} />
          {cut !== 'both' && <path d="M-15 -5l6 5l-6 5" />}
        </g>
      )}
      {note && <NoteShape {...note} />}
    </g>
  );
}

interface Props extends SceneOptions {
  moment: NetworkMoment;
  node: Site;
  room: Size;
  onOpen: Open;
}

export function SceneShapes({ moment, node, room, onOpen, ...options }: Props): ReactNode {
  const language = useLanguage((state) => state.language);
  const slow = useRun(({ hold, pace }) => hold !== null || pace <= READABLE_PACE);
  const { frame, events, message, flights } = moment;
  const context = contextOf(frame, events, language);
  const scene = layOutScene(context, room, options);
  const spoken = spokenIn(scene, context, room, flights, message, slow);
  const last = events.at(-1);
  const subject = last && !message && frame.at - last.at < NEWS_MICROS ? last.site : null;
  const { headline, figures, edges, walls, cutOff, route } = scene;
  return (
    <>
      <g data-kind="headline">
        {headline.map((words, index) => (
          <Text key={index} {...words} />
        ))}
      </g>
      {cutOff.length > 0 && (
        <path
          className={styles.beyond}
          d={cutOff.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join('')}
        />
      )}
      {edges.map((edge) => (
        <EdgeShape
          key={`${edge.from} ${edge.to}`}
          edge={edge}
          route={route(edge.from, edge.to)!}
          name={networkText[language].link(context.name(edge.from), context.name(edge.to))}
          onOpen={onOpen}
        />
      ))}
      <Ways spoken={spoken} />
      {walls.length > 0 && (
        <path
          className={styles.wall}
          d={walls.map(zigzag).join('')}
          data-wall={scene.oneWay ? 'one-way' : 'whole'}
        />
      )}
      {scene.wallName && <Text {...scene.wallName.words} />}
      <Flights {...{ flights, scene, onOpen }} at={frame.at} />
      {/* In a fixed order, since a shape that is moved in the document does not glide. */}
      {figures
        .toSorted((a, b) => a.site.localeCompare(b.site))
        .map((figure) => (
          <FigureShape
            key={figure.site}
            figure={figure}
            chosen={figure.site === node}
            cutOff={cutOff.some(({ site }) => site === figure.site)}
            marked={figure.site === subject}
            onOpen={onOpen}
          />
        ))}
      <Labels spoken={spoken} current={message} onOpen={onOpen} />
    </>
  );
}
