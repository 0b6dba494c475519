/** The map of one server, and a command on its way through it. */
import { cutEnd, textWidth } from '../../kit/drawing/measure';
import { box, clamp, type Drawing, type Item, type Link, type Options } from '../../kit/drawing/shapes';
import type { Road } from './beat';
import { drawOutside, hasChild } from './outside';
import { type Actions, type Drawer, PAD, type Picture, ROW, rowOf } from './panel';
import { planFor, right } from './plan';
import { drawProcess } from './process';
import { insideText } from './text';

const IN_LANE = new Set(['loop', 'keyspace', 'object', 'memory']);
const LONGEST_TOKEN = 200;

/** It keeps its ID from beat to beat, so the canvas carries it from part to part. */
function token({ beat, token: words, plan, actions }: Drawer, items: Item[]): Item[] {
  const host = items.find(({ mark, data }) => mark && data?.kind === 'part');
  if (!beat || !host || words === null) return [];
  const inLane = IN_LANE.has(beat.part);
  const text = cutEnd(words, (inLane ? LONGEST_TOKEN : host.width - 2 * PAD) - 8, 'strong');
  const width = textWidth(text, 'strong') + 8;
  const { process } = plan.rects;
  const place = inLane
    ? { x: clamp(host.x + (host.width - width) / 2, process.x + 4, right(process) - width - 4), y: plan.lane }
    : { x: host.x + PAD, y: host.y + rowOf(host) };
  const tone = beat.loss ? 'removed' : 'current';
  const item = box('token', { ...place, width, height: ROW }, tone, [[{ text, font: 'strong', tone }]]);
  return [
    { ...item, title: words, action: () => actions.enter(beat.part), data: { kind: 'token', at: beat.part } },
  ];
}

function roads(drawer: Drawer): Link[] {
  const { plan, beat, running, disk, inside } = drawer;
  const logs = disk.writes.aof !== 'off';
  const forked = hasChild(drawer);
  const used: Partial<Record<Road, boolean>> = {
    log: logs,
    write: logs,
    stream: inside.backlog !== null,
    fork: forked,
    save: forked,
  };
  return Object.entries(plan.roads).map(([road, points]): Link => {
    const lit = beat?.road === road;
    const dashed = !lit && (!running || used[road as Road] === false);
    return {
      id: road,
      points,
      dashed,
      tone: lit ? 'current' : undefined,
      label: road === 'fsync' ? road : undefined,
      data: { road },
    };
  });
}

export function layoutInside(picture: Picture, actions: Actions, options: Options): Drawing {
  const plan = planFor(options);
  const drawer = {
    ...picture,
    plan,
    actions,
    text: insideText[options.language],
    running: picture.disk.crash.running,
  };
  const [outside, process] = [drawOutside(drawer), drawProcess(drawer)];
  const items = [...process.items, ...outside.items];
  // Arrows share stretches, so the one that is lit is drawn last.
  const links = [...roads(drawer), ...process.links, ...outside.links].sort(
    (a, b) => Number(Boolean(a.tone)) - Number(Boolean(b.tone)),
  );
  return { width: plan.width, height: plan.height, items: [...items, ...token(drawer, items)], links };
}
