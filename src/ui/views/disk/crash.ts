/** The Writes picture at the instant of a crash, with what it wiped gone dark. Under it, what the restart found. */
import type { CrashFrame, RecoveryFrame } from '../../../world/api';
import { box, type Drawing, enclose, type Item, type Link, type Options } from '../../kit/drawing/shapes';
import { headed, isNarrow, notice, within } from '../board/marks';
import { type Ending, layoutCrashDetails, stagesOf } from './crash-details';
import { crashText } from './crash-text';
import { note } from './pieces';
import { FOOT, layoutWay, type Way } from './way';

const FATES = { kept: ['new', '✓'], lost: ['removed', '✕'], unanswered: ['empty', ''] } as const;
const GAP = 20;

/** That no write was lost is no comfort if the data did not come back. */
function headlineOf({ how, lost }: Ending, recovery: RecoveryFrame | null, { language }: Options): string {
  const text = crashText[language];
  if (recovery?.refusal) return text.says.refused;
  if (recovery?.ignoredRdb && recovery.source === 'none') return text.says.empty;
  return text.says.ended(text.says.how[how], lost);
}

function wayOf({ how, logged, recent, writes }: Ending): Way {
  const rows = recent.map((row): Way['rows'][number] => {
    const fate = row.survived ? 'kept' : row.acknowledged ? 'lost' : 'unanswered';
    const [tone, tag] = FATES[fate];
    return { ...row, tone, tag, data: { fate } };
  });
  return {
    logged,
    rows,
    writes,
    dark: how === 'power' ? ['memory', 'buffer', 'cache'] : ['memory', 'buffer'],
  };
}

function layoutRestart(recovery: RecoveryFrame | null, options: Options): Drawing {
  const { width, height, language } = options;
  const text = crashText[language];
  const y = height - FOOT + 2;
  if (!recovery) return enclose([notice('down', { x: 0, y, width, height: FOOT - 2 }, text.down)], []);
  // Of the files, only one whose end was cut off is worth a place.
  const stages = stagesOf(recovery, text)
    .filter(([id, tone]) => !id.startsWith('file') || (tone === 'visited' && !isNarrow(options)))
    .slice(-3);
  const pitch = (width + GAP) / stages.length;
  const items = stages.map(([id, tone, heading, detail], at): Item => {
    const rect = { x: at * pitch, y, width: pitch - GAP, height: FOOT - 2 };
    const lines = [heading, note(detail)].map((span) => within(rect.width - 6, span));
    return {
      ...box(`stage ${id}`, rect, tone, lines),
      title: `${heading.text}: ${detail}`,
      data: { stage: id },
    };
  });
  const links = items.slice(1).map(({ id, x, height: tall }): Link => ({
    id: `to ${id}`,
    points: [
      [x - GAP + 2, y + tall / 2],
      [x - 2, y + tall / 2],
    ],
  }));
  return enclose(items, links);
}

export function layoutCrash(ending: Ending, frame: CrashFrame, options: Options): Drawing {
  return headed(headlineOf(ending, frame.recovery, options), options, (rest) => {
    if (rest.details) return layoutCrashDetails(ending, frame, rest);
    const [way, restart] = [layoutWay(wayOf(ending), rest), layoutRestart(frame.recovery, rest)];
    return enclose([...way.items, ...restart.items], [...way.links, ...restart.links]);
  });
}
