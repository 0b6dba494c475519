import type { Instant, Opened, Progress, SavedRun, Version } from '../api';
import { Pacer, type Platform } from '../common/pacer';
import type { Session } from '../session';
import { Turns } from '../common/turns';
import type {
  CommandSummary,
  Goal,
  GoalStatus,
  Language,
  LessonApi,
  LessonHead,
  OpenedLesson,
  Prediction,
  Unit,
  Verdict,
} from './api';

/** The only lesson code in the worker's first download. Each call fetches what it needs. */
export class Lessons implements LessonApi {
  private readonly pacer: Pacer;
  private readonly turns: Turns;

  constructor(
    private readonly session: Session,
    platform: Platform,
  ) {
    this.pacer = new Pacer(platform);
    this.turns = new Turns(this.pacer);
  }

  listen(listener: (progress: Progress) => void): void {
    this.pacer.listener = listener;
  }

  stop(): void {
    this.turns.stop();
  }

  async catalogue(): Promise<Unit[]> {
    return (await import('./catalogue')).catalogue();
  }

  async commands(): Promise<CommandSummary[]> {
    return (await import('./catalogue')).commands();
  }

  async head(text: string): Promise<LessonHead | null> {
    return (await import('./catalogue')).headOfText(text);
  }

  async source(id: string, language: Language): Promise<string | null> {
    return (await import('../../lessons/files')).lessonText(id, language);
  }

  open(text: string, version?: Version, seed?: number): Promise<OpenedLesson> {
    return this.turns.task(async () => (await import('./seeds')).openOnSeed(text, this.pacer, seed, version));
  }

  enter(run: SavedRun, { line, at }: Instant): Promise<Opened> {
    return this.session.open({ header: run.header, lines: run.lines.slice(0, line + 1), now: at });
  }

  isAt(run: SavedRun, moment: Instant): Promise<boolean> {
    return this.session.look(async ({ run: present }) => {
      const same = present.lines.every(({ at, client, text }, index) => {
        const line = run.lines[index];
        return line?.at === at && line.client === client && line.text === text;
      });
      const start = ({ header: { seed, startDate, topology, profile } }: SavedRun): string =>
        [seed, startDate, topology, profile.release].join();
      const sameStart = start(present) === start(run);
      return sameStart && same && present.lines.length === moment.line + 1 && present.now === moment.at;
    });
  }

  async judge(prediction: Prediction, guess: string): Promise<Verdict> {
    return (await import('./blocks/predict')).judge(prediction, guess);
  }

  progress(goals: Goal[]): Promise<GoalStatus[] | null> {
    return this.turns.task(async () => {
      const { progress } = await import('./blocks/challenge');
      return this.session.look((timeline) => progress(goals, timeline, this.pacer));
    });
  }

  draft(run: SavedRun, language: Language): ReturnType<LessonApi['draft']> {
    return this.turns.task(async () => (await import('./draft')).draftLesson(run, language, this.pacer));
  }
}
