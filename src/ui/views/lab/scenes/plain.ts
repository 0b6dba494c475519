/** For code whose meaning nobody has told us: its keys, its workers and its database. */
import type { LabFrame } from '../../../../world/labs/api';
import { drawCrew, drawStore, layBench } from './bench';
import { contentsOf, drawValues } from './keys';
import { type Headline, seconds, type Sheet } from './sheet';
import { news } from './verdict';

export function drawPlain(sheet: Sheet, frame: LabFrame): Headline {
  const { text } = sheet;
  const { keys, up } = frame.picture;
  const bench = layBench(sheet, frame, 0.22);
  drawStore(sheet, 'redis', bench.left, 'Redis', up ? 'structure' : 'removed');
  drawStore(sheet, 'database', bench.right, text.database, 'visited', true);
  const named = keys.map((key): [string, string] => [
    key.ttlMs === null ? key.name : `${key.name} · ${seconds(key.ttlMs)} s`,
    contentsOf(key),
  ]);
  drawValues(sheet, 'key', named, bench.left);
  const rows = frame.facts.map(({ label, value }): [string, string] => [sheet.say(label), value]);
  drawValues(sheet, 'row', rows, { ...bench.right, y: bench.right.y + 12, height: bench.right.height - 18 });
  drawCrew(sheet, frame, bench, {});
  const busy = frame.workers.filter((worker) => worker.busy).length;
  return news(sheet, frame) ?? { words: up ? text.midJob(busy, frame.workers.length) : text.down };
}
