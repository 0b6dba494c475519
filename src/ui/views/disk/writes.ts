/** How far each write has got, what its client has been told, and what a crash would take. */
import type { StepKind, WritesFrame } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import { box, type Drawing, enclose, type Item, type Options } from '../../kit/drawing/shapes';
import { headed, isNarrow, within } from '../board/marks';
import { note, title, words } from './pieces';
import { FOOT, layoutWay, type Place, type Way } from './way';
import { writesText } from './writes-text';

const RISK = { height: 18, pitch: 20 };
const FACTS = 18;

/** The place that a step takes writes to. */
const DESTINATIONS: Partial<Record<StepKind, Place>> = {
  'aof.feed': 'buffer',
  'aof.postpone': 'buffer',
  'aof.full': 'buffer',
  'aof.write': 'cache',
  'aof.sync': 'disk',
  'aof.synced': 'disk',
};

function headlineOf({ refusing, recent, aof, atRisk }: WritesFrame, { language }: Options): string {
  const { says } = writesText[language];
  const last = recent.at(-1);
  if (refusing) return says.refusing;
  if (!last) return says.none;
  if (!last.acknowledged) return says.unanswered[last.place];
  return atRisk.power > 0 ? (aof === 'on' ? says.unsynced : says.unsaved)(atRisk.power) : says.safe;
}

function wayOf(frame: WritesFrame, step: StepKind | undefined, { language, details }: Options): Way {
  const text = writesText[language];
  const { bytes, postponed, syncing } = frame;
  const logged = frame.aof === 'on';
  const active = step && DESTINATIONS[step];
  const rows = frame.recent.map((row): Way['rows'][number] => ({
    ...row,
    tone: row.place === 'disk' ? 'new' : row.acknowledged ? 'visited' : 'plain',
  }));
  const way = { logged, rows, writes: frame.writes, active };
  if (!logged) return way;
  return {
    ...way,
    sizes: details
      ? { buffer: byteSize(bytes.buffer), cache: byteSize(bytes.cache), disk: byteSize(bytes.disk) }
      : {},
    arrows: {
      cache: { when: postponed ? text.postponed : text.eachPass, busy: active === 'cache', held: postponed },
      disk: {
        when: syncing ? text.syncing : text.policies[frame.policy],
        busy: active === 'disk' || syncing,
        held: false,
      },
    },
  };
}

function factsOf(frame: WritesFrame, { language }: Options): string {
  const text = writesText[language];
  const rules = frame.saveRules.map(({ seconds, changes }) => `${seconds} ${changes}`).join(', ');
  const facts =
    frame.aof === 'on'
      ? [`appendfsync ${frame.policy}`, text.promises[frame.policy]]
      : [text.aof[frame.aof], text.since(frame.secondsSinceSave), text.rules(rules)];
  return [...(frame.refusing ? [text.refusing[frame.refusing]] : []), ...facts].join(' · ');
}

export function layoutWrites(frame: WritesFrame, step: StepKind | undefined, options: Options): Drawing {
  const text = writesText[options.language];
  return headed(headlineOf(frame, options), options, (rest) => {
    const { width, details } = rest;
    const height = rest.height - (details ? FACTS : 0);
    const way = wayOf(frame, step, options);
    const { items, links, stops } = layoutWay(way, { ...rest, height });
    // Each bar lies under the places that it would wipe.
    const risks = (['kill', 'power'] as const).map((how, row): Item => {
      const lost = frame.atRisk[how];
      // `lost` leaves out what has had no OK yet, though that is drawn above the bar too.
      const all = way.logged ? frame.writes.buffer + (how === 'power' ? frame.writes.cache : 0) : lost;
      const says = all > lost ? text.unansweredRisk[how](all, lost) : text.risk[how](lost);
      const [first, last] = [stops[0]!, stops[way.logged && how === 'power' ? 1 : 0]!];
      const reach = isNarrow(rest) ? { x: 0, width } : { x: first.x, width: last.x + last.width - first.x };
      const tone = lost > 0 ? 'removed' : 'muted';
      const rect = { ...reach, y: height - FOOT + row * RISK.pitch, height: RISK.height };
      return {
        ...box(`risk ${how}`, rect, tone, [within(rect.width, note(says, tone))]),
        data: { risk: how, lost, forecast: true },
      };
    });
    const facts = details
      ? [words('facts', 0, height + 4, within(width, title(factsOf(frame, options))))]
      : [];
    return enclose([...items, ...risks, ...facts], links);
  });
}
