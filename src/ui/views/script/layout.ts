/** The script inside the server's one thread, and the other clients outside a door that stays shut until it ends. */
import type { ScriptFrame, Step } from '../../../world/api';
import { cutEnd } from '../../kit/drawing/measure';
import {
  box,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
  type Rect,
  spansWidth,
} from '../../kit/drawing/shapes';
import { backdrop, bar, headed, isNarrow, label, notice, panel, within, words } from '../board/marks';
import { rowsOf } from './calls';
import { scriptText } from './text';
import type { Waiters } from './waiters';

export interface Subject {
  frame: ScriptFrame;
  /** Up to the one in hand. */
  steps: Step[];
  waiters: Waiters;
}

const LINE = 17;
const HEAD = 22;
/** Under the code: the variables, and the latest call. */
const FOOT = 50;
const OUTSIDE = { width: 128, height: 62 };
const DOOR = { room: 30, thick: 7 };

function layoutLines({ lines, firstLine, line }: ScriptFrame, { x, y, width, height }: Rect): Item[] {
  const room = Math.floor(height / LINE);
  const from = clamp((line ?? 1) - firstLine - Math.floor(room / 2), 0, Math.max(0, lines.length - room));
  const items = lines.slice(from, from + room).map((source, row): Item => {
    const number = firstLine + from + row;
    const labels = [
      label(24, LINE / 2, 'end', words(String(number), 'small')),
      label(32, LINE / 2, 'start', words(cutEnd(source, width - 36, 'small'), 'small', 'plain')),
    ];
    return {
      id: `line ${number}`,
      x,
      y: y + row * LINE,
      width,
      height: LINE,
      cells: [],
      labels,
      title: source,
    };
  });
  const current = items.find(({ id }) => id === `line ${line}`);
  if (!current) return items;
  return [{ ...box('cursor', current, 'current', []), backdrop: true, data: { line: line! } }, ...items];
}

function layoutState({ frame, steps }: Subject, { x, y, width }: Rect, { language }: Options): Item[] {
  const text = scriptText[language];
  const items: Item[] = [];
  let right = x + width;
  // The newest locals matter most, so it is KEYS and ARGV that give way.
  for (const { name, value, local } of frame.variables.toReversed()) {
    const spans = within(
      170,
      words(`${name} `, 'strong', local ? 'plain' : 'structure'),
      words(value, 'small', 'plain'),
    );
    const wide = spansWidth(spans) + 10;
    if (right - wide < x + 26) break;
    right -= wide + 4;
    items.push({
      ...box(`variable ${local} ${name}`, { x: right + 4, y, width: wide, height: 19 }, 'muted', [spans]),
      title: `${name} = ${value}`,
      data: { variable: name },
    });
  }
  const hidden = frame.variables.length - items.length;
  for (const item of items) item.x -= right + 4 - x - (hidden > 0 ? 26 : 0);
  if (hidden > 0)
    items.push(
      backdrop(
        'hidden',
        { x, y, width: 24, height: 19 },
        [],
        [label(0, 9.5, 'start', words(`+${hidden}`, 'small'))],
      ),
    );

  const last = rowsOf(steps).at(-1);
  if (!last) return items;
  const { kind, command, value, failed } = last;
  const spans = within(
    width - 10,
    words(kind === 'call' ? command! : text[kind], 'strong'),
    words(value === undefined ? '' : ` → ${value}`, 'code'),
  );
  const tone = failed ? 'removed' : value === undefined ? 'visited' : 'structure';
  return [
    ...items,
    {
      ...box('call', { x, y: y + 23, width, height: 21 }, tone, [spans]),
      title: value,
      data: { call: kind },
    },
  ];
}

function layoutWaiters({ shown, total }: Waiters, running: boolean, rect: Rect, options: Options): Drawing {
  const text = scriptText[options.language];
  const narrow = isNarrow(options);
  const room = narrow ? 3 : Math.floor(rect.height / 44);
  const drawn = shown.slice(0, total > room ? room - 1 : room);
  const slots = drawn.length + Number(drawn.length < total);
  const pitch = narrow ? (rect.width + 6) / Math.max(2, slots) : 44;
  const slot = (at: number): Rect =>
    narrow
      ? {
          x: (rect.width + 6 - slots * pitch) / 2 + at * pitch,
          y: rect.y + DOOR.room,
          width: pitch - 6,
          height: rect.height - DOOR.room,
        }
      : {
          x: rect.x + DOOR.room,
          y: (rect.height + 6 - slots * pitch) / 2 + at * pitch,
          width: rect.width - DOOR.room,
          height: pitch - 6,
        };
  const door = narrow
    ? { ...rect, y: rect.y + 4, height: DOOR.thick }
    : { ...rect, x: rect.x + 4, width: DOOR.thick };
  const items: Item[] = [
    {
      id: 'door',
      ...door,
      cells: [
        running ? bar(0, 0, door.width, door.height, 'removed') : { ...door, x: 0, y: 0, tone: 'empty' },
      ],
      labels: [],
      data: { door: running ? 'shut' : 'open' },
    },
  ];
  const links: Link[] = [];
  for (const [at, { client, command }] of drawn.entries()) {
    const place = slot(at);
    const state =
      command === null
        ? running
          ? text.shutOut
          : text.free
        : running
          ? text.waits(command)
          : text.next(command);
    const tone = !running ? 'new' : command === null ? 'plain' : 'visited';
    const lines = [words(text.client(client), 'title'), words(state, 'note', tone)].map((span) =>
      within(place.width - 4, span),
    );
    items.push({
      ...box(`client ${client}`, place, tone, lines),
      data: { client, waits: running && command !== null },
    });
    const [x, y] = [place.x + place.width / 2, place.y + place.height / 2];
    const stop = running ? 4 + DOOR.thick : 0;
    links.push({
      id: `asks ${client}`,
      tone,
      dashed: command === null,
      points: narrow
        ? [
            [x, place.y],
            [x, rect.y + stop],
          ]
        : [
            [place.x, y],
            [rect.x + stop, y],
          ],
    });
  }
  if (drawn.length < total)
    items.push(box('more', slot(drawn.length), 'muted', [[words(`+${total - drawn.length}`, 'title')]]));
  const beyond = narrow
    ? { ...rect, y: rect.y + 14, height: rect.height - 14 }
    : { ...rect, x: rect.x + 14, width: rect.width - 14 };
  if (total === 0) items.push(notice('nobody', beyond, text.nobody));
  return enclose(items, links);
}

export function layoutScript(subject: Subject, options: Options): Drawing {
  const text = scriptText[options.language];
  const { frame, steps, waiters } = subject;
  const last = rowsOf(steps).at(-1)?.kind;
  const running = last !== 'returns' && last !== 'error';
  const waiting = waiters.shown.filter(({ command }) => command !== null).length;
  const says = running ? (waiting > 0 ? text.says.waiting(waiting) : text.says.alone) : text.says[last];
  return headed(says, options, ({ width, height }) => {
    const narrow = isNarrow(options);
    const thread = {
      x: 0,
      y: 0,
      width: width - (narrow ? 0 : OUTSIDE.width),
      height: height - (narrow ? OUTSIDE.height : 0),
    };
    const outside = narrow
      ? { x: 0, y: thread.height, width, height: OUTSIDE.height }
      : { x: thread.width, y: 0, width: OUTSIDE.width, height };
    const inner = { x: 6, width: thread.width - 12 };
    const where = frame.line ? [words(`  ${text.line(frame.line, frame.lineCount)}`)] : [];
    const others = layoutWaiters(waiters, running, outside, options);
    return enclose(
      [
        panel('thread', thread, [
          label(8, 12, 'start', ...within(inner.width, words(text.thread, 'title'), ...where)),
        ]),
        ...layoutLines(frame, { ...inner, y: HEAD, height: thread.height - HEAD - FOOT }),
        ...layoutState(subject, { ...inner, y: thread.height - FOOT + 2, height: FOOT }, options),
        ...others.items,
      ],
      others.links,
    );
  });
}

const SOURCE = { width: 740, lines: 26 };

/** The code alone, for a slide. */
export function layoutSource(source: string): Drawing {
  const all = source.replaceAll('\t', '  ').split('\n');
  const lines =
    all.length > SOURCE.lines
      ? [...all.slice(0, SOURCE.lines - 1), `… +${all.length - SOURCE.lines + 1}`]
      : all;
  const frame: ScriptFrame = {
    view: 'script',
    name: '',
    lines,
    firstLine: 1,
    lineCount: all.length,
    line: null,
    variables: [],
  };
  return enclose(layoutLines(frame, { x: 0, y: 0, width: SOURCE.width, height: SOURCE.lines * LINE }), []);
}
