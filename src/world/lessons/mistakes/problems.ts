import type { Localized } from '../../api';
import type { Problem } from '../api';

/** Something wrong with a lesson's text. Without a line, it takes that of whatever was being read. */
export class Mistake extends Error {
  constructor(
    readonly text: Localized,
    readonly line?: number,
  ) {
    super(text.en);
  }
}

/** A mistake past which nothing more is read. */
export class Refusal extends Mistake {}

/** Unwinds the work when the user has asked for it to stop. */
export class Stopped extends Error {}

/** Gathers mistakes, so that an author sees several at once. */
export class Problems {
  private readonly found = new Map<string, Problem>();

  get all(): Problem[] {
    return [...this.found.values()].sort((a, b) => a.line - b.line);
  }

  get count(): number {
    return this.found.size;
  }

  add(line: number, message: Localized): void {
    this.found.set(`${line} ${message.en}`, { line, message });
  }

  /** Null if `work` met a mistake. */
  async attempt<T>(line: number, work: () => T | Promise<T>): Promise<T | null> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Mistake) || error instanceof Refusal) throw error;
      this.add(error.line ?? line, error.text);
      return null;
    }
  }
}
