/** A skiplist: a tower of level cells on each node, forward links with their spans, and backward links below. */
import type { Gap, SkiplistFrame, SkiplistNodeFrame } from '../../../world/api';
import { address, shortCount } from '../../kit/drawing/format';
import { cut, cutEnd, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Drawing,
  enclose,
  isGap,
  type Item,
  type Link,
  type Options,
  type Span,
  type Tip,
  withoutGaps,
} from '../../kit/drawing/shapes';
import { coinItem } from './coin';
import { BASE, FOOT, gapLabel, type Grid, makeGrid, PITCH } from './grid';
import { narrow } from './narrow';
import { spanSum } from './span-sum';
import { type SkiplistText, skiplistText } from './text';

/** Above the towers, for the title, the coin or a search's sum. */
const HEADING = 25;

function nodeTip(node: SkiplistNodeFrame, details: boolean, text: SkiplistText): Tip {
  const rows: Tip['rows'] = [];
  if (node.member !== null) {
    rows.push(
      { code: node.score, meaning: text.score },
      { code: String(node.levels.length), meaning: text.levels },
    );
  }
  if (details)
    rows.push({ code: address(node.block), tone: 'structure', meaning: text.block(node.block.size) });
  return node.member === null
    ? { heading: text.head, rows, note: text.header }
    : { heading: node.member, rows };
}

function nodeItems(node: SkiplistNodeFrame, frame: SkiplistFrame, grid: Grid, options: Options): Item[] {
  const text = skiplistText[options.language];
  const { x, width, tower } = grid.columns.get(node.id)!;
  const resting = node.member === null ? 'structure' : 'plain';
  const lines: Span[][] =
    node.member === null
      ? [[{ text: text.head, font: 'title', tone: node.mark ?? 'structure' }]]
      : [
          [{ text: cutEnd(node.score, width - 4, 'strong'), font: 'strong' }],
          [{ text: cut(node.member, width - 4, 'code'), font: 'code' }],
        ];
  const identity = { id: node.id, member: node.member ?? undefined };
  const base: Item = {
    ...box(`node:${node.id}`, { x, y: grid.baseY, width, height: BASE }, node.mark ?? resting, lines),
    mark: node.mark,
    tip: nodeTip(node, options.details, text),
    data: { kind: 'node', ...identity, score: node.score, height: node.levels.length },
  };
  const own = node.mark === 'new' || node.mark === 'removed' ? node.mark : resting;
  const cells = node.levels.map((cell, index): Item => {
    const level = index + 1;
    const rect = {
      x: tower.left,
      y: grid.levelY(level),
      width: tower.right - tower.left,
      height: grid.cellHeight,
    };
    const named =
      options.details &&
      [`upd[${index}]`, `u[${index}]`, `u${index}`].find((name) => textWidth(name, 'small') + 3 < rect.width);
    const sign: Span[][] =
      cell.update && options.details
        ? [[{ text: named || '◆', font: 'small', tone: cell.mark ?? 'visited' }]]
        : [];
    return {
      ...box(`cell:${node.id}:${level}`, rect, cell.linked ? (cell.mark ?? own) : 'empty', sign),
      // The heavy link that leads on is the sign of a visit.
      unbadged: cell.mark === 'visited',
      mark: cell.linked ? cell.mark : undefined,
      title: cell.update ? text.update(level, frame.update?.[index]?.rank) : undefined,
      data: { kind: 'level', ...identity, level, update: cell.update, linked: cell.linked },
    };
  });
  return [base, ...cells];
}

function nodeLinks(node: SkiplistNodeFrame, frame: SkiplistFrame, grid: Grid, details: boolean): Link[] {
  const own = grid.columns.get(node.id)!;
  const member = node.member ?? undefined;
  const links = node.levels.flatMap(({ linked, to, span, linkMark }, index): Link[] => {
    if (!linked) return [];
    const level = index + 1;
    const y = grid.levelY(level) + grid.cellHeight / 2 + 2;
    const end = to === null ? grid.right - 12 : grid.columns.get(to)!.tower.left;
    // A link may cross the coin's line, or the empty cell of a node that is coming or going. Its span stands before that.
    const loose = withoutGaps(frame.columns)
      .filter((other) => other.id === frame.coin?.id || other.levels[index]?.linked === false)
      .map((other) => grid.columns.get(other.id)!.tower.left)
      .find((left) => left > own.tower.right && left < end);
    const room = (loose ?? end - 5) - own.tower.right;
    const label = textWidth(String(span), 'small') < room ? String(span) : shortCount(span);
    return [
      {
        id: `forward:${node.id}:${level}`,
        points: [
          [own.tower.right, y],
          [end, y],
        ],
        tone: linkMark,
        labelAt: loose && room / 2,
        // Redis keeps a span on a link to nothing too. It is shown only while it changes.
        label: (to !== null || linkMark === 'new') && grid.pitch >= PITCH.labelled ? label : undefined,
        data: { kind: 'forward', id: node.id, member, level, span, to: to ?? undefined },
      },
    ];
  });
  // Without Details, a backward link is drawn once it changes or a walk has come by.
  if (node.backward === null || !(details || node.backwardMark || node.mark === 'visited')) return links;
  const previous = grid.columns.get(node.backward)!;
  const y = grid.baseY + BASE / 2;
  const under = grid.baseY + BASE + 7;
  const end = previous.x + previous.width;
  const passesUnder = [...grid.columns.values()].some(({ x }) => x > previous.x && x < own.x);
  links.push({
    id: `backward:${node.id}`,
    points: passesUnder
      ? [
          [own.x + 8, under - 7],
          [own.x + 8, under + 2],
          [end - 8, under + 2],
          [end - 8, under - 7],
        ]
      : [
          [own.x, y],
          [end, y],
        ],
    dashed: true,
    tone: node.backwardMark,
    data: { kind: 'backward', id: node.id, member, to: node.backward },
  });
  return links;
}

/** What leaves a gap is not known, but on a level that enters it, something leads on to the next tower. */
function gapLinks(gap: Gap, frame: SkiplistFrame, levels: number, grid: Grid): Link[] {
  const at = frame.columns.indexOf(gap);
  const [before, after] = [frame.columns.slice(0, at), frame.columns.slice(at + 1)].map(withoutGaps);
  return Array.from({ length: levels }, (_, index) => index).flatMap((index): Link[] => {
    if (!before!.some((node) => node.levels[index]?.linked && node.levels[index].to === gap.id)) return [];
    const next = after!.find((node) => node.levels[index]?.linked);
    const y = grid.levelY(index + 1) + grid.cellHeight / 2 + 2;
    const end = next ? grid.columns.get(next.id)!.tower.left : grid.right - 12;
    const start = grid.columns.get(gap.id)!.tower.right;
    return [
      {
        id: `onward:${gap.id}:${index}`,
        points: [
          [start, y],
          [end, y],
        ],
        dashed: true,
      },
    ];
  });
}

function gapItem(gap: Gap, grid: Grid, text: SkiplistText): Item {
  const { x, width } = grid.columns.get(gap.id)!;
  const lines: Span[][] = [
    [{ text: '···', font: 'strong', tone: 'muted' }],
    [{ text: gapLabel(gap), font: 'small' }],
  ];
  const item = box(`gap:${gap.id}`, { x, y: grid.baseY, width, height: BASE }, 'empty', lines);
  return { ...item, cells: [], title: text.more(gap.count), data: { kind: 'gap', count: gap.count } };
}

/** The title with a hint or a search's sum or, when a height has just been drawn, the coin above its node. */
function heading(frame: SkiplistFrame, grid: Grid, options: Options): Pick<Drawing, 'items' | 'links'> {
  const text = skiplistText[options.language];
  const title = caption('title', 0, 3, [{ text: text.name, font: 'title' }]);
  const titles = options.details ? [title] : [];
  const left = options.details ? title.width + 10 : 0;
  const column = frame.coin && grid.columns.get(frame.coin.id);
  if (!frame.coin || !column) {
    const note: Span[] = frame.hops?.length ? spanSum(frame.hops, text) : [{ text: text.hint, font: 'note' }];
    const hint = caption('hint', left, 3, note);
    const fits = options.squeeze < 3 || left + hint.width <= options.width;
    return { items: fits ? [...titles, hint] : titles, links: [] };
  }
  const coin = coinItem(frame.coin, options.details, text);
  const middle = column.x + column.width / 2;
  const x = Math.max(left, Math.min(middle - coin.width / 2, grid.right - coin.width));
  const points: Link['points'] = [
    [middle, coin.height],
    [middle, grid.levelY(frame.coin.height)],
  ];
  return { items: [...titles, { ...coin, x }], links: [{ id: 'coin', points, dashed: true, bare: true }] };
}

function levelsOf({ columns }: SkiplistFrame): number {
  return Math.max(...withoutGaps(columns).map((node) => node.levels.length));
}

/** `bare`: without its heading. */
export function layoutSkiplist(whole: SkiplistFrame, options: Options, bare = false): Drawing {
  const text = skiplistText[options.language];
  const gridOf = (frame: SkiplistFrame): Grid =>
    makeGrid(frame, levelsOf(frame), bare ? 0 : HEADING, options);
  let frame = whole;
  for (
    let most = whole.columns.length;
    options.squeeze === 3 && most > 1 && gridOf(frame).right > options.width;
    most--
  )
    frame = narrow(whole, most);
  const [levels, grid] = [levelsOf(frame), gridOf(frame)];
  const { items, links } = bare
    ? { items: [] as Item[], links: [] as Link[] }
    : heading(frame, grid, options);
  for (let level = 1; level <= levels && grid.pitch >= PITCH.labelled; level++) {
    const y = grid.levelY(level) + grid.cellHeight / 2 - 6;
    items.push(caption(`level:${level}`, 0, y, [{ text: `L${level}`, font: 'small' }]));
    if (level <= withoutGaps(frame.columns)[0]!.levels.length)
      items.push(
        caption(`end:${level}`, grid.right - 8, y + 1, [{ text: '∅', font: 'code', tone: 'muted' }]),
      );
  }
  for (const column of frame.columns) {
    items.push(...(isGap(column) ? [gapItem(column, grid, text)] : nodeItems(column, frame, grid, options)));
    links.push(
      ...(isGap(column)
        ? gapLinks(column, frame, levels, grid)
        : nodeLinks(column, frame, grid, options.details)),
    );
  }
  return enclose(items, links, { height: grid.baseY + BASE + FOOT });
}
