/** A file as a strip of coloured sections, each as long as its bytes, above a card that says what it holds. */
import type { FileWindow, Span as FileSpan } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import { cut } from '../../kit/drawing/measure';
import {
  box,
  type Drawing,
  enclose,
  type Item,
  type Options,
  type Span,
  spansWidth,
  type Tone,
} from '../../kit/drawing/shapes';
import type { Language } from '../../kit/text/language';
import { headed, isNarrow, notice, within } from '../board/marks';
import { valueOf } from './inspector-layout';
import { readable } from './inspector-lines';
import { inspectorText } from './inspector-text';
import { line, note, title, words } from './pieces';
import { PAGE_SECTIONS, type Section } from './sections';

const STRIP = { top: 18, height: 30 };
const GAP = 6;
const TONES: Record<Section['kind'], Tone> = {
  header: 'structure',
  notes: 'muted',
  database: 'plain',
  key: 'new',
  command: 'new',
  end: 'structure',
  other: 'plain',
  unread: 'removed',
};
const CONTENTS: FileSpan['role'][] = ['value', 'item', 'member', 'score', 'field', 'streamElement'];

/** A name, and two lines about it. */
function wordsOf({ kind, spans, record }: Section, language: Language): [Span, string, string] {
  const { sections } = inspectorText[language];
  const values = (...roles: FileSpan['role'][]): string[] =>
    spans
      .filter(({ role }) => roles.includes(role))
      .slice(0, 12)
      .map((span) => valueOf(span, language));
  const own: Span = { text: readable(record?.name ?? ''), font: 'strong' };
  if (kind === 'key') {
    const about = [...values('type'), ...(values('expireAt').length > 0 ? ['TTL'] : [])];
    return [own, values(...CONTENTS).join(' '), about.join(' · ')];
  }
  if (kind === 'command') {
    const all = values('argument');
    return [own, all.slice(0, 2).join(' '), all.slice(2).join(' ')];
  }
  const [name, about] = sections[kind];
  const content =
    kind === 'header'
      ? values('magic', 'version')
          .join('')
          .replace(/\d+/, (version) => version.padStart(4, '0'))
      : values('auxName', 'db').join(' ');
  return [title(name), content, about];
}

function headlineOf(
  { size, format }: FileWindow,
  sections: Section[],
  whole: boolean,
  language: Language,
): string {
  const { says } = inspectorText[language];
  const number = (kind: Section['kind']): number =>
    sections.filter((section) => section.kind === kind).length;
  const held =
    number('key') > 0 || format === 'rdb' ? says.keys(number('key')) : says.commands(number('command'));
  return (whole ? says.whole : says.part)(held, byteSize(size));
}

/** `open` shows a section's bytes. */
export function layoutSections(
  file: FileWindow,
  sections: Section[],
  open: (offset: number) => void,
  options: Options,
): Drawing {
  const { language } = options;
  const text = inspectorText[language];
  const [from, to] = [sections[0]?.start ?? 0, sections.at(-1)?.end ?? 0];
  const whole = to - from === file.size;
  return headed(headlineOf(file, sections, whole, language), options, ({ width, height }) => {
    const columns = isNarrow(options) ? 2 : 4;
    const top = STRIP.top + STRIP.height + 10;
    const pitch = { x: (width + GAP) / columns, y: (height - top + GAP) / (PAGE_SECTIONS / columns) };
    const facts = [
      !whole && text.place(from, to - from),
      file.fault && text.fault(file.fault.offset),
    ].flatMap((fact) => (fact ? ` · ${fact}` : []));
    const name = cut(file.name.split('/').at(-1)!, width * 0.6, 'code');
    const items: Item[] = [
      words(
        'name',
        0,
        0,
        within(width, { text: name, font: 'code' }, note(facts.join(''), file.fault ? 'removed' : undefined)),
      ),
    ];
    if (sections.length === 0) items.push(notice('empty', { x: 0, y: 0, width, height }, text.emptyFile));
    for (const [at, section] of sections.entries()) {
      const { kind, start, end } = section;
      const tone = TONES[kind];
      const [heading, content, about] = wordsOf(section, language);
      const size = note(byteSize(end - start));
      const scale = width / (to - from);
      const slice = {
        x: (start - from) * scale,
        y: STRIP.top,
        width: Math.max(0.5, (end - start) * scale - 1.5),
        height: STRIP.height,
      };
      const rect = {
        x: (at % columns) * pitch.x,
        y: top + Math.floor(at / columns) * pitch.y,
        width: pitch.x - GAP,
        height: pitch.y - GAP,
      };
      const row = (index: number): number => rect.height / 2 + (index - 1) * Math.min(17, rect.height / 3.4);
      items.push(
        box(`slice ${start}`, slice, tone, spansWidth([heading]) + 2 <= slice.width ? [[heading]] : []),
        {
          ...box(`section ${start}`, rect, tone, []),
          labels: [
            line(7, row(0), within(rect.width - 18 - spansWidth([size]), heading)),
            line(rect.width - 7, row(0), [size], 'end'),
            line(7, row(1), within(rect.width - 12, { text: content, font: 'small', tone: 'plain' })),
            line(
              7,
              row(2),
              within(
                rect.width - 12,
                kind === 'command' ? { text: about, font: 'small', tone: 'plain' } : note(about),
              ),
            ),
          ],
          title: [heading.text, content, about].filter(Boolean).join(' '),
          action: () => open(start),
          data: { section: kind },
        },
      );
    }
    return enclose(items, []);
  });
}
