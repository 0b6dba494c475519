/** One request's path: the nodes that it met, what each answered, and what the client remembers of that. */
import type { Hop, Journey } from '../../../world/cluster/api';
import { cutEnd, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  clamp,
  type Drawing,
  enclose,
  type Link,
  type Rect,
  type Span,
  type Tone,
} from '../../kit/drawing/shapes';
import { slotBar, slotMarker } from './bar';
import { hueOf, type NamedOptions, NARROW } from './owners';
import { slotsText } from './text';

/** With more masters than this, only those that matter to the request are drawn. */
const MOST_NODES = 4;
/** Of a longer path, the last so many hops are drawn. */
const MOST_HOPS = 3;
const NODE = { y: 48, width: 112, height: 34 };
const CLIENT = { y: 166, height: 34 };

function portsOf({ map, hops, slot }: Journey): number[] {
  const involved = [
    ...hops.flatMap(({ port, to }) => [port, to ?? port]),
    ...slot.holders.map(({ port }) => port),
  ];
  const all = new Set([...involved, ...map.map(({ port }) => port)]);
  return [...(all.size <= MOST_NODES ? all : new Set(involved))].sort((a, b) => a - b);
}

function toneOf({ outcome }: Hop): Tone {
  if (outcome === 'reply') return 'new';
  return outcome === 'error' || outcome === 'lost' ? 'removed' : 'visited';
}

/** At step 0 nothing has been sent. Each further step is one answer. */
export function layoutRequest(journey: Journey, step: number, options: NamedOptions): Drawing {
  const text = slotsText[options.language].request;
  const { slot, holders } = journey.slot;
  const ports = portsOf(journey);
  const { name } = options;
  const narrow = options.width < NARROW;
  const width = Math.max(narrow ? 360 : clamp(options.width, 600, 740), ports.length * 88);
  const nodeWidth = Math.min(NODE.width, width / ports.length - 6);
  const bar = { x: 0, y: 19, width, height: 18 };
  const items = [...slotBar('map', journey.map, bar, name), slotMarker('marker', slot, bar)];
  const links: Link[] = [];

  const middleOf = (port: number): number => ((ports.indexOf(port) + 0.5) / ports.length) * width;
  for (const port of ports) {
    const holder = holders.find((each) => each.port === port);
    const lines: Span[][] = [
      [
        { text: name(port), font: 'strong' },
        { text: ` ${port}`, font: 'small' },
      ],
    ];
    if (holder && holders.length > 1) lines.push([{ text: text.holds(holder.total), font: 'note' }]);
    const node = box(
      `node ${port}`,
      { ...NODE, x: middleOf(port) - nodeWidth / 2, width: nodeWidth },
      'plain',
      lines,
    );
    items.push({ ...node, data: { node: port, hue: hueOf(port) } });

    const to = holder?.migratingTo;
    if (!to || !ports.includes(to)) continue;
    const way = Math.sign(to - port) * (nodeWidth / 2 + 1);
    const beside = Math.abs(ports.indexOf(to) - ports.indexOf(port)) === 1;
    const [from, end, level, above] = [middleOf(port), middleOf(to), NODE.y + NODE.height / 2, NODE.y - 5];
    links.push({
      id: 'migration',
      points: beside
        ? [
            [from + way, level],
            [end - way, level],
          ]
        : [
            [from, NODE.y],
            [from, above],
            [end, above],
            [end, NODE.y],
          ],
      tone: 'visited',
      dashed: true,
      label: beside && Math.abs(end - from) > NODE.width + 70 ? 'MIGRATING' : undefined,
    });
  }

  const command = cutEnd(journey.command, 260, 'code');
  const clientWidth = Math.max(150, textWidth(command, 'code') + 20);
  const client = box('client', { ...CLIENT, x: (width - clientWidth) / 2, width: clientWidth }, 'plain', [
    [{ text: text.client(journey.client), font: 'title' }],
    [{ text: command, font: 'code' }],
  ]);
  items.push({ ...client, title: journey.command });

  const skipped = Math.max(0, step - MOST_HOPS);
  const drawn = Math.min(journey.hops.length, MOST_HOPS);
  // The steepest arrow has its label lowest, where the others have not yet spread out to meet theirs.
  const slant = ({ port }: Hop): number => Math.abs(middleOf(port) - width / 2);
  const levels = journey.hops.slice(skipped, skipped + drawn).sort((a, b) => slant(a) - slant(b));
  journey.hops.slice(skipped, step).forEach((hop, row) => {
    const number = skipped + row + 1;
    const aside = (row - (drawn - 1) / 2) * 14;
    const [from, to] = [
      width / 2 + (middleOf(hop.port) - width / 2) * 0.15 + aside,
      middleOf(hop.port) + aside,
    ];
    const [low, high] = [CLIENT.y, NODE.y + NODE.height + 2];
    const tone = toneOf(hop);
    links.push({
      id: `hop ${number}`,
      points: [
        [from, low],
        [to, high],
      ],
      tone,
      dashed: hop.outcome === 'lost',
    });

    const answer = hop.to ? `${hop.outcome} ${slot} → ${name(hop.to)}` : hop.reply || text.silence;
    const words = cutEnd(`${number} ${hop.asking ? 'ASKING · ' : ''}${answer}`, 250, 'code');
    const along = (levels.indexOf(hop) + 0.9) / (drawn + 0.9);
    const size = textWidth(words, 'code') + 14;
    const x = clamp(from + (to - from) * along - size / 2, 0, width - size);
    const label = box(
      `answer ${number}`,
      { x, y: low + (high - low) * along - 10, width: size, height: 20 },
      tone,
      [[{ text: words, font: 'code', tone }]],
    );
    items.push({ ...label, title: hop.reply, data: { hop: number, outcome: hop.outcome, port: hop.port } });
  });

  const cache = journey.hops[step - 1]?.cache ?? journey.cache;
  const top = CLIENT.y + CLIENT.height;
  if (!cache) return enclose(items, links, { width, height: top + 2 });
  const cacheBar: Rect = { x: 0, y: top + (narrow ? 24 : 7), width, height: 18 };
  items.push(
    caption('cache name', 0, cacheBar.y - 18, [{ text: text.cache, font: 'note' }]),
    ...slotBar('cache', cache, cacheBar, name),
    slotMarker('cache marker', slot, cacheBar, false),
  );
  return enclose(items, links, { width });
}
