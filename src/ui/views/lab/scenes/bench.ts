/** Workers between two stores, with their last lines as arrows and their next ones as dashes. */
import type { LabFrame, OpKind, Step, WorkerFrame } from '../../../../world/labs/api';
import { textWidth } from '../../../kit/drawing/measure';
import { clamp, type Point, type Rect, type Tone } from '../../../kit/drawing/shapes';
import { cylinder, head, line, rounded, type Sheet } from './sheet';
import { drawWorker, nameOf, rowsOf, toneOf } from './workers';

/** With traffic, a line that has ended is drawn for this long. */
const AFTERGLOW_MS = 350;

type Side = 'left' | 'right';

export interface Bench {
  left: Rect;
  right: Rect;
  middles: number[];
  pitch: number;
}

export interface Manner {
  /** The key that goes without saying. */
  key?: string;
  sideOf?: (kind: Step['kind'], label: string) => Side | null;
  /** What a worker has in its hands, and whether that is out of date. */
  holding?: (worker: WorkerFrame) => { words: string; wrong: boolean } | null;
}

const usualSide = (kind: Step['kind']): Side | null =>
  kind === 'redis' ? 'left' : kind === 'database' ? 'right' : null;

/** The value in a result: a row's first, or the last of any other list. */
export function valueIn({ kind, result }: Pick<Step, 'kind' | 'result'>): string {
  const parts = (result ?? '').replace(/[[\]]/g, ' ').trim().split(/\s+/);
  return result?.startsWith('[') ? parts.at(kind === 'database' ? 0 : -1)! : (result ?? '');
}

/** A line in a few words, as `SET 101` or `GET → nil`. */
function brief(
  step: Pick<Step, 'kind' | 'label' | 'result'>,
  key: string | undefined,
  narrow: boolean,
  room: number,
): { words: string; reads: boolean } {
  const [verb = '', ...rest] = step.label.split(' ');
  const value = valueIn(step);
  const answer = value === 'OK' || /^(DEL|LPUSH|ZADD|XADD|XAUTOCLAIM)$/.test(verb) ? '' : value;
  const name = verb === 'EVAL' ? rest[0]!.replace('.lua', '') : verb.replace('local.', '');
  const written = /^(SET|local\.set)$/.test(verb)
    ? rest[1]
    : /^(UPDATE|INSERT|LPUSH|ZADD|XADD|LREM|ZREM)$/.test(verb)
      ? rest.at(-1)
      : undefined;
  const other = /^(GET|SET|DEL|INCR)$/.test(verb) && rest[0] !== key ? rest[0] : undefined;
  const reads = /^(GET|SELECT|local\.get|BRPOP|BLMOVE|LINDEX|XREADGROUP|XAUTOCLAIM|ZRANGEBYSCORE)$/.test(
    verb,
  );
  if (narrow) return { reads, words: (reads ? answer : written) || name };
  const outcome = answer && `→ ${answer}`;
  // Where no key goes without saying, the whole line is best.
  const fullest =
    key === undefined
      ? [
          [step.label, outcome],
          [name, rest[0], outcome],
        ]
      : [[name, other, written, outcome]];
  const forms = [...fullest, [name, outcome]].map((parts) => parts.filter(Boolean).join(' '));
  return { reads, words: forms.find((form) => textWidth(form, 'strong') <= room) ?? name };
}

/** `share` is how much of the width each store takes. */
export function layBench(sheet: Sheet, { workers }: LabFrame, share: number, footer = 0): Bench {
  const { width, height, top, narrow } = sheet;
  const band = { y: top + 16, height: height - top - 18 - footer };
  const side = narrow ? 92 : Math.min(width * share, 230);
  return {
    left: { ...band, x: 1, width: side },
    right: { ...band, x: width - side - 1, width: side },
    ...rowsOf(workers.length, { y: top + 2, height: band.height + 14 }),
  };
}

export function drawStore(
  sheet: Sheet,
  id: string,
  rect: Rect,
  title: string,
  tone: Tone,
  round = false,
): void {
  sheet.write(`${id} title`, [rect.x + rect.width / 2, rect.y - 9], rect.width, {
    text: title,
    font: 'title',
  });
  sheet.draw(id, tone, undefined, round ? cylinder(rect) : rounded(rect));
}

export function drawCrew(
  sheet: Sheet,
  frame: LabFrame,
  { left, right, middles, pitch }: Bench,
  manner: Manner,
): void {
  const { workers, now, byHand, running } = frame;
  const { key, sideOf = usualSide, holding } = manner;
  const { narrow } = sheet;
  const wide = narrow ? 46 : holding ? 92 : 68;
  const tall = Math.min(pitch - 2, 30);
  const centre = sheet.width / 2;
  const latest = frame.steps.findLast(({ background }) => !background)?.id;

  function arrow(
    worker: WorkerFrame,
    step: Pick<Step, 'kind' | 'label' | 'result'>,
    side: Side,
    y: number,
    stage: 'next' | 'under way' | 'done' | 'past',
    wrong: boolean,
  ): void {
    const sign = side === 'left' ? -1 : 1;
    const home: Point = [centre + (sign * wide) / 2, y];
    const store: Point = [side === 'left' ? left.x + left.width : right.x, y];
    const room = Math.abs(store[0] - home[0]) - (narrow ? 12 : 22);
    const { words, reads } = brief(step, key, narrow, room - 4);
    const tone: Tone = wrong && !reads ? 'removed' : step.kind === 'database' ? 'visited' : 'structure';
    const over = stage === 'done' || stage === 'past';
    const returns = reads && over;
    const id = `${worker.name} ${side} ${step.label}${stage === 'next' && worker.trail.at(-1)?.label === step.label ? ' again' : ''}`;
    const edge = stage === 'past' ? 'muted' : stage === 'next' && tone !== 'removed' ? 'plain' : tone;
    sheet.draw(`way ${id}`, edge, over ? 'line' : 'dashes', line(home, store));
    sheet.draw(`head ${id}`, edge, 'bar', returns ? head(store, home) : head(home, store));
    const width = Math.min(room, textWidth(words, 'strong') + 10);
    // A line leaves its worker, and a write ends at its store.
    const share = stage === 'next' || returns ? 0 : over ? 1 : 0.5;
    const middle = home[0] + sign * ((narrow && !returns ? 2 : 11) + width / 2 + share * (room - width));
    const height = clamp(pitch - 2, 13, 18);
    sheet.chip(
      `line ${id}`,
      { x: middle - width / 2, y: y - height / 2, width, height },
      edge,
      words,
      stage === 'next' && edge === 'plain' ? 'small' : 'strong',
    );
  }

  workers.forEach((worker, row) => {
    const { trail, doing, kind, begun, busy, state } = worker;
    const y = middles[row]!;
    const held = busy ? (holding?.(worker) ?? null) : null;
    const live = running && state !== 'crashed';
    const done = trail.findLast((step) => step.result !== null && sideOf(step.kind, step.label));
    const shown = live && done && (byHand || busy || now - done.at < AFTERGLOW_MS) ? done : null;
    const coming: { kind: OpKind; label: string; result: null } | null =
      live && doing && kind ? { kind, label: doing, result: null } : null;
    const [lastSide, nextSide] = [
      shown && sideOf(shown.kind, shown.label),
      coming && sideOf(coming.kind, coming.label),
    ];
    const shared = lastSide !== null && lastSide === nextSide;
    const both = shared && pitch >= 38;
    if (shown && lastSide && !(shared && !both && (begun || held?.wrong)))
      arrow(
        worker,
        shown,
        lastSide,
        both ? y - 9.5 : y,
        byHand && !busy && shown.id !== latest ? 'past' : 'done',
        false,
      );
    if (coming && nextSide && (!shared || both || begun || held?.wrong))
      arrow(worker, coming, nextSide, both ? y + 9.5 : y, begun ? 'under way' : 'next', held?.wrong ?? false);
    const rect = { x: centre - wide / 2, y: y - tall / 2, width: wide, height: tall };
    const words = held && !narrow ? `${nameOf(worker)} ${held.words}` : nameOf(worker);
    drawWorker(sheet, worker, rect, held?.wrong ? 'removed' : toneOf(worker), words);
  });
}
