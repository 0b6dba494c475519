/** A few large pages with keys in them, between the two processes. A page that the parent writes to splits in two. */
import type { ForkFrame, KeyedPage } from '../../../world/api';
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
  type Span,
  sum,
  type Tone,
} from '../../kit/drawing/shapes';
import { headed, isNarrow, within } from '../board/marks';
import { layoutForkDetails } from './fork-details';
import { forkText } from './fork-text';
import { gauge, line, note, title } from './pieces';

type Text = (typeof forkText)['en'];

const PROCESS = 22;
const FILE = 20;
const PAGE = { height: 48, widest: 130, gap: 8 };
const NARROW_PAGES = 3;

const isLiving = ({ state }: ForkFrame): boolean => state === 'writing' || state === 'syncing';

function headlineOf(frame: ForkFrame, { says, states }: Text): string {
  const extra = byteSize(frame.copied * frame.pageBytes);
  if (isLiving(frame))
    return frame.copied === 0 ? says.shared(frame.pages) : says.copied(frame.copied, extra);
  return frame.state === 'done' ? says.done(frame.copied) : states[frame.state];
}

/** A narrow room keeps the step's page, a copy or two, and one that is still shared. */
function fewOf(shown: KeyedPage[], current: number | undefined): KeyedPage[] {
  const copies = shown.filter(({ copied }) => copied);
  const wanted = [
    ...shown.filter(({ page }) => page === current),
    ...copies.filter(({ old, now }) => old !== now),
    ...copies,
  ];
  const kept = [
    ...new Set([
      ...[...new Set(wanted)].slice(0, NARROW_PAGES - 1),
      ...shown.filter(({ copied }) => !copied),
      ...shown,
    ]),
  ].slice(0, NARROW_PAGES);
  return shown.filter((page) => kept.includes(page));
}

/** `role` tells a copy from its original. */
function linesOf(
  { page, key, others }: KeyedPage,
  value: string | null,
  role: Span | null,
  width: number,
  text: Text,
): Span[][] {
  const last = role ?? (others ? note(text.others(others)) : null);
  return [
    [key === null ? title(text.page(page)) : { text: cut(key, width - 6, 'strong'), font: 'strong' }],
    ...(value === null ? [] : [within(width - 6, { text: value, font: 'small', tone: 'plain' })]),
    ...(last ? [within(width - 6, last)] : []),
  ];
}

function layoutPages(frame: ForkFrame, current: number | undefined, options: Options): Drawing {
  const { width, height, language } = options;
  const text = forkText[language];
  const living = isLiving(frame);
  const shown = isNarrow(options) ? fewOf(frame.shown, current) : frame.shown;
  const pitch = Math.min(PAGE.widest, (width + PAGE.gap) / (shown.length + 1));
  const left = (width + PAGE.gap - pitch * (shown.length + 1)) / 2;
  const childY = height - FILE - 4 - PROCESS;
  const middle = (PROCESS + childY) / 2;
  const place = (at: number, y: number): Rect => ({
    x: left + at * pitch,
    y,
    width: pitch - PAGE.gap,
    height: PAGE.height,
  });

  function process(id: 'parent' | 'child', y: number, tone: Tone, doing: string): Item {
    const labels = [line(8, PROCESS / 2, within(width - 16, title(text.processes[id]), note(`  ${doing}`)))];
    return { ...box(id, { x: 0, y, width, height: PROCESS }, tone, []), labels };
  }
  const items = [
    process('parent', 0, 'plain', text.serving),
    process('child', childY, living ? 'plain' : 'empty', living ? text.saving : text.ended),
  ];
  const links: Link[] = [];
  function tie(at: number, parents: Rect, childs: Rect, tone?: Tone): void {
    const x = parents.x + parents.width / 2;
    links.push({
      id: `parent ${at}`,
      tone,
      points: [
        [x, PROCESS],
        [x, parents.y],
      ],
    });
    if (living)
      links.push({
        id: `child ${at}`,
        points: [
          [x, childY],
          [x, childs.y + childs.height],
        ],
      });
  }

  for (const [at, page] of shown.entries()) {
    const { copied } = page;
    const old = place(at, copied ? middle + 2 : middle - PAGE.height / 2);
    const copy = copied ? place(at, middle - PAGE.height - 2) : old;
    const cell = { first: page.page, pages: 1, copied: Number(copied) };
    const tip = { heading: text.pages(cell, false), rows: [], note: text.about(cell) };
    const lines = (value: string | null, role: Span | null): Span[][] =>
      linesOf(page, value, role, old.width, text);
    items.push({
      ...box(
        `page ${at}`,
        old,
        copied && !living ? 'empty' : 'structure',
        lines(page.old, copied ? note(living ? text.roles.old : text.roles.freed) : null),
      ),
      tip,
      data: { page: page.page, copied: cell.copied },
    });
    if (copied) {
      const mark = page.page === current ? 'current' : undefined;
      items.push({
        ...box(
          `copy ${at}`,
          copy,
          mark ?? 'visited',
          lines(page.gone ? text.deleted : page.now, note(text.roles.copy, 'visited')),
        ),
        mark,
        tip,
        data: { copy: page.page },
      });
    }
    tie(at, copy, old, copied ? 'visited' : undefined);
  }

  const rest = {
    pages: frame.pages - shown.length,
    copied: frame.copied - sum(shown.map(({ copied }) => Number(copied))),
  };
  const pile = place(shown.length, middle - PAGE.height / 2);
  const counted = [
    title(text.more(rest.pages)),
    rest.copied > 0 ? note(text.moreCopied(rest.copied), 'visited') : note(text.allShared),
  ];
  items.push({
    ...box(
      'rest',
      pile,
      'muted',
      counted.map((span) => within(pile.width - 2, span)),
    ),
    data: { rest: rest.pages, extra: frame.copied * frame.pageBytes },
  });
  tie(shown.length, pile, pile);

  const { file, state, keys, keysWritten } = frame;
  const tone = state === 'failed' || state === 'killed' ? 'removed' : 'new';
  const progress = within(
    width - 16,
    title(`${text.snapshot}  `),
    note(text.progress(keysWritten, keys, byteSize(file.written)), 'plain'),
  );
  items.push({
    ...gauge(
      'file',
      { x: 0, y: height - FILE, width, height: FILE },
      file.written / Math.max(1, file.size),
      tone,
      progress,
    ),
    data: { file: file.name, keys: keysWritten, state },
  });
  return enclose(items, links);
}

/** `page` is the one that this step copied. */
export function layoutFork(frame: ForkFrame, page: number | undefined, options: Options): Drawing {
  return headed(headlineOf(frame, forkText[options.language]), options, (rest) =>
    (rest.details ? layoutForkDetails : layoutPages)(frame, page, rest),
  );
}
