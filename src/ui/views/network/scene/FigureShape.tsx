import { type ReactNode, useRef } from 'react';
import { clamp } from '../../../kit/drawing/shapes';
import { usePlayhead } from '../common/playhead';
import { type Open, pressable } from '../common/subject';
import { Text } from '../common/Text';
import type { Block, Disc, Figure } from './figures';
import { NoteShape } from './NoteShape';
import type { Ring } from './standing';
import styles from '../common/network.module.css';

/** It fills clockwise from the top, as the playhead moves. */
function RingShape({ dial: { x, y, r }, ring }: { dial: Disc; ring: Ring }): ReactNode {
  const arc = useRef<SVGCircleElement>(null);
  usePlayhead((time) => {
    const share = 'share' in ring ? ring.share : (time - ring.from) / Math.max(1, ring.until - ring.from);
    arc.current?.setAttribute(
      'stroke-dasharray',
      `${clamp(share, 0, 1) * 2 * Math.PI * r} ${2 * Math.PI * r}`,
    );
  });
  return (
    <g
      className={styles.ring}
      data-event-tone={ring.tone}
      data-timer={'from' in ring}
      transform={`translate(${x} ${y}) rotate(-90)`}
      strokeWidth={clamp(r / 4, 3.5, 6)}
    >
      <circle r={r} />
      <circle ref={arc} r={r} />
    </g>
  );
}

/** One path for each kind, since a pile may have a hundred blocks. */
function Blocks({ blocks }: { blocks: Block[] }): ReactNode {
  return [...new Set(blocks.map(({ kind }) => kind))].map((kind) => {
    const squares = blocks
      .filter((block) => block.kind === kind)
      .map(({ x, y, width: w }) =>
        kind === 'lost' ? `M${x} ${y}l${w} ${w}m0 ${-w}l${-w} ${w}` : `M${x} ${y}h${w}v${w}h${-w}z`,
      );
    return <path key={kind} className={styles.blocks} data-blocks={kind} d={squares.join('')} />;
  });
}

interface Props {
  figure: Figure;
  chosen: boolean;
  cutOff: boolean;
  /** Whether the caption is about it. */
  marked: boolean;
  onOpen: Open;
}

export function FigureShape({ figure, chosen, cutOff, marked, onOpen }: Props): ReactNode {
  const { site, body, round, dial, ring, dots, blocks, words, pile, host, data = {} } = figure;
  const { width, height } = body;
  const rx = round ? width / 2 : 10;
  return (
    <g
      className={styles.figure}
      style={{ transform: `translate(${body.x}px, ${body.y}px)` }}
      data-role-of={figure.role}
      data-state-of={figure.state}
      data-round={round}
    >
      <g
        data-site={site}
        data-role={figure.role}
        data-state={figure.state}
        data-chosen={chosen}
        data-cut-off={cutOff}
        data-subject={marked}
        data-pile={pile ? `${pile.count} ${pile.kind}` : undefined}
        {...Object.fromEntries(Object.entries(data).map(([name, value]) => [`data-${name}`, value]))}
        {...pressable(figure.name, (element) => onOpen({ kind: 'site', site }, element))}
      >
        <title>{figure.name}</title>
        <rect className={styles.halo} x={-6} y={-6} width={width + 12} height={height + 12} rx={rx + 6} />
        <rect className={styles.face} width={width} height={height} rx={rx} />
      </g>
      <g className={styles.parts} aria-hidden>
        {dial && ring && <RingShape dial={dial} ring={ring} />}
        {dots.map(({ x, y, r, cast }, index) => (
          <circle key={index} className={styles.dot} cx={x} cy={y} r={r} data-cast={cast} />
        ))}
        <Blocks blocks={blocks} />
        {host && (
          <g className={styles.host}>
            <NoteShape {...host} />
          </g>
        )}
        {words.map(
          (each, index) =>
            each.text && <Text key={index} {...each} outlined={each.y > height || each.x > width} />,
        )}
      </g>
    </g>
  );
}
