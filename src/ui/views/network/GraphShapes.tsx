import type { ReactNode } from 'react';
import type { NetworkEvent, Site } from '../../../world/api';
import { textWidth } from '../../kit/drawing/measure';
import { useLanguage, useText } from '../../kit/text/language';
import { describe } from '../../narration/events/describe';
import type { Box } from './boxes';
import type { Edge } from './edges';
import type { Graph } from './layout';
import { along, headingAt, pathOf, type Route } from './routes';
import { type Open, pressable } from './subject';
import { networkText } from './common/text';
import styles from './network.module.css';

const LINE = 14;
const ANCHORS = ['end', 'middle', 'start'] as const;

function turned(route: Route, t: number): string {
  return `translate(${along(route, t).join(' ')}) rotate(${headingAt(route, t)})`;
}

/** A cross, or an arrow that runs into a wall. */
function Cut({ cut, route }: { cut: Edge['cut']; route: Route }): ReactNode {
  return (
    <g className={styles.cut} transform={`${turned(route, 0.5)} scale(${cut === 'back' ? -1 : 1})`}>
      <circle r={7.5} />
      <path d={cut === 'both' ? 'M-3 -3L3 3M-3 3L3 -3' : 'M-4.5 0H1M-1.5 -2.5L1 0L-1.5 2.5M3.5 -4V4'} />
    </g>
  );
}

function EdgeShape({ edge, route, onOpen }: { edge: Edge; route: Route; onOpen: Open }): ReactNode {
  const { from, to, kind, state, cut, label } = edge;
  const name = useText(networkText).link(from, to);
  const [x, y] = along(route, 0.5);
  // A label stands above its line, on the side where the line falls away.
  const slope = Math.tan((headingAt(route, 0.5) * Math.PI) / 180);
  const side = Math.abs(slope) < 0.1 ? 0 : slope > 0 || Math.abs(slope) > 5 ? 1 : -1;
  const aside = cut === 'none' ? 5 : 11;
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
      {(kind === 'replication' || kind === 'client') && (
        <polygon points="1,0 -7,-3.5 -7,3.5" transform={turned(route, 1)} />
      )}
      {cut !== 'none' && <Cut cut={cut} route={route} />}
      {label && (
        <text
          x={x + side * aside}
          y={y - (side === 0 ? aside : Math.abs(slope) > 1 ? -3 : 3)}
          textAnchor={ANCHORS[side + 1]}
        >
          {label}
        </text>
      )}
    </g>
  );
}

/** A small label that sits on a box's edge. */
function Tag(props: {
  text: string;
  x: number;
  y: number;
  anchor: 'start' | 'end';
  tone: string;
}): ReactNode {
  const width = textWidth(props.text, 'note') + 8;
  const left = props.anchor === 'start' ? props.x : props.x - width;
  return (
    <g className={styles.tag} data-event-tone={props.tone}>
      <rect x={left} y={props.y - 7} width={width} height={14} rx={7} />
      <text x={left + width / 2} y={props.y + 3.5} textAnchor="middle">
        {props.text}
      </text>
    </g>
  );
}

interface BoxProps {
  box: Box;
  chosen: boolean;
  cutOff: string | null;
  /** What has just happened to it. */
  event: NetworkEvent | null;
  onOpen: Open;
}

function BoxShape({ box, chosen, cutOff, event, onOpen }: BoxProps): ReactNode {
  const language = useLanguage((state) => state.language);
  const { site, width, height, lines } = box;
  const news = event && describe(event, language);
  const top = height / 2 - (lines.length * LINE) / 2 + 4;
  const roomy = width > 100;
  return (
    <g
      className={styles.box}
      transform={`translate(${box.x} ${box.y})`}
      data-site={site}
      data-role={box.role}
      data-state={box.state}
      data-leading={box.leading}
      data-chosen={chosen}
      data-cut-off={cutOff !== null}
      {...pressable(box.name, (element) => onOpen({ kind: 'site', site }, element))}
    >
      <title>{box.name}</title>
      <rect className={styles.ring} x={-3.5} y={-3.5} width={width + 7} height={height + 7} rx={11} />
      <rect className={styles.face} width={width} height={height} rx={8} />
      <text className={styles.name} x={width / 2} y={top} textAnchor="middle">
        {box.title}
      </text>
      {lines.map(({ text, value, alarming }, index) => (
        <g
          key={index}
          className={styles.line}
          data-alarming={alarming}
          transform={`translate(0 ${top + (index + 1) * LINE})`}
        >
          <text x={value ? 8 : width / 2} textAnchor={value ? 'start' : 'middle'}>
            {text}
          </text>
          {value && (
            <text x={width - 8} textAnchor="end">
              {value}
            </text>
          )}
        </g>
      ))}
      {box.host !== null && (roomy || !news) && (
        <Tag text={box.host.slice(0, 10)} x={4} y={-3} anchor="start" tone="host" />
      )}
      {cutOff !== null && roomy && <Tag text={cutOff} x={width - 6} y={height + 4} anchor="end" tone="bad" />}
      {news && <Tag text={news.mark} x={width - 2} y={-3} anchor="end" tone={news.tone} />}
    </g>
  );
}

interface Props {
  graph: Graph;
  node: Site;
  event: NetworkEvent | null;
  onOpen: Open;
  /** Goes over the lines, and under the boxes. */
  children: ReactNode;
}

export function GraphShapes({
  graph: { boxes, edges, cutOff, route },
  node,
  event,
  onOpen,
  children,
}: Props): ReactNode {
  const text = useText(networkText);
  const sides = new Set(cutOff.values()).size;
  return (
    <>
      {edges.map((edge) => (
        <EdgeShape
          key={`${edge.from} ${edge.to}`}
          edge={edge}
          route={route(edge.from, edge.to)!}
          onOpen={onOpen}
        />
      ))}
      {children}
      {boxes.map((box) => (
        <BoxShape
          key={box.site}
          box={box}
          chosen={box.site === node}
          cutOff={cutOff.has(box.site) ? text.cutOff + (sides > 1 ? ` ${cutOff.get(box.site)}` : '') : null}
          event={event?.site === box.site ? event : null}
          onOpen={onOpen}
        />
      ))}
    </>
  );
}
