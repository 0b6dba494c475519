/** The keys in the order that an exact policy would evict them, which Redis itself never works out. */
import type { EvictionFrame, EvictionKey } from '../../../world/api';
import { cut } from '../../kit/drawing/measure';
import { type Drawing, enclose, type Item, type Options, type Tone } from '../../kit/drawing/shapes';
import { backdrop, bar, label, notice, rule, words } from '../board/marks';
import { worth } from './measure';
import { evictionText } from './text';

const HEADING = 20;
const WIDEST = 60;
const TONES = { sampled: 'visited', pooled: 'structure', victim: 'removed', gone: 'muted' } as const;

export function layoutRanking(frame: EvictionFrame, { width, height, language }: Options): Drawing {
  const text = evictionText[language];
  const { keys, measure, ideal, victim, coverage } = frame;
  const whole = { x: 0, y: 0, width, height };
  if (keys.length === 0) return enclose([notice('ranking', whole, text.noKeys)], []);

  const pitch = Math.min(WIDEST, width / keys.length);
  const thick = pitch - Math.min(6, pitch / 4);
  const [named, valued] = [pitch >= 26, pitch >= 30];
  const floor = height - (named ? 17 : 3);
  const tallest = floor - HEADING - (valued ? 14 : 2);
  const most = Math.max(1, ...keys.map(({ value }) => value));
  const toneOf = ({ id, key, mark }: EvictionKey): Tone => {
    if (key === frame.lfu?.access?.key) return 'current';
    if (mark !== 'victim' && victim && id === ideal?.id) return 'new';
    return mark ? TONES[mark] : 'muted';
  };
  const items = keys.map((key, index): Item => {
    const tall = 3 + ((tallest - 3) * Math.max(0, key.value)) / most;
    const [tone, value] = [toneOf(key), worth(key.value, measure, language)];
    const short = value.replace(' ', '');
    return {
      id: key.id,
      x: index * pitch,
      y: HEADING,
      width: thick,
      height: height - HEADING,
      cells: [bar(0, floor - HEADING - tall, thick, tall, tone)],
      labels: [
        ...(valued
          ? [label(thick / 2, floor - HEADING - tall - 8, 'middle', words(short, 'small', tone))]
          : []),
        ...(named
          ? [
              label(
                thick / 2,
                floor - HEADING + 9,
                'middle',
                words(cut(key.key, pitch - 3, 'small'), 'small', tone === 'muted' ? 'plain' : tone),
              ),
            ]
          : []),
      ],
      title: `${key.key}: ${value}`,
      data: { key: key.key, value: key.value, role: key.mark },
    };
  });
  const range = [keys[0]!, keys.at(-1)!].map(({ value }) => worth(value, measure, language)).join(' → ');
  const facts = [
    ...(valued ? [] : [range]),
    ...(keys.length < coverage.total ? [text.someOf(keys.length, coverage.total)] : []),
    text.unknown,
  ];
  const heading = label(
    0,
    8,
    'start',
    words(`${text.ranked[measure]}   `, 'title'),
    words(facts.join(' · ')),
  );
  return enclose([backdrop('heading', whole, [rule(0, floor, width, 0.8)], [heading]), ...items], []);
}
