/** Both processes' page tables, with the memory that they point to between them. Under it, the file and a chart. */
import type { ForkFrame, PageCell } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import { cut } from '../../kit/drawing/measure';
import {
  box,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
  type Rect,
  type Tone,
} from '../../kit/drawing/shapes';
import { microseconds } from '../../kit/text/microseconds';
import { layoutGrowth } from './fork-chart';
import { forkText } from './fork-text';
import { facts, gauge, LEAST_WIDTH, note, title, TOP, words } from './pieces';

const LEFT = 74;
const OWN = 56;
const WIDEST = 46;
const ENTRY = 16;
const PAGE = 24;
const PARENT = TOP + 4;
const MIDDLE = PARENT + 66;
const CHILD = MIDDLE + 66 - ENTRY;
const FILE = CHILD + ENTRY + 14;

interface Column {
  id: string;
  cell: PageCell;
  x: number;
  width: number;
  label: string;
}

function layoutColumn(column: Column, frame: ForkFrame, page: number | undefined, options: Options): Drawing {
  const { id, cell, x, width, label } = column;
  const text = forkText[options.language];
  const split = cell.copied > 0;
  const ended = frame.state !== 'writing' && frame.state !== 'syncing';
  const rect = (y: number, height: number): Rect => ({ x, y, width, height });
  const named = (name: string, tone: Tone): Item['labels'] =>
    width >= 26 ? box(id, rect(0, PAGE), tone, [[note(name, tone)]]).labels : [];
  const tip = { heading: text.pages(cell, id === 'own'), rows: [], note: text.about(cell) };
  const [copyY, sharedY] = [MIDDLE - PAGE - 2, split ? MIDDLE + 2 : MIDDLE - PAGE / 2];
  const items: Item[] = [
    box(`parent ${id}`, rect(PARENT, ENTRY), split ? 'new' : 'plain', []),
    box(`child ${id}`, rect(CHILD, ENTRY), ended ? 'empty' : 'plain', []),
    {
      ...box(`page ${id}`, rect(sharedY, PAGE), 'structure', []),
      labels: named(label || (split ? text.old : ''), 'structure'),
      tip,
      data: { page: id, copied: cell.copied },
    },
  ];
  if (split) {
    // Of a run of pages, only the share that was copied is filled.
    const filled = Math.max(3, (PAGE * cell.copied) / cell.pages);
    const current = page !== undefined && id === columnOf(frame, page);
    const tone = current ? 'current' : 'new';
    items.push({
      ...box(`copy ${id}`, rect(copyY, PAGE), tone, []),
      cells: [
        { x: 0, y: 0, width, height: PAGE, tone: 'empty' },
        { x: 0, y: PAGE - filled, width, height: filled, tone },
      ],
      labels: cell.pages === 1 ? named(text.copy, tone) : [],
      mark: current ? 'current' : undefined,
      tip,
      data: { copy: id },
    });
  }
  const arrow = (name: string, from: number, to: number, tone?: Tone, dashed?: boolean): Link => ({
    id: `${name} ${id}`,
    points: [
      [x + width / 2, from],
      [x + width / 2, to],
    ],
    tone,
    dashed,
  });
  return enclose(items, [
    arrow(
      'from parent',
      PARENT + ENTRY,
      split ? copyY : sharedY,
      cell.copied === cell.pages ? 'new' : undefined,
    ),
    arrow('from child', CHILD, sharedY + PAGE, ended ? 'muted' : undefined, ended),
  ]);
}

function columnOf({ cells }: ForkFrame, page: number): string {
  return String(cells.findLast(({ first }) => first <= page)?.first ?? 'own');
}

/** `page` is the one that this step copied. */
export function layoutForkDetails(frame: ForkFrame, page: number | undefined, options: Options): Drawing {
  const text = forkText[options.language];
  const width = Math.max(LEAST_WIDTH, options.width);
  const { cells, file, state } = frame;
  const start = LEFT + OWN + 12;
  const pitch = Math.min(WIDEST, (width - start) / Math.max(1, cells.length));
  const gap = pitch > 20 ? 5 : 2;
  const columns = [
    { id: 'own', cell: frame.own, x: LEFT, width: OWN, label: text.own },
    ...cells.map((cell, at) => ({
      id: `${cell.first}`,
      cell,
      x: start + at * pitch + gap,
      width: pitch - gap,
      label: '',
    })),
  ].map((column) => layoutColumn(column, frame, page, options));

  const pid = (id: number): string => (options.details ? ` ${id}` : '');
  const most = Math.max(1, ...cells.map(({ pages }) => pages));
  const failed = state === 'failed' || state === 'killed';
  const progress = [
    { text: `${cut(file.name, 240, 'code')}  `, font: 'code' as const },
    note(text.progress(frame.keysWritten, frame.keys, byteSize(file.written)), 'plain'),
  ];
  const track = { x: LEFT, y: FILE, width: width - LEFT, height: 22 };
  const chart = layoutGrowth(frame, { x: LEFT, y: FILE + 34, width: width - LEFT, height: 104 }, options);
  const items: Item[] = [
    facts(
      title(text.states[state], failed ? 'removed' : undefined),
      [text.copied(frame.copied, frame.pages), text.pause(microseconds(frame.pauseMicros))],
      width,
    ),
    words('parent', 0, PARENT + 1, [title(text.parent), note(pid(frame.parentPid))]),
    words('memory', 0, MIDDLE - 14, [title(text.memory)]),
    words('scale', 0, MIDDLE + 1, [note(text.scale(most))]),
    words('child', 0, CHILD + 1, [title(text.child), note(pid(frame.childPid))]),
    words('file name', 0, FILE + 4, [title(text.file)]),
    {
      ...gauge('file', track, file.written / Math.max(1, file.size), failed ? 'removed' : 'new', progress),
      data: { file: file.name, keys: frame.keysWritten, state },
    },
  ];
  const parts = [...columns, chart];
  return enclose(
    [...items, ...parts.flatMap((part) => part.items)],
    parts.flatMap((part) => part.links),
    { width },
  );
}
