/** A page is taken in beats, each of which is one click, or one press of a clicker. */
import type { Instant } from '../../../world/api';
import type { Lesson, LessonBlock, LessonPage, Mask, Prose, Show } from '../../../world/lessons/api';
import type { BeatId } from '../../state/lesson';

export type ActionBlock = Extract<LessonBlock, { script: string }>;

export type Beat =
  /** Runs a script, reveals an answer or meets a challenge. */
  | { kind: 'act'; block: ActionBlock }
  /** Puts a question, or shows a plot or what to remember. */
  | { kind: 'pose' | 'recap'; block: LessonBlock };

export function beatId(page: number, beat: number): BeatId {
  return `${page}.${beat}`;
}

/** A question, a plot or a recap waits its turn if there is still an answer to read, or a step to look at. */
export function beatsOf(page: LessonPage | undefined): Beat[] {
  if (!page) return [];
  const beats: Beat[] = [];
  let absorbing = page.show.step !== null || page.show.at !== undefined;
  for (const block of page.blocks) {
    if (absorbing && (block.kind === 'remember' || block.kind === 'plot'))
      beats.push({ kind: 'recap', block });
    if (!('script' in block)) continue;
    if (absorbing && block.kind !== 'run') beats.push({ kind: 'pose', block });
    beats.push({ kind: 'act', block });
    absorbing = block.kind !== 'run' || block.show.step !== null || block.show.at !== undefined;
  }
  return beats;
}

/** What may be read after so many beats. Anything later would give an answer away. */
export function revealed(page: LessonPage, done: number): LessonBlock[] {
  const next = beatsOf(page)[done];
  if (!next) return page.blocks;
  return page.blocks.slice(0, page.blocks.indexOf(next.block) + (next.kind === 'act' ? 1 : 0));
}

/** The block's own line for a projector. Commands that have none get the paragraph that leads up to them. */
export function cueOf({ blocks }: LessonPage, block: ActionBlock): Prose {
  if (block.cue || block.kind !== 'run') return block.cue ?? [];
  const above = blocks[blocks.indexOf(block) - 1];
  return above?.kind === 'prose' ? above.prose.filter(({ kind }) => kind === 'paragraph').slice(-1) : [];
}

/** At a projector the teacher does the talking: there is only the last answer, and what is to be done next. */
export function projected(page: LessonPage, done: number): LessonBlock[] {
  const shown = revealed(page, done);
  const last = beatsOf(page)[done - 1];
  const current = last ? shown.slice(shown.indexOf(last.block)) : shown;
  const kept = current.filter(({ kind }) => kind !== 'prose');
  // Commands that have run are in the console, and what follows them needs the room.
  if (last?.block.kind === 'run' && kept.slice(1).some(({ kind }) => kind !== 'show')) return kept.slice(1);
  // With nothing left to do, what the commands showed is better than a bare tick.
  return kept.length === 0 || (last?.block.kind === 'run' && kept.length === 1) ? current : kept;
}

/** Whether a projector needs no picture: on the closing page, and for a plot with nothing to be done beside it. */
export function standsAlone(page: LessonPage | undefined, done: number): boolean {
  if (!page) return true;
  return beatsOf(page)[done]?.kind !== 'act' && projected(page, done).some(({ kind }) => kind === 'plot');
}

/** Null unless a prediction is open after so many beats. */
export function maskAt(page: LessonPage | undefined, done: number): Mask | null {
  const next = beatsOf(page)[done];
  return next?.kind === 'act' && next.block.kind === 'predict' ? next.block.mask : null;
}

/** Choices are lettered, for a show of hands. */
export function letterOf(index: number): string {
  return (index >= 26 ? letterOf(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

export interface Scene {
  moment: Instant;
  show: Show;
  /** The last command only set the scene, so its steps would be a distraction. */
  quiet: boolean;
}

/** The world and the stage after so many beats. The closing page keeps those of the page before it. */
export function sceneAt({ pages }: Lesson, index: number, done: number): Scene {
  const page = pages[index] ?? pages.at(-1)!;
  const beats = beatsOf(page);
  const count = index < pages.length ? done : beats.length;
  const acted = beats.slice(0, count).findLast((beat) => beat.kind === 'act')?.block;
  const scene = acted
    ? { moment: acted.after, show: acted.show, quiet: false }
    : { moment: page.start, show: page.show, quiet: page.setup !== '' && !page.show.step };
  const next = beats[count];
  if (next?.kind !== 'act' || next.block.kind === 'run') return scene;
  const { block } = next;
  const show = block.kind === 'predict' && block.asking.by === 'click' ? block.asking.show : scene.show;
  return { ...scene, moment: block.before, show: { ...show, step: null, at: undefined } };
}
