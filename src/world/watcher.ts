import type { Numbering } from '../engine/inspect/clients-frame';
import type { DiskEvent } from '../engine/inspect/disk-recorder';
import { Recorder, type Recording } from '../engine/inspect/recorder';
import type { DiskSteps } from '../engine/machine/disk-steps';
import { ScriptListing } from '../engine/machine/script-steps';
import type { StepKind, StepVars } from '../engine/machine/steps';
import type { Tracer, Work } from '../engine/machine/tracer';
import type { TraceId } from './api';
import { DiskWatcher } from './disk-watcher';
import type { World } from './world';

/** A finished command or turn of the cron. */
export interface Seen extends Recording {
  id: TraceId;
  /** The ID of the connection that sent the command. */
  client: number | undefined;
}

/**
 * Numbers each piece of a server's work, and picks a recorder for it. Landmarks are cheap and always noted;
 * frames are drawn only on request. The numbers are the same on every replay, so they serve as trace IDs.
 */
export class Watcher implements Tracer {
  readonly onDisk: DiskWatcher;
  /** Whether to draw the frames of work that nobody typed, and of the next command from this connection. */
  drawsBackground: (cause: Work['cause'] | 'child') => boolean = () => false;
  drawsCommand: (connection: number | undefined) => boolean = () => false;
  /** Whether every command from this connection is to be reported. */
  follows: (connection: number | undefined) => boolean = () => false;
  /** One piece of work to draw in any case. */
  wanted: TraceId | null = null;
  /** Of the script that ran last. */
  listing: ScriptListing | null = null;

  private scriptStart: number | null = null;
  private count = 0;
  private work: Work | null = null;
  private client: number | undefined;
  private recorders: Record<'frames' | 'landmarks', Recorder>;
  private active: Recorder;

  constructor(
    private readonly world: World,
    private readonly numberOf: Numbering,
    private readonly onSeen: (seen: Seen) => void,
  ) {
    this.onDisk = new DiskWatcher(world.host, {
      draws: (id) => id === this.wanted || this.drawsBackground('child'),
      mark: (landmark) => this.active.mark(landmark),
      onSeen: (id, landmark, trace) =>
        onSeen({ id, cause: 'cron', client: undefined, landmarks: [landmark], trace }),
    });
    this.recorders = this.watch();
    this.active = this.recorders.landmarks;
    world.onStart.push(() => (this.recorders = this.watch()));
  }

  /** For how long the script in hand has run, if there is one. */
  get scriptMicros(): number | null {
    return this.scriptStart === null ? null : this.world.clock.now - this.scriptStart;
  }

  nextId(): TraceId {
    return String(++this.count);
  }

  hasSeen(id: TraceId): boolean {
    return (/^[1-9]\d*$/.test(id) && Number(id) <= this.count) || this.onDisk.hasSeen(id);
  }

  begin(work: Work): void {
    this.work = work;
    this.client = work.cause === 'command' ? work.client : undefined;
    const asked = work.cause === 'command' && this.drawsCommand(work.client);
    const wanted = this.wanted !== null && Number(this.wanted) === this.count + 1;
    this.active =
      this.recorders[asked || wanted || this.drawsBackground(work.cause) ? 'frames' : 'landmarks'];
    if (asked || wanted) this.onDisk.beginLine(String(this.count + 1), true, work.db);
    this.active.begin(work);
  }

  enter(work: Work): void {
    this.active.enter(work);
  }

  step<K extends StepKind>(source: object, kind: K, vars: StepVars[K], node?: object): void {
    if (source instanceof ScriptListing) {
      this.listing = source;
      if (kind === 'script.start') this.scriptStart = this.world.server.machine.cpu.now;
      else if (kind === 'script.return' || kind === 'script.error') this.scriptStart = null;
    }
    this.active.step(source, kind, vars, node);
  }

  disk<K extends keyof DiskSteps>(kind: K, vars: DiskSteps[K]): void {
    this.onDisk.hear({ kind, vars } as DiskEvent);
  }

  /** Reports the work in hand as far as it has come, for a script that may never end. The rest is a new piece. */
  split(): void {
    if (!this.work) return;
    this.active.end();
    this.drawsCommand = () => false;
    this.begin(this.work);
  }

  end(): void {
    this.work = null;
    this.scriptStart = null;
    this.active.end();
  }

  private watch(): Watcher['recorders'] {
    const { server } = this.world;
    const onEnd = ({ cause, landmarks, trace }: Recording): void => {
      // Most of a busy server's work is of no interest, and is only counted.
      if (!trace && landmarks.length === 0 && !this.follows(this.client)) this.count++;
      else this.onSeen({ id: this.nextId(), cause, client: this.client, landmarks, trace });
    };
    server.machine.trace = this;
    return {
      frames: new Recorder(server, 'frames', onEnd, this.numberOf),
      landmarks: new Recorder(server, 'landmarks', onEnd),
    };
  }
}
