/** A column for each place that a write passes, and a row for each write, which moves right as it gets safer. */
import type { StepKind, WriteRow, WritesFrame } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import { cutEnd } from '../../kit/drawing/measure';
import { box, type Drawing, enclose, type Item, type Link, type Options } from '../../kit/drawing/shapes';
import { chip, facts, INSET, LEAST_WIDTH, line, note, panel, title, TOP, words } from './pieces';
import { writesText } from './writes-text';

type Place = WriteRow['place'];

const ROWS = 7;
const ROW = { top: 44, height: 20, pitch: 24 };
const HEIGHT = ROW.top + ROWS * ROW.pitch + 20;
const GAP = 58;
const RISK = { height: 22, pitch: 26 };

/** The place that a step takes writes to. */
const DESTINATIONS: Partial<Record<StepKind, Place>> = {
  'aof.feed': 'buffer',
  'aof.postpone': 'buffer',
  'aof.full': 'buffer',
  'aof.write': 'cache',
  'aof.sync': 'disk',
  'aof.synced': 'disk',
};

export function layoutWrites(frame: WritesFrame, step: StepKind | undefined, options: Options): Drawing {
  const text = writesText[options.language];
  const width = Math.max(LEAST_WIDTH, options.width);
  const logging = frame.aof === 'on';
  const places: Place[] = logging ? ['buffer', 'cache', 'disk'] : ['memory', 'disk'];
  const gap = logging ? GAP : 2 * GAP;
  const column = (width + gap) / places.length - gap;
  const indexOf = (place: Place): number => Math.max(0, places.indexOf(place));
  const xOf = (place: Place): number => indexOf(place) * (column + gap);
  const active = step && DESTINATIONS[step];

  const panels = places.map((place): Item => {
    const [name = '', where = ''] = logging || place === 'memory' ? text.places[place] : text.snapshot;
    const size = logging && place !== 'memory' ? byteSize(frame.bytes[place]) : '';
    const writes = frame.writes[place];
    const rect = { x: xOf(place), y: TOP, width: column, height: HEIGHT };
    const card = panel(place, rect, title(name), size, place === active ? 'current' : 'plain');
    card.labels.push(line(INSET, 31, [note(where)]), line(INSET, HEIGHT - 12, [note(text.writes(writes))]));
    return { ...card, data: { holder: place, writes } };
  });

  const rows = frame.recent.slice(-ROWS).map(({ number, command, acknowledged, place }, row): Item => {
    const y = TOP + ROW.top + row * ROW.pitch;
    const rect = { x: xOf(place) + INSET, y, width: column - 2 * INSET, height: ROW.height };
    const tone = place === 'disk' ? 'new' : acknowledged ? 'visited' : 'plain';
    const tag = acknowledged ? title('✓', tone) : note(text.unanswered);
    return {
      ...chip(`write ${number}`, rect, tone, command, tag),
      data: { write: number, in: place, acknowledged },
    };
  });

  const middle = TOP + HEIGHT / 2;
  const links = places.slice(1).map((place): Link => {
    const busy = place === active || (place === 'disk' && frame.syncing);
    return {
      id: `to ${place}`,
      points: [
        [xOf(place) - gap + 3, middle],
        [xOf(place) - 3, middle],
      ],
      tone: busy ? 'current' : undefined,
      dashed: place === 'cache' && frame.postponed,
      label: !logging ? 'BGSAVE' : place === 'cache' ? 'write' : 'fsync',
    };
  });
  const remarks = [
    ['cache', logging && (frame.postponed ? text.postponed : text.eachPass)],
    ['disk', logging && (frame.syncing ? text.syncing : text.policies[frame.policy])],
  ] as const;
  const under = remarks.flatMap(([place, remark]) =>
    (remark || []).map((part, at) =>
      words(`when ${place} ${at}`, xOf(place) - gap / 2, middle + 5 + at * 14, [note(part)], 'middle'),
    ),
  );

  const risks = (['kill', 'power'] as const).map((how, row): Item => {
    const lost = frame.atRisk[how];
    const reach = logging && how === 'power' ? 2 * column + gap : column;
    const rect = { x: 0, y: TOP + HEIGHT + 8 + row * RISK.pitch, width: reach, height: RISK.height };
    const tone = lost > 0 ? 'removed' : 'muted';
    const item = box(`risk ${how}`, rect, tone, [
      [title(cutEnd(text.risk[how](lost), reach - 8, 'title'), tone)],
    ]);
    return { ...item, data: { risk: how, lost } };
  });

  const counted = words('counted', width, TOP + HEIGHT + 12 + RISK.pitch, [note(text.counted)], 'end');

  const rules = frame.saveRules.map(({ seconds, changes }) => `${seconds} ${changes}`).join(', ');
  const heading = frame.refusing
    ? title(text.refusing[frame.refusing], 'removed')
    : title(logging ? `appendfsync ${frame.policy}` : text.aof[frame.aof]);
  const rest = logging
    ? [text.promises[frame.policy]]
    : [text.since(frame.secondsSinceSave), text.rules(rules)];
  const hint = rows.length === 0 ? [words('hint', column / 2, middle - 7, [note(text.none)], 'middle')] : [];
  return enclose(
    [facts(heading, rest, width), ...panels, ...rows, ...hint, ...under, ...risks, counted],
    links,
    {
      width,
    },
  );
}
