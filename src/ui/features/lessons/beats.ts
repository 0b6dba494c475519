/** A page is taken in beats, each of which is one click, or one press of a clicker. */
import type { Instant } from '../../../world/api';
import type { Lesson, LessonBlock, LessonPage, Show } from '../../../world/lessons/api';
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
