/** Each key's pile of commands in the old log, funnelled into the one that the new log needs. */
import type { KeyHistory, RewriteFrame } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import {
  box,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
  type Rect,
  type Span,
  type Tone,
} from '../../kit/drawing/shapes';
import { headed, isNarrow, notice, panel, within } from '../board/marks';
import { INSET, line, note, title, words } from './pieces';
import { layoutRewriteDetails } from './rewrite-details';
import { rewriteText } from './rewrite-text';

type Text = (typeof rewriteText)['en'];

const CHIP = { height: 16, pitch: 18, widest: 190, gap: 10 };
const HEAD = 22;
const RESULT = 26;
const FUNNEL = 22;

const code = (text: string, font: 'small' | 'strong' = 'small'): Span => ({ text, font, tone: 'plain' });

const newSizeOf = ({ base, increment }: RewriteFrame): number => base.size + (increment?.size ?? 0);

function headlineOf(frame: RewriteFrame, { says }: Text): string {
  if (frame.state !== 'installed') return says[frame.state];
  const size = byteSize(newSizeOf(frame));
  return frame.old.length === 0 ? says.first(size) : says.installed(byteSize(frame.oldSize), size);
}

function resultOf({ fate, result, written }: KeyHistory, text: Text): [Tone, Span] {
  if (!written) return ['empty', note(text.toCome)];
  if (fate === 'commands') return ['new', code(result.join('; '), 'strong')];
  return fate === 'rdb' ? ['new', title(text.fates.rdb)] : ['muted', note(text.fates[fate])];
}

function layoutCollapse(frame: RewriteFrame, options: Options): Drawing {
  const { width, height, language } = options;
  const text = rewriteText[language];
  const { histories, state, increment } = frame;
  const installed = state === 'installed';
  const later = increment?.lines.filter((each) => !each.startsWith('SELECT ')) ?? [];
  const narrow = isNarrow(options);
  // In a narrow room, the writes since the fork go under the others.
  const beside = Number(later.length > 0 && !narrow);
  const busiest = histories.shown.toSorted((a, b) => b.count - a.count).slice(0, narrow ? 2 : 4 - beside);
  const shown = histories.shown.filter((history) => busiest.includes(history));
  const columns = Math.max(1, shown.length) + beside;
  const pitch = Math.min(CHIP.widest, (width - CHIP.gap) / columns);
  const left = (width + CHIP.gap - pitch * columns) / 2;
  const slot = (column: number, y: number, tall: number): Rect => ({
    x: left + column * pitch,
    y,
    width: pitch - CHIP.gap,
    height: tall,
  });
  const chip = (id: string, rect: Rect, tone: Tone, span: Span): Item => ({
    ...box(id, rect, tone, [within(rect.width - 6, span)]),
    title: span.text,
  });

  const freshHeight = HEAD + RESULT + 6 + (later.length > 0 && narrow ? RESULT + 6 : 0);
  const freshY = height - freshHeight;
  const floor = freshY - FUNNEL;
  const rows = Math.floor((floor - HEAD - 2) / CHIP.pitch);
  const heading = (y: number, name: string, size: number, facts: (string | false)[]): Item['labels'] => [
    line(
      INSET,
      y,
      within(
        width - 2 * INSET,
        title(`${name} ${byteSize(size)}`),
        note(facts.flatMap((fact) => (fact ? ` · ${fact}` : [])).join('')),
      ),
    ),
  ];
  const { unread } = histories;
  const others = histories.keys - shown.length;
  const oldFacts = [
    frame.old.length > 0 && (installed ? text.deleted : text.inUse),
    others > 0 && text.otherKeys(others),
    unread > 0 && text.unread(byteSize(unread)),
  ];
  const freshFacts = [installed && text.inUse, text.keys(frame.keysWritten, frame.keys)];
  const old = { x: 0, y: 0, width, height: floor };
  const items = [
    panel('old', old, heading(12, text.old, frame.oldSize, oldFacts), { total: 'old', size: frame.oldSize }),
    panel(
      'new',
      { x: 0, y: freshY, width, height: freshHeight },
      heading(freshHeight - 11, text.fresh, newSizeOf(frame), freshFacts),
      { total: 'new', size: newSizeOf(frame), state },
    ),
    ...(shown.length === 0 ? [notice('none', old, frame.old.length > 0 ? text.noCommands : text.noLog)] : []),
  ];

  const links: Link[] = [];
  for (const [column, history] of shown.entries()) {
    const { key, commands, count } = history;
    const listed = commands.slice(0, count > Math.min(rows, commands.length) ? rows - 1 : rows);
    const pile = [
      ...listed.map((each) => code(each)),
      ...(listed.length < count ? [title(text.more(count - listed.length, unread > 0))] : []),
    ];
    const top = floor - 2 - pile.length * CHIP.pitch;
    const [tone, span] = resultOf(history, text);
    const result = slot(column, freshY + 6, RESULT);
    items.push(
      ...pile.map((each, row) => ({
        ...chip(
          `old ${key} ${row}`,
          slot(column, top + row * CHIP.pitch, CHIP.height),
          installed ? 'muted' : 'structure',
          each,
        ),
        data: { log: 'old', key },
      })),
      { ...chip(`new ${key}`, result, tone, span), data: { log: 'base', key } },
    );
    const middle = result.x + result.width / 2;
    for (const side of [-1, 0, 1])
      links.push({
        id: `funnel ${key} ${side}`,
        tone: tone === 'new' ? tone : undefined,
        bare: side !== 0,
        dashed: !history.written,
        points: [
          [middle + (side * result.width) / 2, floor - 3],
          [middle + side * 12, side === 0 ? result.y : freshY],
        ],
      });
  }
  if (later.length > 0) {
    const rect = narrow
      ? { ...slot(0, freshY + RESULT + 12, RESULT), x: 130, width: width - 140 }
      : slot(columns - 1, freshY + 6, RESULT);
    const all = later.join('; ') + (increment?.more ? '; …' : '');
    items.push(
      { ...chip('increment', rect, 'visited', code(all, 'strong')), data: { log: 'increment' } },
      narrow
        ? words('since', rect.x - 8, rect.y + 6, [note(text.since, 'visited')], 'end')
        : words('since', rect.x + rect.width / 2, freshY - 16, [note(text.since, 'visited')], 'middle'),
    );
  }
  return enclose(items, links);
}

export function layoutRewrite(frame: RewriteFrame, options: Options): Drawing {
  return headed(headlineOf(frame, rewriteText[options.language]), options, (rest) =>
    (rest.details ? layoutRewriteDetails : layoutCollapse)(frame, rest),
  );
}
