/** How a stream is stored: the radix tree beside the listpacks that it leads to, then the groups, then one entry's bytes. */
import type { StreamFrame } from '../../../world/api';
import {
  caption,
  type Drawing,
  enclose,
  isGap,
  type Item,
  type Link,
  type Options,
  withoutGaps,
} from '../../kit/drawing/shapes';
import { layoutOpened } from './bytes';
import { idShortener } from './chips';
import { layoutGroups } from './groups';
import { headerWidth, layoutNode, type NodeStyle, ROW_HEIGHT } from './node';
import { streamText } from './text';
import { layoutTree, LINK } from './tree';

const TOP = 19;
const ROW_SPACE = 4;
const GAP_HEIGHT = 15;
const SECTION_SPACE = 8;

/** `open` shows the bytes of an entry of a node. */
export function layoutDetails(frame: StreamFrame, options: Options, open?: NodeStyle['open']): Drawing {
  const text = streamText[options.language];
  const nodes = withoutGaps(frame.nodes);
  const listed = [
    ...nodes.flatMap((node) => withoutGaps(node.entries)),
    ...withoutGaps(frame.groups).flatMap((group) => withoutGaps(group.pending)),
  ];
  const style: NodeStyle = { ...options, open, shortId: idShortener(listed.map(({ id }) => id)) };

  let bottom = TOP;
  const tops = frame.nodes.map((node) => {
    const top = bottom;
    bottom += isGap(node) ? GAP_HEIGHT : ROW_HEIGHT + ROW_SPACE;
    return top;
  });
  const rowOf = (master: string | null): number =>
    (tops[frame.nodes.findIndex((node) => !isGap(node) && node.master === master)] ?? TOP) + ROW_HEIGHT / 2;
  const tree = layoutTree(frame.tree, rowOf, options);

  const heading = caption('tree', 0, 1, [
    { text: text.tree, font: 'title' },
    { text: `  ${text.treeNodes(frame.treeNodes)}`, font: 'note' },
  ]);
  const left = enclose([heading, ...tree.items], []).width + LINK;
  const header = Math.max(...nodes.map((node) => headerWidth(node, options)));
  const items: Item[] = [
    heading,
    caption('listpacks', left, 1, [
      { text: text.listpacks(frame.page.total), font: 'title' },
      { text: `  ${text.lastId(frame.lastId)}`, font: 'note' },
    ]),
    ...tree.items,
    ...frame.nodes.flatMap((node, row) =>
      isGap(node)
        ? caption(node.id, left + 8, tops[row]! - 2, [{ text: text.moreNodes(node.count), font: 'note' }])
        : layoutNode(node, left, tops[row]!, header, style),
    ),
  ];
  if (nodes.length === 0)
    items.push(caption('empty', left, rowOf(null) - 7, [{ text: text.empty, font: 'note' }]));
  const pointers = [...tree.leaves].map(([master, [x, y]]): Link => ({
    id: `pointer:${master}`,
    points: [
      [x, y],
      [left, y],
    ],
  }));
  const links = [...tree.links, ...pointers];

  const below = (): number => enclose(items, []).height + SECTION_SPACE;
  items.push(...layoutGroups(frame.groups, below(), style));
  const inHand = nodes.find((node) => node.opened);
  if (!frame.opened || !inHand || options.squeeze === 3) return enclose(items, links);
  const bytes = layoutOpened(frame.opened, inHand.master, below(), options);
  return { ...enclose([...items, ...bytes.items], links), wrapped: bytes.wrapped };
}
