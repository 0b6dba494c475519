/** A value's parts, one under another. */
import type { Part, ValueFrame } from '../../../world/api';
import type { ReleaseOptions } from '../../narration/releases/store';
import { layoutBytes } from '../bytes/layout';
import { layoutDict } from '../dict/layout';
import { type Drawing, type Layer, type Link, clamp, combine, enclose } from '../../kit/drawing/shapes';
import { layoutOverlay } from '../overlay/layout';
import { layoutQuicklist } from '../quicklist/layout';
import { layoutSkiplist } from '../skiplist/layout';
import { layoutStream } from '../stream/layout';

const SPACE = 8;
/** Between two parts that an arrow joins. */
const ARROW = 20;

type OnPage = (part: number, offset: number) => void;

/** In a conversion, the new part is primary. Otherwise the first is. */
function layoutPart(value: ValueFrame, index: number, options: ReleaseOptions, onPage?: OnPage): Drawing {
  const part = value.parts[index]!;
  const rank = index === (value.converting ? 1 : 0) ? 'primary' : 'secondary';
  switch (part.part) {
    case 'dict':
      return layoutDict(part, options, { rank, target: value.type === 'zset' ? 'companion' : 'value' });
    case 'skiplist':
      return layoutSkiplist(part, options);
    case 'quicklist':
      return layoutQuicklist(part, options, onPage && ((node) => onPage(index, node)));
    case 'linkedlist':
      return options.releases?.layoutLinkedList(part, options) ?? enclose([], []);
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
    default:
      return layoutBytes(part, options, rank);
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

export function layoutValue(value: ValueFrame, options: ReleaseOptions, onPage?: OnPage): Drawing {
  const layers: Layer[] = [];
  let y = 0;
  value.parts.forEach((part, index) => {
    const drawing = layoutPart(value, index, { ...options, height: options.height - y }, onPage);
    layers.push({ part: partName(part), drawing, y });
    y += drawing.height + (part.part === 'quicklist' || (value.converting && index === 0) ? ARROW : SPACE);
  });
  const whole = combine(layers);
  const [first, second] = layers;
  if (!first || !second) return whole;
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
