/** The pieces that every part of the map is drawn with. */
import type {
  ClientsFrame,
  DiskFrame,
  InsideFrame,
  KeyFrame,
  KeyRef,
  KeyspaceFrame,
} from '../../../world/api';
import { cut, cutEnd, type Font, textWidth } from '../../kit/drawing/measure';
import { box, centred, type Item, type Rect, type Span, type Tone } from '../../kit/drawing/shapes';
import type { Beat, Part } from './beat';
import type { Plan } from './plan';
import type { InsideText } from './text';

export interface Picture {
  inside: InsideFrame;
  keyspace: KeyspaceFrame;
  clients: ClientsFrame;
  disk: DiskFrame;
  key: KeyFrame | undefined;
  beat: Beat | undefined;
  /** What travels at this beat. */
  token: string | null;
  /** The console tab in use, and whether it has yet to send a line. */
  you: number;
  fresh: boolean;
}

export interface Actions {
  enter: (part: Part) => void;
  /** Whether this run has a view of the part. */
  leads: (part: Part) => boolean;
  openKey: (key: KeyRef) => void;
  type: (line: string) => void;
}

export interface Drawer extends Picture {
  plan: Plan;
  text: InsideText;
  actions: Actions;
  running: boolean;
}

export const PAD = 6;
export const ROW = 18;

export function markOf({ beat }: Drawer, part: Part, which?: number): 'current' | 'removed' | undefined {
  if (beat?.part !== part || beat.which !== which) return undefined;
  return beat.loss ? 'removed' : 'current';
}

/** Whether the token lies in this part, in place of its second row. */
export const holdsToken = (drawer: Drawer, part: Part, which?: number): boolean =>
  drawer.token !== null && markOf(drawer, part, which) !== undefined;

interface Options {
  rect?: Rect;
  which?: number;
  /** Left out if it does not fit beside the title. */
  note?: string;
  faint?: boolean;
}

/** A box with a title, which leads into its view. */
export function panel(drawer: Drawer, part: Part, name: string, options: Options = {}): Item {
  const { rect = drawer.plan.rects[part], which, note, faint } = options;
  const { width, height } = rect;
  const mark = markOf(drawer, part, which);
  const room = width - 2 * PAD;
  const title = cutEnd(name, room, 'title');
  const spans: Span[] = [{ text: title, font: 'title', tone: faint ? 'muted' : undefined }];
  if (note && textWidth(title, 'title') + textWidth(`  ${note}`, 'note') <= room)
    spans.push({ text: `  ${note}`, font: 'note' });
  return {
    ...rect,
    id: which === undefined ? part : `${part} ${which}`,
    cells: [
      {
        x: 0,
        y: 0,
        width,
        height,
        tone: mark ?? (faint ? 'empty' : 'muted'),
        look: faint && !mark ? undefined : 'panel',
      },
    ],
    labels: [{ x: PAD, y: 11, anchor: 'start', spans }],
    mark,
    unbadged: true,
    title: note ? `${name}: ${note}` : name,
    action: drawer.actions.leads(part) ? () => drawer.actions.enter(part) : undefined,
    data: { kind: 'part', part, which, off: faint || undefined },
  };
}

/** The top of a panel's second row. */
export const rowOf = ({ height }: Rect): number => Math.min(22, height - ROW - 2);

export function write(item: Item, words: string, tone?: Tone, y = rowOf(item)): Item {
  const spans: Span[] = [{ text: cutEnd(words, item.width - 2 * PAD, 'note'), font: 'note', tone }];
  item.labels.push({ x: PAD, y: y + ROW / 2 - 1, anchor: 'start', spans });
  return item;
}

export interface Chip {
  text: string;
  tone: Tone;
}

/** As many as fit in the second row, and a count of the rest of `total`. */
export function chips(item: Item, all: Chip[], total = all.length, font: Font = 'small'): Item {
  const y = rowOf(item);
  let x = PAD;
  let shown = 0;
  const restOf = (count: number): string => (total > count ? `+${(total - count).toLocaleString('en')}` : '');
  for (const { text, tone } of all) {
    const room = item.width - PAD - x - textWidth(restOf(shown + 1), 'note') - 10;
    if (shown > 0 && textWidth(text, font) > room) break;
    const words = cut(text, room, font);
    const width = textWidth(words, font) + 8;
    item.cells.push({ x, y, width, height: ROW, tone });
    item.labels.push(centred(x + width / 2, y + ROW / 2, words, font, tone));
    x += width + 3;
    shown++;
  }
  if (total > shown)
    item.labels.push({ x, y: y + ROW / 2, anchor: 'start', spans: [{ text: restOf(shown), font: 'note' }] });
  return item;
}

export function gauge(item: Item, share: number, y: number, height: number, tone: Tone = 'structure'): Item {
  const width = item.width - 2 * PAD;
  item.cells.push({ x: PAD, y, width, height, tone: 'muted' });
  if (share > 0)
    item.cells.push({ x: PAD, y, width: Math.max(3, Math.min(1, share) * width), height, tone, look: 'bar' });
  return item;
}

/** The line that turns a part on. */
export function switchFor(drawer: Drawer, host: Item, line: string, y = rowOf(host)): Item {
  const rect = { x: host.x + PAD - 1, y: host.y + y, width: textWidth(line, 'small') + 8, height: ROW };
  return {
    ...box(`switch ${host.id}`, rect, 'plain', [[{ text: line, font: 'small', tone: 'structure' }]]),
    title: drawer.text.types(line),
    action: () => drawer.actions.type(line),
    data: { kind: 'switch', line },
  };
}
