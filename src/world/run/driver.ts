/** Moves a world's clock, in slices of real time, for as long as there is something to wait for. */
import type { Progress } from '../api';
import type { LoopWindow } from '../observe/loop-window';
import type { Job } from '../clients/job';
import { LIMITS } from '../common/limits';
import type { Node } from '../machines/node';
import type { Pacer } from '../common/pacer';
import type { Traffic } from '../clients/traffic';
import type { World } from '../machines/world';

/** A reply that is this much overdue from an idle server is not coming, as after `CLIENT REPLY OFF`. */
const OVERDUE = 1000;
/** A command that is about to answer is let finish, since undoing it would cost a whole replay. */
const LASTING = 1_000_000;
const LASTING_SCRIPT = 100_000;
/** Under traffic the loop never rests, so a server that keeps up counts as idle this long after a request. */
const BEHIND_TRAFFIC = 1_000_000;

/** Most events between machines, or of `:traffic`, take less time than a look at the wall clock. */
const EVENTS_PER_LOOK = 16;

export class Driver {
  constructor(
    private readonly world: World,
    private readonly traffic: Traffic,
    private readonly loopWindow: LoopWindow,
    private readonly pacer: Pacer,
    private readonly interrupted: () => boolean,
  ) {}

  /** A script's every virtual second takes a real one, on each replay too. So none is left to run unasked. */
  readonly scriptIsBusy = (): boolean =>
    this.someScript(({ server }, micros) => {
      const threshold = server.config.values['busy-reply-threshold'];
      return (threshold > 0 && micros >= threshold * 1000) || micros >= LIMITS.script;
    });

  readonly scriptIsSpent = (): boolean => this.someScript((_, micros) => micros >= LIMITS.script);

  /** Lets time pass until `time`, until that is `enough`, or until interrupted. */
  async idle(time: number, enough?: () => boolean): Promise<void> {
    const { clock } = this.world;
    const start = clock.now;
    for (let events = 1; !this.interrupted() && !enough?.(); events++) {
      if (clock.hold) await clock.hold;
      if (!clock.runNext(time)) return this.runUntil(time);
      const light = this.world.networked || this.traffic.loads.size > 0;
      if ((!light || events % EVENTS_PER_LOOK === 0) && this.pacer.due) {
        await this.pacer.pause({ task: 'wait', fraction: (clock.now - start) / (time - start || 1) });
      }
    }
    return this.runUntil(clock.now);
  }

  /** Until the job is done or has to wait for something else. False if it was abandoned half way. */
  async follow(job: Job): Promise<boolean> {
    const { clock } = this.world;
    const { talk } = job;
    const times = talk.kind === 'command' ? talk.times : null;
    let { rounds } = job;
    while (!job.done && !this.isParked(job)) {
      if (clock.hold) await clock.hold;
      if (!clock.runNext(job.startedAt + LIMITS.wait)) return false;
      if (job.done) break;
      const node = this.traffic.nodeOf(job);
      const { server } = node;
      const lasting =
        times === null ||
        server.progress !== null ||
        clock.now - job.sentAt > LASTING ||
        (this.traffic.scriptMicros(node) ?? 0) > LASTING_SCRIPT;
      const between = job.rounds !== rounds;
      ({ rounds } = job);
      if (!(lasting || between) || !this.pacer.due) continue;
      await this.pacer.pause({ task: 'command', fraction: between ? rounds / times! : server.progress });
      if (lasting && this.pacer.stopped) return false;
    }
    await this.runUntil(clock.now);
    return true;
  }

  /** Until the job is done, if time alone can bring that about. */
  async outwait(job: Job): Promise<void> {
    const ignored = (node: Node): boolean =>
      (node.paused || !node.server.loop.midPass) &&
      (node !== this.loopWindow.node || node.server.loop.log !== null) &&
      this.isUnanswered(job);
    const hopeless = (): boolean =>
      this.scriptIsBusy() ||
      this.traffic.waitsForever(job) ||
      (this.traffic.waiting(job) === 'reply' && ignored(this.traffic.nodeOf(job)));
    const limit = Math.min(this.world.clock.now + LIMITS.wait, LIMITS.clock - LIMITS.wait);
    await this.idle(limit, () => job.done || hopeless());
  }

  /** Until a server that is loading its files is ready, or has exited. False if that was stopped. */
  awaitStart(node: Node): Promise<boolean> {
    return this.runWhile(
      () => node.starting,
      () => ({ task: 'file', fraction: node.server.progress }),
    );
  }

  /** No breakpoint cuts this short, since a replay would not know where. False if it was stopped. */
  async runWhile(going: () => boolean, progress: () => Progress): Promise<boolean> {
    const { pacer } = this;
    const { clock } = this.world;
    while (going()) {
      if (clock.hold) await clock.hold;
      if (!clock.runNext(LIMITS.clock) || pacer.stopped) return false;
      if (pacer.due) await pacer.pause(progress());
    }
    return true;
  }

  /** Lets what the server has just written reach the clients that wait for it. */
  async deliver(): Promise<void> {
    if (this.traffic.jobs.size > 0) await this.runUntil(this.loopWindow.busyUntil + this.traffic.link.delay);
  }

  /** A short stretch, which nothing interrupts. */
  async runUntil(time: number): Promise<void> {
    const { clock } = this.world;
    for (clock.runUntil(time); clock.hold; clock.runUntil(time)) await clock.hold;
  }

  private isParked(job: Job): boolean {
    const waiting = this.traffic.waiting(job);
    if (waiting === 'reply')
      return this.isUnanswered(job) || (this.scriptIsSpent() && this.isOverdue(job.sentAt));
    return waiting !== 'script' || this.scriptIsBusy();
  }

  private someScript(test: (node: Node, micros: number) => boolean): boolean {
    for (const node of this.world.nodes.values()) {
      const micros = this.traffic.scriptMicros(node);
      if (micros !== null && !node.paused && test(node, micros)) return true;
    }
    return false;
  }

  private isUnanswered(job: Job): boolean {
    const { sentAt } = job;
    const { clock, networked } = this.world;
    const node = this.traffic.nodeOf(job);
    const { server } = node;
    if (node.paused) return true;
    if (server.loop.suspended) return false;
    const keepsUp = (networked || this.traffic.loaded) && server.machine.cpu.now <= clock.now;
    const busyUntil = node === this.loopWindow.node ? this.loopWindow.busyUntil : clock.now;
    return this.isOverdue(
      Math.max(sentAt, keepsUp ? Math.min(busyUntil, sentAt + BEHIND_TRAFFIC) : busyUntil),
    );
  }

  private isOverdue(since: number): boolean {
    return this.world.clock.now > since + 2 * (this.traffic.link.delay + OVERDUE);
  }
}
