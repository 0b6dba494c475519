/** Marks hand-ins. A file says only what was done: the questions, the seed and every verdict are made here. */
import type { Answer, Assignment, HandIn } from '../../homework/formats';
import { HOMEWORK_LIMITS } from '../../homework/limits';
import { fitsEdition, type Question, questionsOf, seedOf } from '../../homework/identity';
import { MARKING } from '../../homework/messages';
import type { Localized } from '../api';
import { Pacer, type Platform } from '../common/pacer';
import type { Language, Lesson } from '../lessons/api';
import { judge } from '../lessons/blocks/predict';
import { openLesson } from '../lessons/open';
import { openOnSeed } from '../lessons/seeds';
import type { Mark, Marked, MarkerApi, Result } from './api';
import { replayRoute } from './replay';
import { proseText, valueText } from './wording';

/** A replay includes the lesson so far. So many times its length are free, lest a slow computer cost marks. */
const LEEWAY = 3;

const BLANK: Mark = { outcome: 'blank', hinted: false };

/** What the marking of one file keeps as it goes. */
interface Paper {
  seed: number;
  notes: Localized[];
  /** Milliseconds of replay that it may still take. */
  left: number;
}

export class Marker implements MarkerApi {
  private id = '';
  /** `ms` is how long it took to play here. */
  private lessons: { text: string; lesson: Lesson; ms: number }[] = [];

  constructor(
    private readonly platform: Platform,
    private readonly shipped: (id: string, language: Language) => Promise<string | null>,
  ) {}

  async prepare(assignment: Assignment, language: Language): ReturnType<MarkerApi['prepare']> {
    this.id = assignment.id;
    this.lessons = [];
    for (const [index, source] of assignment.lessons.entries()) {
      const text = 'text' in source ? source.text : await this.shipped(source.id, language);
      if (text === null) return { problem: MARKING.unopened(index + 1, MARKING.missing) };
      const began = this.platform.now();
      const opened = await openLesson(text, new Pacer(this.platform));
      if (!opened.ok) return { problem: MARKING.unopened(index + 1, opened.problems[0]!.message) };
      this.lessons.push({ text, lesson: opened.lesson, ms: this.platform.now() - began });
    }
    return { titles: this.lessons.map(({ lesson }) => lesson.head.title) };
  }

  async mark(file: string, handIn: HandIn): Promise<Result> {
    if (handIn.assignment !== this.id) return { file, problem: MARKING.otherAssignment };
    try {
      return { file, ...(await this.markLessons(handIn)) };
    } catch (fault) {
      return { file, problem: MARKING.failed(fault instanceof Error ? fault.message : String(fault)) };
    }
  }

  private async markLessons({ student, sheets }: HandIn): Promise<Omit<Marked, 'file'>> {
    const paper: Paper = {
      seed: seedOf(this.id, student),
      notes: [],
      left: HOMEWORK_LIMITS.fileSeconds * 1000,
    };
    const lessons: Mark[][] = [];
    for (const [index, { text, lesson: own, ms }] of this.lessons.entries()) {
      const sheet = sheets.find((it) => it.lesson === index);
      const seeded =
        sheet && own.head.anySeed && (await openOnSeed(text, new Pacer(this.platform), paper.seed));
      const lesson = (seeded && seeded.lesson) || own;
      const fits = sheet !== undefined && fitsEdition(lesson, sheet.edition);
      if (sheet && !fits) paper.notes.push(MARKING.edition(lesson.head.title));
      const answers = new Map(fits ? sheet.answers.map((answer) => [answer.question, answer]) : []);
      const marks: Mark[] = [];
      for (const [at, question] of questionsOf(lesson).entries()) {
        const answer = answers.get(at);
        marks.push(answer ? await this.markAnswer(lesson, question, answer, paper, ms) : BLANK);
      }
      lessons.push(marks);
    }
    return { student, lessons, notes: paper.notes };
  }

  private async markAnswer(
    lesson: Lesson,
    { page, block }: Question,
    { guess, route, gaveUp, hinted = false }: Answer,
    paper: Paper,
    lessonMs: number,
  ): Promise<Mark> {
    if (block.kind === 'predict') {
      if (guess === undefined) return BLANK;
      if (judge(block, guess).right) return { outcome: 'right', hinted: false };
      const [said, answer] = [valueText(block, guess), valueText(block, block.answer)];
      const wrong = { page, seed: paper.seed, guess, asked: proseText(block.question), said, answer };
      return { outcome: 'wrong', hinted: false, wrong };
    }
    if (gaveUp) return { outcome: 'gaveUp', hinted };
    if (!route) return { outcome: 'blank', hinted };
    const freeUntil = this.platform.now() + LEEWAY * lessonMs;
    const deadline = freeUntil + Math.min(paper.left, HOMEWORK_LIMITS.challengeSeconds * 1000);
    const verdict = await replayRoute(lesson, block, route, deadline, this.platform);
    paper.left -= Math.min(paper.left, Math.max(0, this.platform.now() - freeUntil));
    if (verdict !== 'met') paper.notes.push(MARKING[verdict](lesson.head.title, page + 1));
    return { outcome: verdict === 'met' ? 'solved' : 'unproven', hinted };
  }
}
