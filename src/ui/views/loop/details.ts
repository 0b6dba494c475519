/** From top to bottom: the loop's phases, the bytes in hand, and the time lines. */
import type { LoopChart, Phase } from '../../../world/api';
import { microseconds } from '../../kit/text/microseconds';
import { box, combine, type Drawing, enclose, type Link, type Options } from '../../kit/drawing/shapes';
import { hasCloseUp, layoutCloseUp } from './close-up';
import { layoutLanes } from './lanes';
import { loopText } from './text';
import { layoutWire } from './wire';

const PHASES: Phase[] = ['poll', 'read', 'parse', 'execute', 'timers', 'write'];
const LEAST_WIDTH = 660;
const PHASE = { height: 36, gap: 16, back: 8 };

function layoutPhases(chart: LoopChart, at: number | null, { width, language }: Options): Drawing {
  const current = at === null ? undefined : chart.spans[at]?.phase;
  const pitch = (width + PHASE.gap) / PHASES.length;
  const size = { width: pitch - PHASE.gap, height: PHASE.height };
  const items = PHASES.map((phase, index) => {
    const total = chart.totals[phase];
    const tone = total.count === 0 ? 'empty' : phase === 'execute' ? 'structure' : 'plain';
    const spent = total.count === 0 ? '–' : loopText[language].spent(total.count, microseconds(total.micros));
    const mark = phase === current ? ('current' as const) : undefined;
    return {
      ...box(phase, { x: index * pitch, y: 0, ...size }, mark ?? tone, [
        [{ text: loopText[language].phases[phase], font: 'title' }],
        [{ text: spent, font: 'note' }],
      ]),
      mark,
      data: { phase, count: total.count },
    };
  });
  const middle = PHASE.height / 2;
  const links = items.slice(1).map(({ id, x }): Link => ({
    id: `to ${id}`,
    points: [
      [x - PHASE.gap, middle],
      [x, middle],
    ],
  }));
  const [first, last, under] = [size.width / 2, width - size.width / 2, PHASE.height + PHASE.back];
  links.push({
    id: 'again',
    points: [
      [last, PHASE.height],
      [last, under],
      [first, under],
      [first, PHASE.height],
    ],
  });
  return enclose(items, links);
}

export function layoutDetails(chart: LoopChart, at: number | null, room: Options): Drawing {
  const options = { ...room, width: Math.max(LEAST_WIDTH, room.width) };
  const gap = room.squeeze >= 2 ? 6 : 10;
  const phases = layoutPhases(chart, at, options);
  const wire = layoutWire(chart, at, options);
  const closeUp = hasCloseUp(chart, options) ? layoutCloseUp(chart, at, options) : null;
  const y = phases.height + wire.height + 2 * gap + 4;
  const lanes = layoutLanes(chart, at, { ...options, height: room.height - y - (closeUp?.height ?? 0) });
  return combine([
    { part: 'phases', drawing: phases, y: 0 },
    { part: 'wire', drawing: wire, y: phases.height + gap },
    { part: 'lanes', drawing: lanes, y },
    ...(closeUp ? [{ part: 'pass', drawing: closeUp, y: y + lanes.height }] : []),
  ]);
}
