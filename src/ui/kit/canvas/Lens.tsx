import { interpolateObject } from 'd3-interpolate';
import { type ReactNode, useMemo } from 'react';
import type { Camera } from '../drawing/fit';
import { useMotion } from './useMotion';

const glide = (from: Camera, to: Camera, t: number): Camera => (t < 1 ? interpolateObject(from, to)(t) : to);
const jump = (_: Camera, to: Camera): Camera => to;

interface Props extends Camera {
  /** Whether to follow without delay. */
  direct: boolean;
  children: ReactNode;
}

/** Moves with the shapes. A CSS transition would make the picture a layer, which is slow to scale without a GPU. */
export function Lens({ x, y, scale, direct, children }: Props): ReactNode {
  const target = useMemo(() => ({ x, y, scale }), [x, y, scale]);
  const at = useMotion(target, direct ? jump : glide);
  return <g transform={`translate(${at.x} ${at.y}) scale(${at.scale})`}>{children}</g>;
}
