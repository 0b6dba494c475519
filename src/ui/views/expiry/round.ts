/** The latest round of the active cycle: its sample, and the decision to go on. */
import type { ExpiryFrame } from '../../../world/api';
import { duration } from '../../kit/drawing/format';
import { cut } from '../../kit/drawing/measure';
import { box, type Drawing, enclose, type Item, type Options } from '../../kit/drawing/shapes';
import { backdrop, bar, label, notice, track, words } from '../board/marks';
import { expiryText } from './text';

export const ROUND_HEIGHT = 88;
const METER = 150;
const CHIP = { top: 22, height: 19, gap: 3, columns: 8, rows: 3 };

export function layoutRound(frame: ExpiryFrame, { width, language }: Options): Drawing {
  const text = expiryText[language];
  const { round, thresholdPercent: threshold } = frame;
  const whole = { x: 0, y: 0, width, height: ROUND_HEIGHT };
  if (!round || !frame.enabled) {
    const why = frame.enabled ? text.noRound(frame.keysPerRound, threshold) : text.off;
    return enclose([notice('round', whole, why)], []);
  }

  const pitch = (width - METER - 14) / CHIP.columns;
  const room = CHIP.columns * CHIP.rows;
  const shown = round.sample.slice(0, round.sampled > room ? room - 1 : room);
  const slot = (index: number): Parameters<typeof box>[1] => ({
    x: (index % CHIP.columns) * pitch,
    y: CHIP.top + Math.floor(index / CHIP.columns) * (CHIP.height + CHIP.gap),
    width: pitch - CHIP.gap,
    height: CHIP.height,
  });
  const items = shown.map(({ key, expired }, index): Item => ({
    ...box(`slot ${index}`, slot(index), expired ? 'removed' : 'visited', [
      [words(cut(key, pitch - 8, 'small'), 'small', 'plain')],
    ]),
    title: key,
    data: { sample: key, expired },
  }));
  if (shown.length < round.sampled)
    items.push(
      box('more', slot(shown.length), 'empty', [[words(`+${round.sampled - shown.length}`, 'small')]]),
    );

  const facts = [
    text.cycles[round.cycle],
    text.walk(round.buckets, round.cursor, round.tableSize),
    ...(round.agoMs >= 1 ? [text.ago(duration(Math.round(round.agoMs), language))] : []),
  ];
  const heading = [words(`${text.round(round.number)}   `, 'title'), words(facts.join(' · '))];
  items.push(backdrop('heading', whole, [], [label(0, 9, 'start', ...heading)]));

  const share = Math.floor((100 * round.expired) / Math.max(1, round.sampled));
  const at = (value: number): number => (METER * value) / 100;
  const verdict =
    round.verdict &&
    words(`→ ${text.verdicts[round.verdict]}`, 'title', round.verdict === 'again' ? 'visited' : 'plain');
  items.push({
    id: 'meter',
    x: width - METER,
    y: 0,
    width: METER,
    height: ROUND_HEIGHT,
    cells: [
      track(0, 26, METER, 11),
      bar(0, 26, at(share), 11, 'removed'),
      bar(at(threshold) - 1, 22, 2, 19, 'structure'),
    ],
    labels: [
      label(0, 9, 'start', words(text.found(round.expired, round.sampled), 'title')),
      label(at(threshold), 49, 'middle', words(`${threshold}%`, 'small', 'structure')),
      label(METER, 49, 'end', words(`${share}%`, 'strong')),
      ...(verdict ? [label(0, 74, 'start', verdict)] : []),
    ],
    data: { round: round.number, verdict: round.verdict ?? undefined },
  });
  return enclose(items, []);
}
