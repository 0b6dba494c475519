import type { RunLine } from '../api';
import { isInstruction } from '../console/action';
import { Pacer, type Platform } from '../common/pacer';
import { approach } from './replay';
import type { Runner } from './runner';
import type { Instant } from './moment';

/**
 * A replay that can be left standing anywhere, even inside a line, and taken further later. It is an async function
 * that waits, so it needs no snapshot. It never goes back.
 */
export class SideWorld {
  readonly runner: Runner;
  /** The last line that has begun. */
  private line = -1;
  private goal: Instant = { line: -1, at: 0 };
  private readonly pacer: Pacer;
  private resume: () => void = () => void this.replay().catch((fault: unknown) => this.fail(fault));
  private report: (arrived: boolean) => void = () => {};
  private fail: (fault: unknown) => void = () => {};

  /** `lines` may grow. */
  constructor(
    private readonly lines: readonly RunLine[],
    newRunner: (pacer: Pacer) => Runner,
    platform: Platform,
  ) {
    this.pacer = new Pacer({ now: () => platform.now(), pause: () => this.stand(false) });
    this.runner = newRunner(this.pacer);
  }

  /** How much has happened in it, as a measure of the replay that it saves. */
  get events(): number {
    return this.runner.world.clock.eventsRun;
  }

  canReach({ line, at }: Instant): boolean {
    return this.line <= line && this.runner.now <= at;
  }

  /** Goes towards `goal` for some real milliseconds. True once it is there, or once its runner has been halted. */
  advance(goal: Instant, ms: number): Promise<boolean> {
    if (goal !== this.goal) {
      this.goal = goal;
      if (this.line === goal.line) this.setBarrier();
    }
    this.pacer.beginSlice(ms);
    return new Promise((resolve, reject) => {
      [this.report, this.fail] = [resolve, reject];
      this.resume();
    });
  }

  private stand(arrived: boolean): Promise<void> {
    this.runner.takeBackground();
    return new Promise((resolve) => {
      this.resume = resolve;
      this.report(arrived);
    });
  }

  /** A line may last beyond the goal. Half a microsecond after it, the clock is put back and held. */
  private setBarrier(): void {
    const { goal } = this;
    const { clock } = this.runner.world;
    const at = Math.max(goal.at, clock.now);
    clock.at(at + 0.5, () => {
      clock.now = at;
      if (this.goal === goal) clock.holdFor(this.standAt(goal));
    });
  }

  private async standAt(goal: Instant): Promise<void> {
    while (this.goal === goal) await this.stand(true);
  }

  private async replay(): Promise<void> {
    const { runner, pacer } = this;
    while (!runner.interrupted) {
      const { goal } = this;
      const next = this.lines[this.line + 1];
      const due = this.line < goal.line ? next : undefined;
      await runner.driver.idle(due?.at ?? Math.min(goal.at, next?.at ?? Infinity));
      if (pacer.due) await this.stand(false);
      if (goal !== this.goal || runner.interrupted) continue;
      if (due) await this.play(due);
      else await this.standAt(goal);
    }
    this.report(true);
  }

  private async play(line: RunLine): Promise<void> {
    if (++this.line === this.goal.line) this.setBarrier();
    const action = await approach(this.runner, line);
    if (isInstruction(action)) await this.runner.perform(line.client, line.text, action, false);
    this.runner.takeBackground();
  }
}
