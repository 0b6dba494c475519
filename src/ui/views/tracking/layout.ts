/** The clients on the left, and the server's table on the right. An arrow is a read going in, or an invalidation coming out. */
import type { TrackingFrame } from '../../../world/api';
import { cut } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Drawing,
  enclose,
  headline,
  HEADLINE_HEIGHT,
  type Item,
  type Link,
  type Point,
  type Rect,
  type Room,
  type Tone,
} from '../../kit/drawing/shapes';
import type { Language } from '../../kit/text/language';
import { trackingText } from './text';

type Text = (typeof trackingText)['en'];
type Focus = NonNullable<TrackingFrame['focus']>;

const TOP = HEADLINE_HEIGHT + 6;
const HEIGHT = 176;
const CARD = 44;
const ROW = { top: 28, height: 26, pitch: 31 };
const PAD = 8;
const NARROW = 560;

const arrives = ({ kind, fate }: Focus): boolean =>
  kind === 'tracking.match' || fate === 'sent' || fate === 'redirected';

function headlineOf({ focus, keys, prefixes }: TrackingFrame, { says }: Text, room: number): string {
  const key = focus?.key === null ? says.everything : cut(focus?.key ?? '', room, 'headline');
  switch (focus?.kind) {
    case 'tracking.remember':
      return says.remember(focus.client!, key);
    case 'tracking.pass':
      return says.pass;
    case 'tracking.find':
      return says.find(key);
    case 'tracking.forget':
      return says.forget(key);
    case 'tracking.match':
      return says.match(key);
    case 'tracking.tell':
      return arrives(focus)
        ? says.told(focus.client!, key)
        : says[focus.fate === 'held' ? 'held' : 'untold'](focus.client!);
    default:
      return keys > 0 ? says.holds(keys) : prefixes > 0 ? says.follows(prefixes) : says.none;
  }
}

/** The clients that this step is about. */
function concerned({ focus, rows }: TrackingFrame): number[] {
  if (!focus || focus.kind === 'tracking.forget') return [];
  return focus.client === null ? (rows[focus.row]?.readers ?? []) : [focus.client];
}

function toneOf(focus: Focus): Tone {
  if (focus.kind === 'tracking.remember' || focus.kind === 'tracking.on') return 'new';
  return arrives(focus) || focus.kind === 'tracking.forget' ? 'removed' : 'current';
}

function rowItems(frame: TrackingFrame, at: number, rect: Rect, chip: number): Item[] {
  const { id, name, isPrefix, readers, count } = frame.rows[at]!;
  const { focus } = frame;
  const marked = focus?.row === at;
  const chips = count > readers.length ? [...readers.slice(-2), null] : readers;
  const width = rect.width - 3 * (chip + 3);
  const whole = isPrefix ? `${name}…` : name;
  const shown = cut(whole, width - 8, 'strong');
  const tone = marked ? (focus.kind === 'tracking.forget' ? 'removed' : 'current') : 'plain';
  const label = box(id, { ...rect, width }, tone, [[{ text: shown, font: marked ? 'strong' : 'code' }]]);
  return [
    { ...label, title: shown === whole ? undefined : whole, data: { tracked: name } },
    ...chips.map((reader, index) => {
      const place = { ...rect, x: rect.x + width + 3 + index * (chip + 3), width: chip };
      const own = marked && (focus.kind === 'tracking.forget' || concerned(frame).includes(reader ?? 0));
      const item = box(`${id} ${reader}`, place, own ? toneOf(focus) : 'structure', [
        [{ text: reader === null ? '…' : cut(String(reader), chip - 2, 'code'), font: 'code' }],
      ]);
      item.cells[0]!.look = 'round';
      return item;
    }),
  ];
}

export function layoutTracking(frame: TrackingFrame, room: Room, language: Language): Drawing {
  const text = trackingText[language];
  const { clients, focus, rows } = frame;
  const narrow = room.width < NARROW;
  const [width, card, gap, chip] = narrow ? [356, 96, 84, 26] : [560, 124, 150, 34];
  const table = { x: card + gap, y: TOP, width: width - card - gap, height: HEIGHT };
  const panel = box('table', table, 'muted', []);
  panel.cells[0]!.look = 'panel';
  const items: Item[] = [
    headline(headlineOf(frame, text, narrow ? 110 : 240), width),
    { ...panel, backdrop: true },
    caption('title', table.x + PAD, TOP + 7, [{ text: text.table, font: 'title' }]),
  ];

  const rowAt = (at: number): Rect => ({
    x: table.x + PAD,
    y: TOP + ROW.top + at * ROW.pitch,
    width: table.width - 2 * PAD,
    height: ROW.height,
  });
  items.push(...rows.flatMap((_, at) => rowItems(frame, at, rowAt(at), chip)));
  const rest = frame.keys + frame.prefixes - rows.length;
  if (rest > 0 || rows.length === 0) {
    const { x, y } = rowAt(rows.length);
    items.push(caption('rest', x, y + 2, [{ text: rest > 0 ? text.more(rest) : text.empty, font: 'note' }]));
  }

  const pitch = HEIGHT / Math.max(1, clients.length);
  const links: Link[] = [];
  clients.forEach(({ client, mode, redirect }, at) => {
    const middle = TOP + (at + 0.5) * pitch;
    const own = focus !== null && concerned(frame).includes(client);
    const note = redirect !== null ? text.via(redirect) : mode ? text.modes[mode] : text.untracked;
    const rect = { x: 0, y: middle - CARD / 2, width: card, height: CARD };
    items.push({
      ...box(`client ${client}`, rect, own ? toneOf(focus) : mode ? 'structure' : 'empty', [
        [{ text: text.client(client), font: 'title' }],
        [{ text: cut(note, card - 6, 'note'), font: 'note' }],
      ]),
      data: { client },
    });
    if (!own || !['tracking.remember', 'tracking.tell', 'tracking.match'].includes(focus.kind)) return;
    const row: Point =
      focus.row < 0 ? [table.x, middle] : [table.x + PAD, rowAt(focus.row).y + ROW.height / 2];
    const reads = focus.kind === 'tracking.remember';
    const { fate } = focus;
    const words = fate === null || fate === 'sent' || fate === 'redirected' ? text.drop : text.fates[fate];
    links.push({
      id: `${reads ? 'read' : 'tell'} ${client}`,
      points: reads ? [[card, middle], row] : [row, [card, middle]],
      tone: reads || arrives(focus) ? toneOf(focus) : 'muted',
      dashed: !reads && !arrives(focus),
      label: reads ? text.read : words,
    });
  });
  return enclose(items, links, { width });
}
