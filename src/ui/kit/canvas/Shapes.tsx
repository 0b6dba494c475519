import { line } from 'd3-shape';
import { type KeyboardEvent, memo, type ReactNode, use, useMemo } from 'react';
import type { Cell, Drawing, Item, Link, Point } from '../drawing/shapes';
import { Badge } from './Badge';
import styles from './canvas.module.css';
import { Coastlines } from './Coastlines';
import { Differing } from './differing';
import { type Pickable, usePicking } from './picking';
import { between, type Fading, type Picture } from './tween';
import { useMotion } from './useMotion';

/** The item that is hovered or focused. */
export interface Pointed {
  id: string;
  element: Element;
}

type OnPoint = (pointed: Pointed | null) => void;

/** A shape that is fading out is no longer part of what the diagram says. */
function dataAttributes(shape: Fading<Item | Link>, mark: string | undefined): Record<string, unknown> {
  if (shape.leaving) return { 'aria-hidden': true, pointerEvents: 'none' };
  const entries = Object.entries({ ...shape.data, mark });
  return Object.fromEntries(entries.map(([name, value]) => [`data-${name}`, value]));
}

function radius({ look, height }: Cell): number {
  if (look === 'round') return height / 2;
  return look === 'panel' ? 7 : Math.min(3.5, height / 3);
}

// An item that moves or fades keeps its cells and labels, which then cost nothing from frame to frame.
const Cells = memo(function Cells({ cells }: Pick<Item, 'cells'>) {
  return cells.map((cell, index) =>
    cell.path ? (
      <path key={index} className={styles.cell} data-tone={cell.tone} data-look={cell.look} d={cell.path} />
    ) : (
      <rect
        key={index}
        className={styles.cell}
        data-tone={cell.tone}
        data-look={cell.look}
        x={cell.x}
        y={cell.y}
        width={cell.width}
        height={cell.height}
        rx={radius(cell)}
      />
    ),
  );
});

const Labels = memo(function Labels({ labels }: Pick<Item, 'labels'>) {
  return labels.map(({ x, y, anchor, spans }, index) => (
    <text key={index} x={x} y={y + 4} textAnchor={anchor}>
      {spans.map((span, position) => (
        <tspan key={position} data-font={span.font} data-tone={span.tone}>
          {span.text}
        </tspan>
      ))}
    </text>
  ));
});

interface ItemProps {
  item: Fading<Item>;
  pickable: Pickable | undefined;
  differs: boolean | undefined;
  onPoint: OnPoint;
}

const ItemShape = memo(function ItemShape({ item, pickable, differs, onPoint }: ItemProps) {
  const { tip, mark } = item;
  // A tip would cover the answer as it is revealed.
  const pick = (): void => {
    onPoint(null);
    pickable?.pick();
  };
  const action = pickable ? pick : item.action;
  const label = tip ? [tip.heading, ...tip.rows.map((row) => row.meaning)].join(' · ') : item.title;
  const point = (event: { currentTarget: Element }): void =>
    onPoint({ id: item.id, element: event.currentTarget });
  const interaction = !item.leaving &&
    (tip ?? action) && {
      tabIndex: pickable?.piece ? -1 : 0,
      'data-pick': pickable?.piece ? undefined : pickable?.value,
      role: action ? 'button' : 'img',
      'aria-label': pickable?.label ?? label,
      // Not on entering: a picture that appears under a resting pointer should not be covered by a tip.
      onPointerMove: point,
      onFocus: point,
      onPointerLeave: () => onPoint(null),
      onBlur: () => onPoint(null),
      onClick: action,
      onKeyDown: (event: KeyboardEvent) => {
        if (!action || (event.key !== 'Enter' && event.key !== ' ')) return;
        event.preventDefault();
        event.stopPropagation();
        action();
      },
    };
  return (
    <g
      className={styles.item}
      transform={`translate(${item.x} ${item.y})`}
      opacity={item.opacity}
      {...dataAttributes(item, mark)}
      {...interaction}
    >
      {item.title && !tip && <title>{item.title}</title>}
      {interaction && (
        <rect className={styles.halo} x={-2} y={-2} width={item.width + 4} height={item.height + 4} rx={5} />
      )}
      {differs && !item.leaving && (
        <rect
          className={styles.differs}
          data-differs
          x={-2}
          y={-2}
          width={item.width + 4}
          height={item.height + 4}
          rx={5}
        />
      )}
      <Cells cells={item.cells} />
      {item.land && <Coastlines area={item.land} width={item.width} height={item.height} />}
      {pickable && !pickable.piece && !item.leaving && (
        <rect className={styles.target} width={item.width} height={item.height} rx={4} />
      )}
      <Labels labels={item.labels} />
    </g>
  );
});

/** A badge overhangs its cell, so badges are drawn after all the items, or the next one would cover it. */
function badgeOf({ id, x, y, mark, unbadged, cells: [body], opacity }: Fading<Item>): ReactNode {
  if (!mark || unbadged || !body || body.height <= 12) return null;
  return (
    <g key={id} opacity={opacity}>
      <Badge mark={mark} x={x + body.x + body.width - 1} y={y + body.y + 1} />
    </g>
  );
}

const HEAD = 5;
const path = line();

const LinkShape = memo(function LinkShape({ link }: { link: Fading<Link> }) {
  const [x, y] = link.points.at(-1)!;
  const [fromX, fromY] = link.points.at(-2)!;
  const angle = Math.atan2(y - fromY, x - fromX);
  const neck: Point = link.bare ? [x, y] : [x - HEAD * Math.cos(angle), y - HEAD * Math.sin(angle)];
  return (
    <g
      className={styles.link}
      data-tone={link.tone}
      opacity={link.opacity}
      {...dataAttributes(link, link.tone)}
    >
      <path
        d={path([...link.points.slice(0, -1), neck])!}
        strokeDasharray={link.dashed ? '3 3' : undefined}
      />
      {!link.bare && (
        <polygon
          points="0,0 -6,-3 -6,3"
          transform={`translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`}
        />
      )}
      {link.label && (
        <text x={fromX + (link.labelAt ?? (neck[0] - fromX) / 2)} y={y - 3.5} textAnchor="middle">
          {link.label}
        </text>
      )}
    </g>
  );
});

export const Shapes = memo(function Shapes({
  drawing,
  onPoint,
}: {
  drawing: Drawing;
  onPoint: OnPoint;
}): ReactNode {
  // A layout may hand back the same shapes in a new drawing, and they are not to move again.
  const target = useMemo(
    () => ({ items: drawing.items, links: drawing.links }),
    [drawing.items, drawing.links],
  );
  const { items, links } = useMotion<Picture>(target, between);
  const find = usePicking((picking) => picking.find);
  const differs = use(Differing);
  const draw = (item: Fading<Item>): ReactNode => (
    <ItemShape
      key={item.id}
      item={item}
      pickable={find?.(item.data ?? {})}
      differs={differs?.(item)}
      onPoint={onPoint}
    />
  );
  return (
    <g data-settled={items === drawing.items}>
      {items.filter((item) => item.backdrop).map(draw)}
      {links.map((link) => (
        <LinkShape key={link.id} link={link} />
      ))}
      {items.filter((item) => !item.backdrop).map(draw)}
      <g pointerEvents="none">{items.map(badgeOf)}</g>
    </g>
  );
});
