import type { Progress } from '../api';

/** The real time that the world is not allowed to read for itself. It paces work and never changes a result. */
export interface Platform {
  /** Milliseconds, from any origin. */
  now(): number;
  /** Resolves once waiting messages have been handled. */
  pause(): Promise<void>;
}

export const SLICE_MS = 50;
const REPORT_MS = 100;

/** Cuts long work into slices, between which it reports its progress and can be stopped. */
export class Pacer {
  listener: (progress: Progress) => void = () => {};
  /** A task of many lines sets this, to speak for them all. `fraction` is that of the line in hand. */
  overall: ((line: Progress) => Progress) | null = null;
  /** False while a line is being undone, which must not be left half way. */
  stoppable = true;

  private stopAsked = false;
  private sliceEnd = 0;
  private sliceMs = SLICE_MS;
  private nextReport = 0;

  constructor(readonly platform: Platform) {}

  get stopped(): boolean {
    return this.stopAsked && this.stoppable;
  }

  get due(): boolean {
    return this.platform.now() >= this.sliceEnd;
  }

  stop(): void {
    this.stopAsked = true;
  }

  beginSlice(ms = SLICE_MS): void {
    this.sliceEnd = this.platform.now() + ms;
    this.sliceMs = ms;
  }

  async task<T>(work: () => Promise<T>): Promise<T> {
    this.beginSlice();
    this.nextReport = this.platform.now() + REPORT_MS;
    try {
      return await work();
    } finally {
      this.stopAsked = false;
      this.stoppable = true;
      this.overall = null;
    }
  }

  async pause(progress: Progress): Promise<void> {
    if (this.platform.now() >= this.nextReport) {
      this.nextReport = this.platform.now() + REPORT_MS;
      this.listener(this.overall?.(progress) ?? progress);
    }
    await this.platform.pause();
    this.beginSlice(this.sliceMs);
  }
}
