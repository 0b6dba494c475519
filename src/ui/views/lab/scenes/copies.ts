/** A value and its copies, large, with the reads and writes between them. */
import type { CopiesSubject, WorkerFrame } from '../../../../world/labs/api';
import { cutEnd } from '../../../kit/drawing/measure';
import type { Point, Rect } from '../../../kit/drawing/shapes';
import { drawCrew, drawStore, layBench, valueIn } from './bench';
import { type Framed, type Headline, rounded, type Sheet } from './sheet';
import { drawOtherKeys } from './keys';

type Frame = Framed<CopiesSubject>;

const centreOf = ({ x, y, width, height }: Rect): Point => [x + width / 2, y + height / 2];

/** Edited code can store anything, and a headline has room for a number. */
const short = (value: string): string => cutEnd(value, 80, 'headline');

function drawValue(
  sheet: Sheet,
  id: string,
  rect: Rect,
  key: string,
  value: string | null,
  wrong: boolean,
): void {
  const [x, y] = centreOf(rect);
  sheet.write(`${id} key`, [x, y - 38], rect.width - 8, { text: key, font: 'code', tone: 'muted' });
  if (value === null)
    sheet.write(`${id} value`, [x, y], rect.width, {
      text: sheet.text.empty,
      font: 'headline',
      tone: 'muted',
    });
  else sheet.figure(`${id} value`, [x, y], rect.width - 8, value, wrong ? 'removed' : 'plain', 'giant');
}

function drawShared(sheet: Sheet, frame: Frame): Headline {
  const { text } = sheet;
  const { subject, keys, up } = frame.picture;
  const { key, truth, abandoned } = subject;
  const cached = keys.find(({ name }) => name === key)?.text ?? null;
  const differs = cached !== null && cached !== truth;
  const bench = layBench(sheet, frame, 0.22);
  drawStore(
    sheet,
    'cache',
    bench.left,
    text.cache,
    differs ? 'removed' : cached === null ? 'empty' : 'structure',
  );
  drawStore(sheet, 'database', bench.right, text.database, 'visited', true);
  drawValue(sheet, 'cache', bench.left, key, cached, differs);
  drawValue(sheet, 'database', bench.right, key, truth, false);
  drawOtherKeys(
    sheet,
    keys.filter(({ name }) => name !== key),
    bench.left,
  );

  // What a reader has read, or a writer has written, and has yet to put in the cache.
  const carried = ({ trail, doing }: WorkerFrame): string | null => {
    const read = trail.findLast(
      ({ kind, label, result }) => kind === 'database' && label.startsWith('SELECT') && result,
    );
    const [verb, name, value] = doing?.split(' ') ?? [];
    if (verb === 'SET' && name === key) return value ?? null;
    return read && read === trail.at(-1) ? valueIn(read) : null;
  };
  const holding = (worker: WorkerFrame): { words: string; wrong: boolean } | null => {
    const value = carried(worker);
    return value === null ? null : { words: text.has(value), wrong: value !== truth };
  };
  drawCrew(sheet, frame, bench, { key, holding });

  const late = frame.workers.find((worker) => worker.busy && holding(worker)?.wrong);
  if (!up) return { words: text.down, tone: 'removed' };
  if (differs && abandoned) return { words: text.staysStale(short(cached), truth!), tone: 'removed' };
  if (late) return { words: text.carriesOld(late.name, short(carried(late)!), truth!), tone: 'visited' };
  if (differs) return { words: text.outOfStep(short(cached), truth!), tone: 'visited' };
  return { words: cached === null ? text.cacheEmpty(truth!) : text.agree(short(cached)) };
}

function drawLocal(sheet: Sheet, frame: Frame, locals: Record<string, string | null>): Headline {
  const { text } = sheet;
  const { subject, keys } = frame.picture;
  const { key, truth } = subject;
  const bench = layBench(sheet, frame, 0.24);
  const { left, right, middles, pitch } = bench;
  drawStore(sheet, 'redis', right, 'Redis', 'structure');
  drawValue(sheet, 'redis', right, key, truth, false);
  drawOtherKeys(
    sheet,
    keys.filter(({ name }) => name !== key),
    right,
  );
  frame.workers.forEach(({ name, behind }, row) => {
    const copy = locals[name];
    if (copy === undefined) return;
    const card = { ...left, y: middles[row]! - pitch / 2 + 2, height: pitch - 4 };
    const tone = copy === null ? 'empty' : copy === truth ? 'new' : 'removed';
    const listens = behind.some((label) => label.startsWith('message'));
    const y = middles[row]!;
    sheet.draw(`copy ${name}`, tone, undefined, rounded(card, 6));
    const notes = sheet.narrow ? 0 : 74;
    sheet.figure(
      `copy ${name}`,
      [card.x + (card.width + notes) / 2, y],
      card.width - notes - 4,
      copy ?? '–',
      tone,
    );
    if (sheet.narrow) return;
    sheet.write(
      `whose ${name}`,
      [card.x + 6, behind.length > 0 ? y - 7 : y],
      notes,
      { text: text.copyOf(name), font: 'note' },
      'start',
    );
    if (behind.length > 0)
      sheet.write(
        `hears ${name}`,
        [card.x + 6, y + 7],
        notes,
        { text: listens ? text.listening : text.deaf, font: 'title', tone: listens ? 'vote' : 'removed' },
        'start',
      );
  });
  drawCrew(sheet, frame, bench, {
    key,
    sideOf: (kind, label) => (kind === 'redis' ? 'right' : label.startsWith('local.') ? 'left' : null),
  });

  const stale = Object.keys(locals).filter((name) => locals[name] !== null && locals[name] !== truth);
  if (truth === null) return { words: text.hotGone(key) };
  return stale.length > 0
    ? { words: text.oldCopies(stale, short(truth)), tone: 'removed' }
    : { words: text.noOldCopy(short(truth)) };
}

export function drawCopies(sheet: Sheet, frame: Frame): Headline {
  const { locals } = frame.picture.subject;
  return locals ? drawLocal(sheet, frame, locals) : drawShared(sheet, frame);
}
