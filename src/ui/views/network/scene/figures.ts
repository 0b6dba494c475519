/**
 * One machine in its cell. A data node is a card with what it holds under it, a Sentinel is a disc, and in a crowd
 * each is a small disc with one line.
 */
import type { NodeFrame, NodeState, Site } from '../../../../world/api';
import { clamp, type Rect } from '../../../kit/drawing/shapes';
import { fitted, SMALL, type Style, widthOf, type Wordings, type Words } from '../common/words';
import type { Cell } from './arrange';
import type { Context } from './context';
import type { Note } from './notes';
import { type Pile, pileOf } from './piles';
import { SPINE } from './routes';
import { type Line, type Ring, type Standing, standingOf } from './standing';

export interface Disc {
  x: number;
  y: number;
  r: number;
}

export interface Block extends Rect {
  kind: Pile['kind'] | 'held';
}

/** Its parts are placed from the corner of its `body`. */
export interface Figure {
  site: Site;
  role: NodeFrame['role'] | 'client';
  state: NodeState;
  /** In full, for a screen reader and a tooltip. */
  name: string;
  body: Rect;
  round: boolean;
  /** The circle round its name, on which a timer runs. */
  dial: Disc | null;
  ring?: Ring;
  dots: (Disc & { cast: boolean })[];
  blocks: Block[];
  words: Words[];
  pile: Pile | null;
  /** Its host's name, on its corner. */
  host?: Note;
  /** Becomes `data-*` attributes. */
  data?: Record<string, string | number | boolean | undefined>;
}

/** What a view puts under a node, in place of what the scene would. */
export interface Emphasis {
  lines: Line[];
  standing?: Standing;
  data: Figure['data'];
}

/** Left free above a node, for the links that arch over it. */
const HEADROOM = 18;
const LINE = 17;
const CARD = { height: 48, least: 108, most: 180 };
const DISC = 31;
const CHIP = { least: 11, most: 22, caption: 42 };
const BLOCK = 14;
const PITCHES = [BLOCK, 10.5, 9.3, 8.4, 7];
const PILE_TONES = { unshared: 'doubt', doomed: 'doubt', lost: 'bad', behind: 'plain' } as const;

const small: Style = { size: SMALL, bold: false, tone: 'plain' };
const styleOf = ({ tone }: Line): Style => ({ size: 14, bold: tone !== 'plain', tone });

/** It is set a little smaller before it is said more briefly. */
function lineAt(line: Line, x: number, y: number, width: number, anchor: Words['anchor']): Words {
  const style = styleOf(line);
  const text = fitted(line.says, width, { ...style, size: SMALL });
  return {
    ...style,
    size: widthOf(text, style) <= width ? style.size : SMALL,
    text,
    x,
    y,
    anchor,
    forecast: line.forecast,
  };
}

function dotsOf(votes: Standing['votes'], x: number, y: number, width: number): Figure['dots'] {
  if (!votes) return [];
  const pitch = Math.min(15, width / votes.voters);
  return Array.from({ length: votes.voters }, (_, index) => ({
    x: x + (index - (votes.voters - 1) / 2) * pitch,
    y,
    r: pitch * 0.42,
    cast: index < votes.cast,
  }));
}

/** Rows of blocks, one for each, as far as there is room. A large pile has smaller ones. */
function blocksOf(kind: Block['kind'], count: number, room: Rect): Block[] {
  const fits = (pitch: number): number => Math.floor(room.width / pitch) * Math.floor(room.height / pitch);
  const pitch = kind === 'held' ? BLOCK : (PITCHES.find((each) => count <= fits(each)) ?? PITCHES.at(-1)!);
  const across = Math.floor(room.width / pitch);
  const size = pitch * 0.78;
  return Array.from({ length: clamp(fits(pitch), 0, count) }, (_, index) => ({
    kind,
    x: room.x + (index % across) * pitch,
    y: room.y + Math.floor(index / across) * pitch,
    width: size,
    height: size,
  }));
}

function epochOf({ cluster, port, sentinel }: NodeFrame): number {
  return sentinel?.epoch ?? cluster?.nodes.find((each) => each.port === port)?.configEpoch ?? 0;
}

interface Facts {
  node: NodeFrame;
  standing: Standing | null;
  pile: Pile | null;
  /** The pile's words and the standing's, or else those of the view. */
  lines: Line[];
  emphasised: boolean;
}

type Shape = Pick<Figure, 'body' | 'round' | 'dial' | 'dots' | 'blocks' | 'words'>;

/** What stands under a card. If there are too few rows, the blocks give way to the words. */
function holdings(
  { node, pile, lines, emphasised }: Facts,
  room: Rect,
  wide: number,
  { text }: Context,
): Pick<Shape, 'blocks' | 'words'> {
  const rows = Math.floor(room.height / LINE);
  const spare = emphasised ? 0 : rows - lines.length;
  const pileRows = pile ? clamp(spare - 1, Math.min(1, Math.max(0, spare)), 3) : 0;
  const [blocks, words]: [Block[], Words[]] = [[], []];
  let { y } = room;
  if (spare > pileRows) {
    const says = [text.keys(node.keys), String(node.keys)];
    const label = fitted(says, room.width, small);
    const own = pile?.kind === 'unshared' || pile?.kind === 'doomed' ? pile.count : 0;
    const width = Math.min(wide, room.width) - widthOf(label, small) - 2;
    blocks.push(
      ...blocksOf('held', Math.max(0, node.keys - own), { ...room, y: y + 3, width, height: BLOCK }),
    );
    const x = room.x + blocks.length * BLOCK + (blocks.length > 0 ? 2 : 0);
    words.push({ ...small, text: label, x, y: y + LINE / 2, anchor: 'start' });
    y += LINE;
  }
  if (pile && pileRows > 0) {
    const heap = blocksOf(pile.kind, pile.count, {
      x: room.x,
      y: y + 2,
      width: Math.min(wide, room.width),
      height: pileRows * BLOCK,
    });
    blocks.push(...heap);
    y = Math.max(y, ...heap.map((block) => block.y + block.height + 2));
  }
  for (const line of lines.slice(0, Math.max(0, rows))) {
    words.push(lineAt(line, room.x, y + LINE / 2, room.width, 'start'));
    y += LINE;
  }
  return { blocks, words };
}

function card(facts: Facts, cell: Cell, context: Context): Shape {
  const { node, standing } = facts;
  const { text } = context;
  const { height } = CARD;
  const width = clamp(cell.width * 0.7, CARD.least, CARD.most);
  const top = clamp(
    cell.height - height - 2 * LINE - 4,
    10,
    Math.max(HEADROOM, (cell.height - height - 4 * LINE) / 2),
  );
  const body = { x: cell.x + (cell.width - width) / 2, y: cell.y + top, width, height };
  const dial = { x: 24, y: height / 2, r: 18 };
  const left = 47;
  const room = width - left - 3;
  const role: Style = { size: width > 125 ? 16 : 14, bold: true, tone: 'own' };
  const roles = node.state === 'up' ? [text.roles[node.role]] : text.states[node.state];
  const epoch = epochOf(node);
  const notes: Wordings = epoch ? text.epoch(epoch) : [];
  const footnotes = [
    ...notes.map((note) => `${node.site} · ${note}`),
    ...notes.slice(-1).map((note) => `${node.site} ${note}`),
    node.site,
  ];
  const indent = cell.stacked ? SPINE + 8 : 2;
  const under = {
    x: indent,
    y: height + 3,
    width: (cell.width + width) / 2 - indent - 5,
    height: cell.height - top - height - 3,
  };
  const { blocks, words } = holdings(facts, under, width - indent + 3, context);
  return {
    body,
    round: false,
    dial,
    dots: dotsOf(standing?.votes, (left + width) / 2, -1, room),
    blocks,
    words: [
      {
        size: node.name.length > 1 ? 16 : 24,
        bold: true,
        tone: 'own',
        text: node.name,
        x: dial.x,
        y: dial.y,
        anchor: 'middle',
      },
      { ...role, text: fitted(roles, room, role), x: left, y: 16, anchor: 'start' },
      { ...small, text: fitted(footnotes, room, small), x: left, y: 35, anchor: 'start' },
      ...words,
    ],
  };
}

function disc({ node, standing, lines }: Facts, cell: Cell, { text }: Context, rows: number): Shape {
  const r = clamp((cell.height - rows * LINE - 12) / 2, 26, DISC);
  const top = Math.max(
    4,
    Math.min(cell.height - 2 * r - rows * LINE - 8, (cell.height - 2 * r - rows * LINE) / 2 + 4),
  );
  const side = cell.width / 2 - r - 6;
  const ballot = 14 * (standing?.votes?.voters ?? 0);
  const epoch = epochOf(node);
  const term = epoch ? text.epoch(epoch).find((each) => widthOf(each, small) <= side + 3) : undefined;
  return {
    body: { x: cell.x + cell.width / 2 - r, y: cell.y + top, width: 2 * r, height: 2 * r },
    round: true,
    dial: { x: r, y: r, r: r + 1 },
    // Beside the disc, opposite its epoch, if they can be large enough there.
    dots:
      ballot <= side
        ? dotsOf(standing?.votes, -ballot / 2, 2 * r - 8, ballot)
        : dotsOf(standing?.votes, r, 2 * r + 1, 2 * r),
    blocks: [],
    words: [
      {
        size: r < 29 ? 18 : 21,
        bold: true,
        tone: 'own',
        text: node.name,
        x: r,
        y: r * 0.66,
        anchor: 'middle',
      },
      { ...small, text: node.site, x: r, y: r * 0.66 + (r < 29 ? 18.2 : 20), anchor: 'middle' },
      { ...small, text: term ?? '', x: 2 * r + 2, y: 2 * r - 8, anchor: 'start' },
      ...lines
        .slice(0, Math.floor((cell.height - top - 2 * r - 7) / LINE))
        .map((line, index) => lineAt(line, r, 2 * r + 7 + (index + 0.5) * LINE, cell.width - 12, 'middle')),
    ],
  };
}

/** Its one line stands beside it, clear of the links. What all its neighbours say too is left to its ring. */
function chip({ node, standing, lines }: Facts, cell: Cell, { text }: Context): Shape {
  const captioned = cell.width >= 2 * CHIP.least + CHIP.caption;
  const r = clamp(
    Math.min(cell.width - (captioned ? CHIP.caption : 8), cell.height - 16) / 2,
    CHIP.least,
    CHIP.most,
  );
  const left = captioned ? Math.max(4, (cell.width - 2 * r - 2 * CHIP.caption) / 2) : cell.width / 2 - r;
  const width = cell.width - left - 2 * r - 6;
  const stopped: Line[] = node.state === 'up' ? [] : [{ says: text.states[node.state], tone: 'bad' }];
  const fits = (line: Line): boolean =>
    widthOf(line.says.at(-1)!, { ...styleOf(line), size: SMALL }) <= width;
  const telling = [...stopped, ...lines].find((line) => line.tone !== 'plain' && !line.common && fits(line));
  const caption = lineAt(
    telling ?? { says: [node.site, ''], tone: 'plain' },
    2 * r + 5,
    r,
    telling ? width : width - 8,
    'start',
  );
  const size = clamp((r * 1.25) / Math.sqrt(node.name.length), SMALL, 22);
  return {
    body: { x: cell.x + left, y: cell.y + cell.height / 2 - r, width: 2 * r, height: 2 * r },
    round: true,
    dial: { x: r, y: r, r: r + 1 },
    dots: dotsOf(standing?.votes, cell.width / 2 - left, -5, cell.width - 8),
    blocks: [],
    words: [
      { size, bold: true, tone: 'own', text: node.name, x: r, y: r, anchor: 'middle' },
      ...(captioned ? [{ ...caption, size: SMALL }] : []),
    ],
  };
}

function hostTag(host: string, { body, round }: Shape, cell: Cell): Note {
  const style: Style = { size: SMALL, bold: true, tone: 'own' };
  const text = fitted([host], round ? Math.max(18, body.x - cell.x) : 48, style);
  const width = widthOf(text, style) + 9;
  const x = round ? 10 - width : -5;
  return {
    x,
    y: -9,
    width,
    height: 16,
    words: { ...style, text, x: x + width / 2, y: -1, anchor: 'middle' },
  };
}

interface FigureOptions {
  emphasis?: Emphasis;
  /** How many lines to leave room for under a Sentinel, so that it does not move when they come. */
  sentinelLines: number;
  details: boolean;
}

export function nodeFigure(
  node: NodeFrame,
  cell: Cell,
  context: Context,
  { emphasis, sentinelLines, details }: FigureOptions,
): Figure {
  const { text } = context;
  const { name, role, sentinel, site, state } = node;
  const [standing, pile] = [emphasis?.standing ?? standingOf(node, context), pileOf(node, context)];
  const own: Line[] = [
    ...(pile
      ? [
          {
            says: text.piles[pile.kind](pile.count),
            tone: PILE_TONES[pile.kind],
            forecast: pile.kind === 'doomed',
          },
        ]
      : []),
    ...(standing ? [standing] : []),
    ...(details && !sentinel ? [{ says: text.offset(node.offset), tone: 'plain' as const }] : []),
  ];
  const facts = { node, standing, pile, lines: emphasis?.lines ?? own, emphasised: emphasis !== undefined };
  const roomy = sentinel
    ? cell.width >= 84 && cell.height >= 80
    : cell.width >= CARD.least + 6 && cell.height >= 78;
  const shape = !roomy
    ? chip(facts, cell, context)
    : sentinel
      ? disc(facts, cell, context, sentinelLines)
      : card(facts, cell, context);
  const told = [
    `${name}: ${text.roles[role]} ${site}`,
    ...(sentinel ? [] : [state === 'up' ? text.keys(node.keys) : text.states[state][0]]),
    ...(node.host === null ? [] : [text.onHost(node.host)]),
    ...facts.lines.map(({ says }) => says[0]),
  ];
  return {
    ...shape,
    host: node.host === null ? undefined : hostTag(node.host, shape, cell),
    site,
    role,
    state,
    name: told.join(', '),
    ring: standing?.ring,
    pile,
    data: emphasis?.data,
  };
}
