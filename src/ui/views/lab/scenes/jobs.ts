/** Jobs go from Redis through a worker's hands to the pile of those done, or are lost on the way. */
import type { JobsSubject } from '../../../../world/labs/api';
import type { Rect, Tone } from '../../../kit/drawing/shapes';
import { drawCrew, drawStore, layBench } from './bench';
import { block, type Framed, grid, type Headline, line, rounded, type Sheet } from './sheet';
import { news } from './verdict';

const JOB = { width: 46, height: 17 };

interface Job {
  name: string;
  tone: Tone;
}

const shortName = ({ narrow }: Sheet, job: string): string => (narrow ? job.replace('job-', '') : job);

/** A job keeps its ID from pile to pile, so that it is seen to move. */
function drawPile(sheet: Sheet, id: string, jobs: Job[], area: Rect, total = jobs.length): void {
  const places = grid(area, sheet.narrow ? { ...JOB, width: 24 } : JOB);
  const shown = Math.max(0, Math.min(jobs.length, total > places.length ? places.length - 1 : total));
  for (const [at, { name, tone }] of jobs.slice(0, shown).entries())
    sheet.chip(`${id === 'kept' ? id : 'job'} ${name}`, places[at]!, tone, shortName(sheet, name));
  if (total > shown && places[shown]) sheet.chip(`more ${id}`, places[shown], 'empty', `+${total - shown}`);
}

export function drawJobs(sheet: Sheet, frame: Framed<JobsSubject>): Headline {
  const { text } = sheet;
  const { now, workers } = frame;
  const { subject, keys } = frame.picture;
  const { inHand, done, dropped, lost, workMs } = subject;
  const bench = layBench(sheet, frame, 0.25);
  const { left, right } = bench;
  const part = ({ x, y, width, height }: Rect, from: number, to: number): Rect => ({
    x,
    y: y + height * from,
    width,
    height: height * (to - from),
  });
  const under = ({ x, y, width, height }: Rect, top: number): Rect => ({
    x: x + 4,
    y: y + top,
    width: width - 8,
    height: height - top - 4,
  });
  const label = (id: string, { x, y, width }: Rect, words: string, tone?: Tone): void =>
    sheet.write(id, [x + width / 2, y + 11], width - 8, { text: words, font: 'title', tone });

  const taken = new Set([...Object.values(inHand), ...dropped]);
  const stored = keys.flatMap((key) =>
    (key.type === 'list' ? key.entries.toReversed() : key.entries).map(
      ({ name, value }): Job & { kept: boolean } => ({
        name,
        kept: key.name !== 'jobs' || taken.has(name) || (key.type === 'stream' && value !== ''),
        tone: dropped.includes(name)
          ? 'visited'
          : key.type === 'zset' && Number(value) > now && !taken.has(name)
            ? 'muted'
            : 'structure',
      }),
    ),
  );
  const [waiting, kept] = [stored.filter((job) => !job.kept), stored.filter((job) => job.kept)];
  const unseen = keys.reduce(
    (sum, { type, length, entries }) =>
      sum + (type === 'list' || type === 'zset' ? length - entries.length : 0),
    0,
  );
  const [queue, keep] = [part(left, 0, 0.54), part(left, 0.56, 1)];
  drawStore(sheet, 'redis', left, 'Redis', 'structure');
  sheet.draw(
    'queue',
    'plain',
    'patch',
    rounded({ ...under(queue, 4), height: queue.height - 4 }, 5),
    rounded(under(keep, 0), 5),
  );
  label('waiting', under(queue, 2), text.waiting);
  label('kept', keep, text.kept, kept.length > 0 ? undefined : 'muted');
  drawPile(sheet, 'waiting', waiting, under(queue, 24), waiting.length + unseen);
  drawPile(sheet, 'kept', kept, under(keep, 21));

  const nowhere = [...new Set([...lost, ...dropped])].filter(
    (job) => !done.includes(job) && !stored.some(({ name }) => name === job),
  );
  const [pile, pit] = [part(right, 0, 0.54), part(right, 0.56, 1)];
  drawStore(sheet, 'done', pile, text.done, 'new');
  sheet.figure('done', [pile.x + pile.width / 2, pile.y + 22], pile.width, String(done.length), 'new');
  sheet.draw(
    'finished',
    'new',
    'bar',
    ...grid(under(pile, 44), { width: 7, height: 7 }, 2).slice(0, done.length).map(block),
  );
  sheet.draw('pit', nowhere.length > 0 ? 'removed' : 'empty', undefined, rounded(pit));
  label('lost', pit, text.lost(nowhere.length), nowhere.length > 0 ? 'removed' : 'muted');
  drawPile(
    sheet,
    'lost',
    nowhere.toReversed().map((name) => ({ name, tone: 'removed' })),
    under(pit, 21),
  );

  const takers = (job: string): string[] => Object.keys(inHand).filter((name) => inHand[name] === job);
  drawCrew(sheet, frame, bench, { key: 'jobs' });
  const size = sheet.narrow ? { ...JOB, width: 24 } : JOB;
  const start = sheet.width / 2 + (sheet.narrow ? 25 : 38);
  workers.forEach(({ name, kind, begun, trail }, row) => {
    const job = inHand[name];
    if (job === undefined) return;
    const y = bench.middles[row]!;
    const share = kind !== 'work' ? 1 : begun ? Math.min(1, (now - trail.at(-1)!.at) / workMs) : 0;
    const x = start + share * (right.x - 4 - size.width - start);
    const [first, second] = takers(job);
    sheet.draw(`work ${name}`, 'new', 'dashes', line([start, y], [right.x, y]));
    const rect = { ...size, x, y: y - size.height / 2 };
    sheet.chip(
      first === name ? `job ${job}` : `job ${job} ${name}`,
      rect,
      second ? 'removed' : 'new',
      shortName(sheet, job),
    );
  });

  const twice = Object.values(inHand).find((job) => takers(job).length > 1);
  const latest = dropped.at(-1);
  if (twice) return { words: text.bothTook(takers(twice), twice), tone: 'removed' };
  if (latest && !nowhere.includes(latest)) return { words: text.keptSafe(latest), tone: 'visited' };
  if (latest) return { words: text.noCopy(latest), tone: 'removed' };
  return (
    news(sheet, frame) ?? {
      words: text.jobs(waiting.length + unseen, Object.keys(inHand).length, done.length),
    }
  );
}
