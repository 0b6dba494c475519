/** Where the timeline's lanes and charts go, as SVG paths. They share one axis: the whole of the lab's time. */
import { scaleLinear } from 'd3-scale';
import type { LabFrame, Span, Violation } from '../../../world/labs/api';
import { clamp, type Size } from '../../kit/drawing/shapes';

export const LEFT = 58;
const RIGHT = 10;
const AXIS = 16;
/** A chart's name stands above its bars. */
export const CHART_TITLE = 15;
/** Later ones are drawn on top. Each has the share of the lane's height that it fills. */
const KINDS: [Span['kind'], number][] = [
  ['wait', 0.2],
  ['stall', 0.45],
  ['pause', 0.75],
  ['crash', 0.75],
  ['work', 0.75],
  ['database', 0.75],
  ['redis', 0.45],
];

export interface TimelineLayout {
  right: number;
  bottom: number;
  now: number;
  ticks: { x: number; seconds: number }[];
  lanes: { name: string; y: number; paths: { kind: Span['kind']; d: string }[] }[];
  incidents: number[];
  marks: { x: number; y: number; violation: Violation }[];
  charts: { name: string; top: number; bottom: number; most: number; d: string }[];
}

const box = (x: number, y: number, width: number, height: number): string =>
  `M${x.toFixed(1)} ${y.toFixed(1)}h${width.toFixed(1)}v${height.toFixed(1)}h${(-width).toFixed(1)}z`;

export function layoutTimeline(frame: LabFrame, { width, height }: Size): TimelineLayout {
  const { workers, card } = frame;
  const series = Object.entries(frame.series);
  const right = width - RIGHT;
  const x = scaleLinear([0, card.seconds * 1000], [LEFT, right]).clamp(true);
  const room = height - AXIS;
  const laneHeight = clamp(room / (workers.length + 2.6 * series.length), 10, 44);
  const chartsTop = laneHeight * workers.length;
  const chartHeight = (room - chartsTop) / series.length;

  const lanes = workers.map(({ name, spans }, row) => {
    const y = (row + 0.5) * laneHeight;
    const paths = KINDS.map(([kind, share]) => {
      const thickness = share * Math.min(laneHeight, 26);
      const boxes = spans
        .filter((span) => span.kind === kind)
        .map(({ from, to }) => box(x(from), y - thickness / 2, Math.max(0.8, x(to) - x(from)), thickness));
      return { kind, d: boxes.join('') };
    });
    return { name, y, paths: paths.filter(({ d }) => d !== '') };
  });
  const charts = series.map(([name, values], index) => {
    const top = chartsTop + index * chartHeight;
    const bottom = top + chartHeight;
    const most = Math.max(...values);
    const pitch = (right - LEFT) / values.length;
    const bars = values.map((value, slice) => {
      const tall = (value / (most || 1)) * Math.max(1, chartHeight - CHART_TITLE - 2);
      return value > 0 ? box(LEFT + slice * pitch, bottom - tall, pitch * 0.8, tall) : '';
    });
    return { name, top, bottom, most, d: bars.join('') };
  });
  return {
    right,
    bottom: room,
    now: x(frame.now),
    ticks: x.ticks(6).map((ms) => ({ x: x(ms), seconds: ms / 1000 })),
    lanes,
    charts,
    incidents: frame.incidents.map(({ at }) => x(at)),
    marks: frame.violations.map((violation) => ({
      x: x(violation.at),
      y: lanes.find(({ name }) => name === violation.worker)?.y ?? chartsTop / 2,
      violation,
    })),
  };
}
