/** A value's headline and its parts, one under another. Without Details, a second part is folded until it is needed. */
import type { Part, ValueFrame } from '../../../world/api';
import { layoutBlock } from '../bytes/block';
import { layoutDominoes, showsDominoes } from '../bytes/dominoes';
import { layoutString } from '../bytes/string';
import { usesCompanion } from '../skiplist/companion';
import { layoutConversion } from './conversion';
import { layoutDeadlines, showsDeadlines } from './deadlines';
import { layoutHeadline } from './headline';
import { layoutLinkedList } from './linked-list';
import { keyText } from './text';
import { layoutBytes } from '../bytes/layout';
import { layoutDict } from '../dict/layout';
import {
  caption,
  type Drawing,
  type Item,
  type Layer,
  type Link,
  clamp,
  combine,
  enclose,
  sum,
  type Options,
} from '../../kit/drawing/shapes';
import { layoutOverlay } from '../overlay/layout';
import { layoutQuicklist } from '../quicklist/layout';
import { layoutSkiplist } from '../skiplist/layout';
import { layoutStream } from '../stream/layout';

const SPACE = 8;
/** Between two parts that an arrow joins. */
const ARROW = 20;

type OnPage = (part: number, offset: number) => void;

/** Whether a second part is shown without Details. */
export interface Fold {
  open: boolean;
  set: (open: boolean) => void;
  /** An item that must be seen, such as one that a question offers. */
  needs: (item: Item) => boolean;
}

/** In a conversion, the new part is primary. Otherwise the first is. */
function layoutPart(
  value: ValueFrame,
  index: number,
  options: Options,
  onPage?: OnPage,
  fold?: Fold,
): Drawing {
  const part = value.parts[index]!;
  const rank = index === (value.converting ? 1 : 0) ? 'primary' : 'secondary';
  const plain = !options.details;
  const bare = plain && Boolean(value.conversion);
  switch (part.part) {
    case 'dict':
      return layoutDict(part, options, { rank, bare, target: value.type === 'zset' ? 'companion' : 'value' });
    case 'skiplist':
      return layoutSkiplist(part, options, bare || (plain && usesCompanion(value)));
    case 'quicklist':
      return layoutQuicklist(part, options, {
        unfolded: !plain || Boolean(fold?.open),
        open:
          onPage &&
          ((node) => {
            onPage(index, node);
            fold?.set(true);
          }),
        close: plain ? () => fold?.set(false) : undefined,
      });
    case 'linkedlist':
      return layoutLinkedList(part, options);
    case 'stream':
      return layoutStream(
        part,
        options,
        onPage &&
          ((node, entry) => {
            onPage(index + 1, node);
            onPage(index + 2, entry);
          }),
      );
    case 'overlay':
      return layoutOverlay(part, options);
    case 'int':
    case 'sds':
      return plain && index === 0 ? layoutString(value, part, options) : layoutBytes(part, options, rank);
    default:
      if (plain && part.part === 'ziplist' && showsDominoes(value, part))
        return layoutDominoes(part, value.step, options);
      return plain ? layoutBlock(part, options) : layoutBytes(part, options, rank);
  }
}

/** An embstr that becomes raw is two parts of one kind, which must not share a name. */
export function partName(part: Part): string {
  if (part.part === 'overlay') return part.overlay;
  return part.part === 'sds' && part.embedded ? 'embstr' : part.part;
}

/** From a quicklist's opened node down to its listpack. */
function openedLink(above: Layer, below: Layer): Link[] {
  const node = above.drawing.items.find((item) => item.data?.opened === true);
  if (!node) return [];
  const x = node.x + node.width / 2;
  const end = clamp(x, 16, below.drawing.width - 16);
  const [top, lane] = [above.y + node.y + node.height, below.y - ARROW / 2 - 2];
  return [
    {
      id: 'opened',
      points: [
        [x, top],
        [x, lane],
        [end, lane],
        [end, below.y],
      ],
      tone: 'structure',
    },
  ];
}

/** The line that stands for a skiplist's dict, and opens it. */
function foldedDict(used: number, { language }: Options, fold?: Fold): Drawing {
  const text = keyText[language];
  const words = text.companion(used);
  const line = caption('fold', 0, 0, [
    { text: `${fold?.open ? '▾' : '▸'} ${words}`, font: 'note', tone: 'structure' },
  ]);
  const tip = { heading: words, rows: [], note: text.unfold };
  return enclose(
    [{ ...line, tip, action: fold && (() => fold.set(!fold.open)), data: { kind: 'fold' } }],
    [],
  );
}

/** The parts that lie under the first, each with the space above it. */
function lowerLayers(value: ValueFrame, options: Options, fold?: Fold): Layer[] {
  const [first, second] = value.parts;
  // A listpackex shows its times among its own bytes.
  if (options.details && value.deadlines && value.encoding === 'hashtable')
    return [{ part: 'deadlines', drawing: layoutDeadlines(value.deadlines, options), y: SPACE }];
  if (!second) return [];
  const space = first!.part === 'quicklist' || value.converting ? ARROW : SPACE;
  const layer = { part: partName(second), drawing: layoutPart(value, 1, options), y: space };
  if (options.details || usesCompanion(value)) return [layer];
  const shown = fold && (fold.open || combine([layer]).items.some(fold.needs));
  if (second.part !== 'dict') return shown || value.step?.kind.startsWith('prevlen.') ? [layer] : [];
  const line = { part: 'dict', drawing: foldedDict(second.used, options, fold), y: 2 };
  return shown ? [line, layer] : [line];
}

function layoutParts(value: ValueFrame, options: Options, onPage?: OnPage, fold?: Fold): Drawing {
  const lower = lowerLayers(value, options, fold);
  const height = options.height - sum(lower.map(({ drawing, y }) => y + drawing.height));
  const first = {
    part: partName(value.parts[0]!),
    drawing: layoutPart(value, 0, { ...options, height }, onPage, fold),
    y: 0,
  };
  let bottom = first.drawing.height;
  const placed = lower.map((layer) => {
    const y = bottom + layer.y;
    bottom = y + layer.drawing.height;
    return { ...layer, y };
  });
  const whole = combine([first, ...placed]);
  const [second] = placed;
  if (!second) return whole;
  const becomes: Link = {
    id: 'becomes',
    points: [
      [24, first.drawing.height + 2],
      [24, second.y - 1],
    ],
    tone: 'new',
    data: { kind: 'conversion' },
  };
  return { ...whole, links: [...whole.links, ...(value.converting ? [becomes] : openedLink(first, second))] };
}

/** In 6.2 a list of one node is drawn as that node's ziplist, whose entries are what there is to learn. */
export function simplified(value: ValueFrame): ValueFrame {
  const [first, second] = value.parts;
  const lone = first?.part === 'quicklist' && first.nodeCount === 1 && second?.part === 'ziplist';
  return lone && !value.step?.kind.startsWith('quicklist.') ? { ...value, parts: [second] } : value;
}

export function layoutValue(whole: ValueFrame, options: Options, onPage?: OnPage, fold?: Fold): Drawing {
  if (options.details) return layoutParts(whole, options, onPage);
  const value = simplified(whole);
  const head = layoutHeadline(value, options);
  if (!head) return layoutParts(value, options, onPage, fold);
  const rest = { ...options, height: options.height - head.height };
  const body =
    value.conversion && value.type !== 'string'
      ? layoutConversion(value, value.conversion, rest, (part, room) =>
          layoutPart(value, value.parts.indexOf(part), room),
        )
      : showsDeadlines(value)
        ? combine([{ part: 'deadlines', drawing: layoutDeadlines(value.deadlines!, rest), y: 0 }])
        : layoutParts(value, rest, onPage, fold);
  return combine([
    { part: 'headline', drawing: head, y: 0 },
    { part: 'value', drawing: body, y: head.height },
  ]);
}
