/** What goes where in a handout. A question ends its sheet, since whatever follows it may give its answer away. */
import type { Lesson, LessonBlock } from '../../../../world/lessons/api';
import { beatsOf, type Scene, sceneAt } from '../beats';

type Asked = Extract<LessonBlock, { kind: 'predict' | 'challenge' }>;

export interface Shot {
  scene: Scene;
  /** The question that is open at this moment. */
  open?: Asked;
}

export type Piece =
  | { kind: 'title'; title: string }
  | { kind: 'setup'; script: string }
  | { kind: 'picture'; shot: Shot }
  | { kind: 'block'; block: Exclude<LessonBlock, Asked> };

export interface Question {
  /** From 1. */
  number: number;
  block: Asked;
  before: Shot;
  after: Shot;
  /** The rest of its page, if it is the last question there. It is printed with the answer. */
  sequel: Piece[];
}

export interface Sheet {
  pieces: Piece[];
  question?: Question;
}

const isAsked = (block: LessonBlock): block is Asked =>
  block.kind === 'predict' || block.kind === 'challenge';

/** Such a question cannot be answered on paper without the lab's code. */
export function asksForCode({ open }: Shot): boolean {
  return open?.kind === 'challenge' && /^\s*:lab\s+edit\b/im.test(open.script);
}

function piecesOf(block: Exclude<LessonBlock, Asked>): Piece[] {
  const picture = (moment: Scene['moment'], show: Scene['show']): Piece => ({
    kind: 'picture',
    shot: { scene: { moment, show, quiet: false } },
  });
  if (block.kind === 'show') return [picture(block.at, block.show)];
  return [{ kind: 'block', block }, ...(block.kind === 'run' ? [picture(block.after, block.show)] : [])];
}

/** A picture of the question's own moment is masked like the question's. */
function leadingTo(pieces: Piece[], { scene, open }: Shot): Piece[] {
  return pieces.map((piece) =>
    piece.kind === 'picture' && piece.shot.scene.moment.line === scene.moment.line
      ? { ...piece, shot: { ...piece.shot, open } }
      : piece,
  );
}

/** Leaves out each picture that looks like an earlier one of these, or like the one that is printed `beside` them. */
export function withoutRepeats(
  pieces: Piece[],
  lookOf: (shot: Shot) => string | undefined,
  beside?: Shot,
): Piece[] {
  const seen = new Set([beside && lookOf(beside)]);
  return pieces.filter((piece) => {
    if (piece.kind !== 'picture') return true;
    const look = lookOf(piece.shot);
    return !seen.has(look) && Boolean(seen.add(look));
  });
}

export function sheetsOf(lesson: Lesson): Sheet[] {
  const sheets: Sheet[] = [];
  let pieces: Piece[] = [];
  for (const [index, page] of lesson.pages.entries()) {
    const { title, setup, start, show } = page;
    pieces.push({ kind: 'title', title });
    if (setup) pieces.push({ kind: 'setup', script: setup });
    if (show.view || show.step)
      pieces.push({ kind: 'picture', shot: { scene: { moment: start, show, quiet: !show.step } } });
    let last: Question | undefined;
    for (const block of page.blocks) {
      if (!isAsked(block)) {
        pieces.push(...piecesOf(block));
        continue;
      }
      const beat = beatsOf(page).findLastIndex((each) => each.block === block);
      const before = { scene: sceneAt(lesson, index, beat), open: block };
      const after = { scene: sceneAt(lesson, index, beat + 1) };
      last = { number: sheets.length + 1, block, before, after, sequel: [] };
      sheets.push({ pieces: leadingTo(pieces, before), question: last });
      pieces = [];
    }
    last?.sequel.push(...pieces.splice(0));
  }
  return pieces.length > 0 ? [...sheets, { pieces }] : sheets;
}

/** In the order of the run. */
export function shotsOf(sheets: Sheet[]): Shot[] {
  const among = (pieces: Piece[]): Shot[] =>
    pieces.flatMap((piece) => (piece.kind === 'picture' ? piece.shot : []));
  return sheets.flatMap(({ pieces, question }) => [
    ...among(pieces),
    ...(question ? [question.before, question.after, ...among(question.sequel)] : []),
  ]);
}
