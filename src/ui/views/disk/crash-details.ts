/** The last writes of the process that ended, beside what the next one found on the disk. */
import type { CrashFrame, RecoveryFrame } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import { cut, cutEnd } from '../../kit/drawing/measure';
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
import { formatClock } from '../../kit/text/format';
import { crashText } from './crash-text';
import { chip, facts, INSET, LEAST_WIDTH, note, panel, title, TOP, words } from './pieces';

type Text = (typeof crashText)['en'];
export type Ending = NonNullable<CrashFrame['ending']>;

const ROWS = 8;
const ROW = { top: 32, height: 20, pitch: 24 };
const HEIGHT = 280;
const GAP = 64;
const STAGE = { height: 38, pitch: 49 };

/** A write that was cut short may start with whole commands, and the recovery cuts off only the rest. */
function fragmentNote(path: string, fragment: number, recovery: RecoveryFrame | null, text: Text): string {
  const file = recovery?.files.findLast(({ name }) => path.endsWith(name));
  return file && file.cut > 0 && file.cut < fragment
    ? text.partlyTorn(byteSize(fragment - file.cut), byteSize(file.cut))
    : text.torn(byteSize(fragment));
}

function layoutEnding(ending: Ending, recovery: RecoveryFrame | null, rect: Rect, text: Text): Item[] {
  const { x, y } = rect;
  const width = rect.width - 2 * INSET;
  const rows = ending.recent.slice(-ROWS).map(({ number, command, acknowledged, survived }, row): Item => {
    const fate = survived ? 'kept' : acknowledged ? 'lost' : 'unanswered';
    const tone = ({ kept: 'new', lost: 'removed', unanswered: 'empty' } as const)[fate];
    const place = { x: x + INSET, y: y + ROW.top + row * ROW.pitch, width, height: ROW.height };
    return {
      ...chip(`write ${number}`, place, tone, command, note(text.fates[fate], tone)),
      data: { write: number, fate },
    };
  });
  const damage = ending.damage
    .slice(0, 1)
    .flatMap(({ name, lost, fragment }) => [
      { text: cut(name, width, 'small'), font: 'small' as const },
      note(text.dropped(byteSize(lost)), 'removed'),
      ...(fragment > 0 ? [note(fragmentNote(name, fragment, recovery, text), 'removed')] : []),
    ]);
  const remarks =
    damage.length > 0
      ? damage
      : [note(text.cache[ending.lost > 0 ? 'own' : ending.how === 'power' ? 'clean' : 'kept'])];
  return [
    panel('ending', rect, title(text.lastWrites), text.replied(ending.acknowledged)),
    ...(rows.length > 0
      ? rows
      : [words('no writes', x + rect.width / 2, y + 110, [note(text.noWrites)], 'middle')]),
    ...remarks.map((span, row) =>
      words(`damage ${row}`, x + INSET, y + HEIGHT - 6 - (remarks.length - row) * 15, [span]),
    ),
  ];
}

export type Stage = [id: string, tone: Tone, heading: Span, detail: string];

export function stagesOf(recovery: RecoveryFrame, text: Text): Stage[] {
  const { source, ignoredRdb, refusal, state } = recovery;
  const stages: Stage[] = [
    [
      'source',
      ignoredRdb ? 'visited' : 'structure',
      title(text.sources[source]),
      ignoredRdb ? text.ignoredRdb : text.reasons[source],
    ],
    ...recovery.files
      .slice(-3)
      .map((file, at): Stage => [
        `file ${at}`,
        file.cut > 0 ? 'visited' : 'plain',
        { text: file.name, font: 'code' },
        file.cut > 0
          ? text.trimmed(file.commands, byteSize(file.cut))
          : text.held(file.keys, file.commands, byteSize(file.size)),
      ]),
  ];
  if (refusal) {
    const { file, why, fault } = refusal;
    return [
      ...stages,
      ['refused', 'removed', title(text.refusals[why] + (fault ? text.at(fault.offset) : '')), file],
    ];
  }
  if (state === 'done')
    return [...stages, ['ready', 'new', title(text.ready(recovery.keys)), text.expired(recovery.expired)]];
  return [
    ...stages,
    [
      'loading',
      'current',
      title(text.loading),
      `${byteSize(recovery.loadedBytes)} / ${byteSize(recovery.totalBytes)}`,
    ],
  ];
}

function layoutRecovery(recovery: RecoveryFrame | null, rect: Rect, text: Text): Drawing {
  const card = panel('recovery', rect, title(text.recovery));
  const centre = rect.x + rect.width / 2;
  if (!recovery)
    return enclose([card, words('down', centre, rect.y + HEIGHT / 2 - 7, [note(text.down)], 'middle')], []);
  const width = rect.width - 2 * INSET;
  const stages = stagesOf(recovery, text).map(([id, tone, heading, detail], row): Item => {
    const place = { x: rect.x + INSET, y: rect.y + ROW.top + row * STAGE.pitch, width, height: STAGE.height };
    const lines = [
      { ...heading, text: cut(heading.text, width - 12, heading.font) },
      note(cutEnd(detail, width - 12, 'note')),
    ];
    return {
      ...box(
        `stage ${id}`,
        place,
        tone,
        lines.map((span) => [span]),
      ),
      data: { stage: id },
    };
  });
  const links = stages.slice(1).map(({ id, y }): Link => ({
    id: `to ${id}`,
    points: [
      [centre, y - STAGE.pitch + STAGE.height],
      [centre, y],
    ],
  }));
  return enclose([card, ...stages], links);
}

/** That no write was lost is no comfort if the data did not come back. */
function verdictOn({ lost, acknowledged }: Ending, recovery: RecoveryFrame | null, text: Text): Span {
  if (recovery?.refusal) return title(text.refusals[recovery.refusal.why], 'removed');
  if (recovery?.ignoredRdb && recovery.source === 'none') return title(text.startedEmpty, 'removed');
  if (acknowledged === 0) return title(text.noWrites);
  return title(text.lost(lost), lost > 0 ? 'removed' : 'new');
}

export function layoutCrashDetails(
  ending: Ending,
  { recovery, running }: CrashFrame,
  options: Options,
): Drawing {
  const text = crashText[options.language];
  const width = Math.max(LEAST_WIDTH, options.width);
  const column = (width - GAP) / 2;
  const side = (x: number): Rect => ({ x, y: TOP, width: column, height: HEIGHT });
  const after = layoutRecovery(recovery, side(column + GAP), text);

  const { how, lost, at } = ending;
  const heading = verdictOn(ending, recovery, text);
  const summary = facts(
    heading,
    [text.how[how](formatClock(at)), running ? text.running : text.stopped],
    width,
  );
  const restart: Link = {
    id: 'restart',
    points: [
      [column + 3, TOP + HEIGHT / 2],
      [column + GAP - 3, TOP + HEIGHT / 2],
    ],
    dashed: !recovery,
    label: text.restart,
  };
  return enclose(
    [
      { ...summary, data: { ending: how, lost } },
      ...layoutEnding(ending, recovery, side(0), text),
      ...after.items,
    ],
    [restart, ...after.links],
    { width },
  );
}
