/** The sockets, the queue of those that are ready, and the one thread. A request is a card that goes round them. */
import type { LoopChart, LoopSpan, Phase } from '../../../world/api';
import { count, shortCount } from '../../kit/drawing/format';
import { cutEnd } from '../../kit/drawing/measure';
import {
  box,
  caption,
  centred,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
  type Point,
  type Rect,
} from '../../kit/drawing/shapes';
import { microseconds } from '../../kit/text/microseconds';
import type { Request } from './requests';
import { loopText } from './text';

type Text = (typeof loopText)['en'];

const CARD = { width: 68, height: 32, pitch: 72 };
const SOCKET = { width: 78, height: 22, pitch: 26, most: 4 };
const TOP = 17;
const THREAD = { width: 212, height: 116 };
const TRAY = { height: 40, left: 166, lower: 76 };
const PHASE = { width: 58, height: 20, pitch: 70, inset: 7 };
/** Clockwise from the top left. */
const RING: [Phase, column: number, row: number][] = [
  ['poll', 0, 0],
  ['read', 1, 0],
  ['parse', 2, 0],
  ['execute', 2, 1],
  ['timers', 1, 1],
  ['write', 0, 1],
];

function cardItem({ client, place, command }: Request, [x, y]: Point, text: Text): Item {
  const atSocket = place === 'sent' || place === 'answered';
  const mark = place === 'thread' ? 'current' : place === 'answered' ? 'new' : undefined;
  const name = place === 'buffered' || place === 'answered' ? text.reply : command || '…';
  const lines = [[{ text: cutEnd(name, CARD.width - 4, 'strong'), font: 'strong' as const }]];
  const owner = [{ text: cutEnd(text.client(client), CARD.width - 2, 'note'), font: 'note' as const }];
  const rect = { x, y, width: CARD.width, height: atSocket ? SOCKET.height : CARD.height };
  const tone = mark ?? (place === 'ready' ? 'visited' : 'plain');
  return {
    ...box(`request ${client}`, rect, tone, atSocket ? lines : [...lines, owner]),
    mark,
    unbadged: true,
    title: `${text.client(client)} · ${name}`,
    data: { request: client, place },
  };
}

function trayItems(id: 'ready' | 'buffered', rect: Rect, requests: Request[], text: Text): Item[] {
  const waiting = requests.filter(({ place }) => place === id);
  const fits = Math.floor((rect.width - 4) / CARD.pitch);
  const shown = waiting.slice(0, waiting.length > fits ? Math.floor((rect.width - 40) / CARD.pitch) : fits);
  // The head of each queue is at the end by which it is left.
  const xOf = (place: number): number =>
    id === 'ready' ? rect.x + rect.width - (place + 1) * CARD.pitch : rect.x + 4 + place * CARD.pitch;
  const more = caption(`${id} more`, 0, rect.y + 13, [
    { text: `+${shortCount(waiting.length - shown.length)}`, font: 'strong' },
  ]);
  return [
    { ...box(id, rect, 'muted', []), backdrop: true, data: { tray: id, waiting: waiting.length } },
    caption(`${id} title`, rect.x, rect.y - 16, [{ text: text.trays[id], font: 'title' }]),
    ...shown.map((request, place) => cardItem(request, [xOf(place), rect.y + 4], text)),
    ...(shown.length < waiting.length
      ? [{ ...more, x: id === 'ready' ? rect.x + 5 : xOf(shown.length) }]
      : []),
  ];
}

function threadShapes(
  span: LoopSpan | undefined,
  [x, y]: Point,
  text: Text,
): Pick<Drawing, 'items' | 'links'> {
  const helper = span !== undefined && span.thread > 0;
  const phases = RING.map(([phase, column, row]): Item => {
    const top = row === 0 ? PHASE.inset : THREAD.height - PHASE.inset - PHASE.height;
    const rect = {
      x: x + PHASE.inset + column * PHASE.pitch,
      y: y + top,
      width: PHASE.width,
      height: PHASE.height,
    };
    const mark = phase === span?.phase ? 'current' : undefined;
    const font = mark ? 'title' : 'note';
    const item = box(phase, rect, mark ?? (helper ? 'empty' : 'plain'), [
      [{ text: text.phases[phase], font }],
    ]);
    item.cells[0]!.look = 'round';
    return { ...item, mark, unbadged: true, data: { phase } };
  });
  const links = phases.map((from, at): Link => {
    const to = phases[(at + 1) % phases.length]!;
    const [middle, level] = [from.x + PHASE.width / 2, from.y + PHASE.height / 2];
    const points: Point[] =
      from.y === to.y
        ? from.x < to.x
          ? [
              [from.x + PHASE.width, level],
              [to.x, level],
            ]
          : [
              [from.x, level],
              [to.x + PHASE.width, level],
            ]
        : from.y < to.y
          ? [
              [middle, from.y + PHASE.height],
              [middle, to.y],
            ]
          : [
              [middle, from.y],
              [middle, to.y + PHASE.height],
            ];
    return { id: `after ${from.id}`, points, tone: 'structure' };
  });
  const body = box('thread', { x, y, ...THREAD }, helper ? 'muted' : 'structure', []);
  if (span)
    body.labels.push(
      centred(THREAD.width / 2, THREAD.height / 2 + 21, microseconds(span.end - span.start), 'small'),
    );
  const title = caption('thread title', x, y - 16, [
    { text: helper ? text.thread(span.thread) : text.oneThread, font: 'title', tone: 'structure' },
  ]);
  return { items: [{ ...body, backdrop: true }, title, ...phases], links };
}

export function layoutScene(
  chart: LoopChart,
  at: number,
  requests: Request[],
  { width, language }: Options,
  stacked: boolean,
): Drawing {
  const text = loopText[language];
  const span = chart.spans[at];
  const first = chart.lanes.slice(0, SOCKET.most);
  const inHand = chart.lanes.find(({ client }) => client === span?.client);
  const lanes = !inHand || first.includes(inHand) ? first : first.with(-1, inHand);
  const watched =
    (chart.spans.slice(0, at + 1).findLast(({ poll }) => poll) ?? chart.spans.find(({ poll }) => poll))?.poll
      ?.watched ?? 0;
  const others = Math.max(watched, chart.lanes.length) - lanes.length;
  const scanned = span?.poll?.poller === 'poll';

  const sockets = lanes.flatMap(({ client, slowest }, row): Item[] => {
    const request = requests.find((each) => each.client === client);
    const rect = { x: 0, y: TOP + row * SOCKET.pitch, width: SOCKET.width, height: SOCKET.height };
    const tone = scanned || request?.place === 'ready' ? 'visited' : request ? 'plain' : 'muted';
    const socket = box(`socket ${client}`, rect, tone, [
      [{ text: text.client(client), font: 'note', tone: 'plain' }],
    ]);
    const here = request?.place === 'sent' || request?.place === 'answered';
    return [
      { ...socket, data: { lane: client, slowest: Math.round(slowest) } },
      ...(here ? [cardItem(request, [SOCKET.width + 4, rect.y], text)] : []),
    ];
  });
  const rest = caption('others', 0, TOP + lanes.length * SOCKET.pitch, [
    {
      text: scanned ? text.scanned(others) : `+${count(others)}`,
      font: 'title',
      tone: scanned ? 'visited' : 'muted',
    },
  ]);

  const right = stacked ? width : width - THREAD.width - 24;
  const tray = (y: number): Rect => ({
    x: TRAY.left,
    y: TOP + y,
    width: right - TRAY.left,
    height: TRAY.height,
  });
  const corner: Point = [width - THREAD.width, stacked ? TOP + THREAD.height + 18 : TOP];
  const thread = threadShapes(span, corner, text);
  const running = requests.filter(({ place }) => place === 'thread');
  const seat: Point = [corner[0] + (THREAD.width - CARD.width) / 2, corner[1] + THREAD.height / 2 - 25];
  const [upper, lower] = [TOP + TRAY.height / 2, TOP + TRAY.lower + TRAY.height / 2];
  const ways: Link[] = [
    {
      id: 'in',
      points: [
        [TRAY.left - 14, upper],
        [TRAY.left, upper],
      ],
    },
    {
      id: 'out',
      points: [
        [TRAY.left, lower],
        [TRAY.left - 14, lower],
      ],
    },
  ];
  if (!stacked)
    ways.push(
      {
        id: 'enter',
        points: [
          [right, upper],
          [corner[0], upper],
        ],
      },
      {
        id: 'leave',
        points: [
          [corner[0], lower],
          [right, lower],
        ],
      },
    );
  return enclose(
    [
      caption('sockets', 0, 1, [{ text: text.socketsTitle, font: 'title' }]),
      ...sockets,
      ...(others > 0 ? [rest] : []),
      ...trayItems('ready', tray(0), requests, text),
      ...trayItems('buffered', tray(TRAY.lower), requests, text),
      ...thread.items,
      ...running.map((request) => cardItem(request, seat, text)),
    ],
    [...ways, ...thread.links],
    { height: TOP + THREAD.height + 2 },
  );
}
