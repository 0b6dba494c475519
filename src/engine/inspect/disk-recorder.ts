/** Frames what happens between memory and the disk. Such steps outlast a command, so they are recorded apart. */
import type { Host } from '../host';
import type { DiskSteps } from '../persistence/steps';
import type { StepEvent } from '../steps';
import { frameFiles, frameRewrite } from './files-frame';
import { frameFork } from './fork-frame';
import type { DiskFrame, Landmark, Scene, Step, Trace } from './frames';
import { frameKeyspace } from './keyspace-frame';
import { forDisplay } from './recorder';
import { frameCrash, frameWrites } from './writes-frame';

export type DiskEvent = Extract<StepEvent, { kind: keyof DiskSteps }>;

/** So that a flood of copied pages leaves room for the steps that end the story. */
const STEPS_PER_KIND = 16;

const TOPICS: Record<string, DiskFrame['topic']> = {
  save: 'fork',
  fork: 'fork',
  aof: 'writes',
  rewrite: 'rewrite',
  diff: 'rewrite',
  crash: 'crash',
  load: 'crash',
};

/** A command with one of these is best watched in the Disk view. Any write has the others. */
const LEADING = new Set<Step['kind']>(['fork.start', 'save.written', 'save.failed', 'load.choose']);

export function frameDisk(host: Host, topic: DiskFrame['topic'] = null): DiskFrame {
  const server = host.latest!;
  return {
    view: 'disk',
    topic,
    writes: frameWrites(server),
    fork: frameFork(server),
    rewrite: frameRewrite(server),
    crash: frameCrash(host),
    files: frameFiles(host.disk),
  };
}

export class DiskRecorder {
  private readonly steps: Step[] = [];
  private readonly counts = new Map<string, number>();
  private readonly before: Scene;

  constructor(
    private readonly host: Host,
    private readonly db = 0,
  ) {
    this.before = this.scene();
  }

  add(event: DiskEvent): void {
    const count = this.counts.get(event.kind) ?? 0;
    if (count === STEPS_PER_KIND) return;
    this.counts.set(event.kind, count + 1);
    const frame = frameDisk(this.host, TOPICS[event.kind.split('.')[0]!]);
    this.steps.push({ ...forDisplay(event, (id) => id), target: 'disk', frame });
  }

  /** The steps so far, as a trace of their own. */
  trace(cause: Trace['cause'], lead: Trace['lead'], landmarks: Landmark[]): Trace {
    return { cause, lead, before: this.before, steps: [...this.steps], after: this.scene(), landmarks };
  }

  /** Puts the steps after those of the command that caused them. */
  appendTo(trace: Trace): void {
    if (this.steps.length === 0) return;
    trace.steps.push(...this.steps);
    trace.before.disk = this.before.disk;
    trace.after.disk = frameDisk(this.host);
    if (this.steps.some(({ kind }) => LEADING.has(kind))) trace.lead = 'disk';
  }

  private scene(): Scene {
    const server = this.host.latest!;
    return {
      key: null,
      keyspace: frameKeyspace(server, server.databases[this.db] ? this.db : 0, {}),
      disk: frameDisk(this.host),
    };
  }
}
