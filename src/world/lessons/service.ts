import type { Opened, Progress, SavedRun, Version } from '../api';
import { Pacer, type Platform } from '../pacer';
import type { Session } from '../session';
import type {
  CommandSummary,
  Goal,
  GoalStatus,
  Language,
  LessonApi,
  LessonHead,
  Moment,
  OpenedLesson,
  Prediction,
  Unit,
  Verdict,
} from './api';

/** The only lesson code in the worker's first download. Each call fetches what it needs. */
export class Lessons implements LessonApi {
  private readonly pacer: Pacer;
  private queue: Promise<unknown> = Promise.resolve();
  private tasks = 0;

  constructor(
    private readonly session: Session,
    platform: Platform,
  ) {
    this.pacer = new Pacer(platform);
  }

  listen(listener: (progress: Progress) => void): void {
    this.pacer.listener = listener;
  }

  stop(): void {
    if (this.tasks > 0) this.pacer.stop();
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

  open(text: string, version?: Version): Promise<OpenedLesson> {
    return this.task(async () => (await import('./open')).openLesson(text, this.pacer, undefined, version));
  }

  enter(run: SavedRun, { lines, now }: Moment): Promise<Opened> {
    return this.session.open({ header: run.header, lines: run.lines.slice(0, lines), now });
  }

  isAt(run: SavedRun, { lines, now }: Moment): Promise<boolean> {
    return this.session.look(async ({ run: present }) => {
      const same = present.lines.every(({ at, client, text }, index) => {
        const line = run.lines[index];
        return line?.at === at && line.client === client && line.text === text;
      });
      const start = ({ header: { seed, startDate, topology, profile } }: SavedRun): string =>
        [seed, startDate, topology, profile.release].join();
      const sameStart = start(present) === start(run);
      return sameStart && same && present.lines.length === lines && present.now === now;
    });
  }

  async judge(prediction: Prediction, guess: string): Promise<Verdict> {
    return (await import('./blocks/predict')).judge(prediction, guess);
  }

  progress(goals: Goal[]): Promise<GoalStatus[] | null> {
    return this.task(async () => {
      const { progress } = await import('./blocks/challenge');
      return this.session.look((timeline) => progress(goals, timeline, this.pacer));
    });
  }

  draft(run: SavedRun, language: Language): ReturnType<LessonApi['draft']> {
    return this.task(async () => (await import('./draft')).draftLesson(run, language, this.pacer));
  }

  private task<T>(work: () => Promise<T>): Promise<T> {
    this.tasks++;
    const result = this.queue.then(() => this.pacer.task(work).finally(() => this.tasks--));
    this.queue = result.catch(() => {});
    return result;
  }
}
