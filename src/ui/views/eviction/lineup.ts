/** The keys as bars. Those that Redis has looked at are large and named, and the rest stand faintly between. */
import type { EvictionFrame, EvictionKey } from '../../../world/api';
import { cut, textWidth } from '../../kit/drawing/measure';
import {
  type Drawing,
  enclose,
  type Item,
  type Label,
  type Options,
  type Span,
  sum,
  type Tone,
} from '../../kit/drawing/shapes';
import { backdrop, bar, evenly, label, notice, rule, within, words } from '../board/marks';
import { worth } from './measure';
import { evictionText } from './text';

const BAR = { least: 40, tagged: 52, most: 84, faint: 14 };
const MOST_FAINT = 24;
const HEADING = 16;
/** Above a bar stand its value and its tag. */
const OVERHEAD = 30;

/** An evicted key is no longer among the keys, and gets its place back. */
function withVictim({ keys, victim, measure }: EvictionFrame): EvictionKey[] {
  if (!victim || keys.some(({ id }) => id === victim.id)) return keys;
  return [victim, ...keys].sort((a, b) => (measure === 'idle' ? b.value - a.value : a.value - b.value));
}

/** While Redis is `choosing`, the keys that it has not looked at are faint even if there is room to name them. */
export function layoutLineup(frame: EvictionFrame, choosing: boolean, options: Options): Drawing {
  const { width, height, language } = options;
  const text = evictionText[language];
  const { measure, victim, ideal, sample, coverage, lfu } = frame;
  const whole = { x: 0, y: 0, width, height };
  const keys = withVictim(frame);
  if (keys.length === 0) return enclose([notice('ranking', whole, text.noKeys)], []);

  const sampled = new Set(sample.map(({ id }) => id));
  const best = choosing ? frame.pool.find(({ mark }) => mark !== 'gone') : undefined;
  const subjects = new Set([
    ...keys.filter(({ id, key }) => id === victim?.id || id === best?.id || key === lfu?.access?.key),
    ...keys.filter(({ id }) => sampled.has(id)),
    ...keys.filter(({ id }) => victim && id === ideal?.id),
  ]);
  const room = Math.floor(width / BAR.least);
  const contrasted = subjects.size > 0 && (choosing || keys.length > room);
  const named = new Set(
    contrasted ? [...subjects].slice(0, Math.floor((width - 16) / BAR.tagged)) : evenly(keys, room),
  );
  const spare = Math.min(MOST_FAINT, Math.floor((width - named.size * BAR.tagged) / 3));
  const faint = new Set(
    contrasted
      ? evenly(
          keys.filter((key) => !named.has(key)),
          spare,
        )
      : [],
  );
  const thin = Math.min(BAR.faint, (width - named.size * BAR.tagged) / Math.max(1, faint.size));
  const thick = Math.min(BAR.most, (width - faint.size * thin) / named.size);
  const drawn = keys.filter((key) => named.has(key) || faint.has(key));

  function lookOf({ id, key }: EvictionKey): [Tone, string] {
    if (key === lfu?.access?.key) return ['current', ''];
    if (id === victim?.id) return ['removed', text.tags.victim];
    if (sampled.has(id)) return ['visited', text.tags.sampled];
    if (victim && id === ideal?.id) return ['new', text.ideals[measure]];
    if (id === best?.id) return ['structure', text.tags.pooled];
    return [subjects.size > 0 ? 'muted' : 'structure', ''];
  }

  const floor = height - 17;
  const most = Math.max(1, ...drawn.map(({ value }) => value));
  const pitchOf = (key: EvictionKey): number => (named.has(key) ? thick : thin);
  let x = (width - sum(drawn.map(pitchOf))) / 2;
  const items = drawn.map((key): Item => {
    const pitch = pitchOf(key);
    const wide = pitch - Math.min(8, pitch / 3);
    const tall = 4 + ((floor - HEADING - OVERHEAD - 4) * Math.max(0, key.value)) / most;
    const [tone, tag] = lookOf(key);
    const value = worth(key.value, measure, language);
    const line = (y: number, span: Span): Label => label(wide / 2, y, 'middle', ...within(pitch, span));
    x += pitch;
    return {
      id: key.id,
      x: x - (pitch + wide) / 2,
      y: floor - tall,
      width: wide,
      height: tall,
      cells: [
        named.has(key) ? { x: 0, y: 0, width: wide, height: tall, tone } : bar(0, 0, wide, tall, 'muted'),
      ],
      labels: named.has(key)
        ? [
            line(-10, words(value.replace(' ', ''), 'strong', tone)),
            ...(tag && pitch >= textWidth(tag, 'note') ? [line(-24, words(tag, 'note', tone))] : []),
            line(
              tall + 10,
              words(cut(key.key, pitch - 3, 'small'), 'small', tone === 'muted' ? 'plain' : tone),
            ),
          ]
        : [],
      mark: tone === 'removed' || tone === 'current' ? tone : undefined,
      title: `${key.key}: ${value}`,
      data: {
        key: key.key,
        value: key.value,
        role: key.mark,
        sample: sampled.has(key.id) ? key.key : undefined,
      },
    };
  });
  const present = drawn.filter((key) => frame.keys.includes(key)).length;
  const some = present < coverage.total ? ` · ${text.someOf(present, coverage.total)}` : '';
  const heading = label(0, 7, 'start', ...within(width, words(text.ranked[measure] + some)));
  const data = { victim: victim?.key, ideal: ideal?.key, better: victim?.better };
  return enclose([backdrop('lineup', whole, [rule(0, floor, width, 0.8)], [heading], data), ...items], []);
}
