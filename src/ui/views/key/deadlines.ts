/** A hash's fields from left to right as they will expire: one strip for a listpackex, and a row for each part of an index. */
import type { DeadlinesFrame, FieldRow, TimedFieldFrame, ValueFrame } from '../../../world/api';
import { duration, shortCount } from '../../kit/drawing/format';
import { cut, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
  type Span,
} from '../../kit/drawing/shapes';
import type { Language } from '../../kit/text/language';
import { deadlinesText } from './deadlines-text';

const CHIP = { narrowest: 70, widest: 104, height: 38 };
const PACKED_HEIGHT = 66;
const GAP_WIDTH = 38;
const ARROW = 14;
const ROW_SPACE = 6;
/** Room for a tree's trunk. */
const TRUNK = 16;

/** Whether this picture takes the place of the table's or the listpack's. A search of a table is shown on the table. */
export function showsDeadlines({ deadlines, conversion, step }: ValueFrame): boolean {
  if (!deadlines || conversion) return false;
  return deadlines.form === 'listpackex' || !step || /^(field|key|trace)\./.test(step.kind);
}

/** Null for a step that has a headline of its own. */
export function deadlinesHeadline({ deadlines, step }: ValueFrame, language: Language): string | null {
  const text = deadlinesText[language];
  const name = step && 'field' in step.vars ? `“${cut(String(step.vars.field), 110, 'headline')}”` : '';
  switch (step?.kind) {
    case 'field.widen':
      return text.widened;
    case 'field.place':
    case 'field.index':
      return step.vars.inMs === null
        ? text.persists(name)
        : step.vars.inMs < 0
          ? text.hidden(name)
          : text.due(name, duration(step.vars.inMs, language));
    case 'field.persist':
      return text.persists(name);
    case 'field.file':
      return text.filed;
    case 'field.hide':
      return text.hidden(name);
    case 'field.expire':
      return text.deleted[step.vars.cause](name);
    default:
      return step?.kind.startsWith('listpack.')
        ? null
        : text.forms[deadlines!.form](deadlines!.count, deadlines!.groupCount);
  }
}

function chip(
  { name, value, inMs, mark }: TimedFieldFrame,
  x: number,
  y: number,
  width: number,
  packed: boolean,
  language: Language,
): Item {
  const text = deadlinesText[language];
  const expired = inMs !== null && inMs < 0;
  const time = inMs === null ? (packed ? '0' : text.none) : expired ? text.expired : duration(inMs, language);
  const line = (words: string, font: Span['font'], tone?: Span['tone']): Span[] => [
    { text: cut(words || '""', width - 6, font), font, tone },
  ];
  const lines = [
    line(name, 'strong'),
    ...(packed ? [line(value, 'code')] : []),
    line(time, 'note', expired ? 'removed' : inMs === null ? 'muted' : 'structure'),
  ];
  const height = packed ? PACKED_HEIGHT : CHIP.height;
  const item = box(`field:${name}`, { x, y, width, height }, mark ?? (expired ? 'muted' : 'plain'), lines);
  const [field, content, deadline] = text.entries;
  return {
    ...item,
    labels: item.labels.map((label, at) => ({ ...label, y: ((at + 0.5) * (height - 6)) / lines.length + 3 })),
    mark,
    tip: {
      heading: name,
      rows: [
        { code: name, meaning: field! },
        { code: value, meaning: content! },
        { code: time, tone: 'structure', meaning: deadline! },
      ],
    },
    data: { kind: 'field', text: name, timed: inMs !== null, expired },
  };
}

/** As many as fit, around the one that is marked. The rest are counted. */
function layoutRow(
  row: FieldRow,
  id: string,
  [left, y]: [number, number],
  form: DeadlinesFrame['form'] | null,
  { width, language }: Options,
): Drawing {
  const packed = form === 'listpackex';
  const space = form === 'list' || form === 'tree' ? ARROW : form === null ? 4 : 0;
  const fit = (gaps: number): number =>
    Math.max(1, Math.floor((width - left + space - gaps * (GAP_WIDTH + space)) / (CHIP.narrowest + space)));
  const marked = Math.max(
    0,
    row.fields.findIndex(({ mark }) => mark),
  );
  const whole = row.size === row.fields.length && row.size <= fit(0);
  const count = Math.min(
    row.fields.length,
    whole ? row.size : fit(row.skipped > 0 || marked >= fit(1) ? 2 : 1),
  );
  const start = clamp(marked - count + 1, 0, row.fields.length - count);
  const hidden = [row.skipped + start, row.size - row.skipped - start - count] as const;
  const gaps = hidden.filter((n) => n > 0).length;
  const each = clamp(
    Math.floor((width - left + space - gaps * (GAP_WIDTH + space)) / Math.max(1, count)) - space,
    CHIP.narrowest,
    CHIP.widest,
  );

  const height = packed ? PACKED_HEIGHT : CHIP.height;
  const items: Item[] = [];
  const next = (): number => (items.length === 0 ? left : items.at(-1)!.x + items.at(-1)!.width + space);
  const addGap = (side: string, n: number): void => {
    const gap = box(`${id}:${side}`, { x: next(), y, width: GAP_WIDTH, height }, 'empty', [
      [{ text: `+${shortCount(n)}`, font: 'small' }],
    ]);
    if (n > 0)
      items.push({ ...gap, title: deadlinesText[language].more(n), data: { kind: 'gap', count: n } });
  };
  addGap('before', hidden[0]);
  for (const field of row.fields.slice(start, start + count))
    items.push(chip(field, next(), y, each, packed, language));
  addGap('after', hidden[1]);
  const middle = y + height / 2;
  const links = items.slice(1).map(({ id, x }): Link => ({
    id: `next:${id}`,
    points: [
      [x - space, middle],
      [x, middle],
    ],
    tone: 'structure',
  }));
  return enclose(items, space === ARROW ? links : []);
}

function layoutPacked(frame: DeadlinesFrame, options: Options): Drawing {
  const names = deadlinesText[options.language].entries.map((text, at) =>
    caption(`role:${at}`, 0, 6 + 20 * at, [{ text, font: 'note' }]),
  );
  const left = Math.ceil(enclose(names, []).width) + 8;
  const row = layoutRow(frame.rows[0]!, 'row', [left, 0], 'listpackex', options);
  return enclose([...names, ...row.items], []);
}

export function layoutDeadlines(frame: DeadlinesFrame, options: Options): Drawing {
  const { form, others } = frame;
  if (form === 'listpackex') return layoutPacked(frame, options);
  const { language } = options;
  const text = deadlinesText[language];
  const nameOf = ({ boundMs }: FieldRow): string =>
    boundMs === null
      ? text.index
      : (form === 'tree' ? text.from : text.until)(boundMs <= 0 ? text.now : duration(boundMs, language));
  const rows = [...frame.rows, ...(others ? [others] : [])];
  const names = rows.map((row) => cut(row === others ? text.others : nameOf(row), options.width / 4, 'note'));
  const indent = form === 'tree' || form === 'windows' ? TRUNK : 0;
  const left = indent + Math.ceil(Math.max(0, ...names.map((name) => textWidth(name, 'note')))) + 8;

  const items: Item[] = [];
  const links: Link[] = [];
  const unshown = frame.groupCount - frame.rows.length;
  const bottom = frame.rows.length * (CHIP.height + ROW_SPACE);
  if (unshown > 0)
    items.push(caption('moreRows', indent, bottom - 2, [{ text: text.moreRows(unshown), font: 'note' }]));
  rows.forEach((row, at) => {
    const y =
      at * (CHIP.height + ROW_SPACE) + (row === others && at > 0 ? (unshown > 0 ? 3 : 1) * ROW_SPACE : 0);
    const middle = y + CHIP.height / 2;
    const id = row === others ? 'others' : `row:${at}`;
    const drawn = layoutRow(row, id, [left, y], row === others ? null : form, options);
    items.push(
      caption(id, row === others ? 0 : indent, middle - 7, [
        { text: names[at]!, font: 'note', tone: row === others ? 'muted' : 'structure' },
      ]),
      ...drawn.items,
    );
    links.push(...drawn.links);
    if (indent > 0 && row !== others)
      links.push({
        id: `branch:${at}`,
        points: [
          [2, 0],
          [2, middle],
          [TRUNK - 3, middle],
        ],
        tone: 'structure',
        bare: true,
      });
  });
  return enclose(items, links);
}
