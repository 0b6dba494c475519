import type { Numbering } from '../engine/inspect/clients-frame';
import { Recorder, type Recording } from '../engine/inspect/recorder';
import { ScriptListing } from '../engine/machine/script-steps';
import type { StepKind, StepVars } from '../engine/machine/steps';
import type { Tracer, Work } from '../engine/machine/tracer';
import type { Server } from '../engine/server/server';
import type { TraceId } from './api';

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
  /** Whether to draw the frames of the cron's next turns, and of the next command from this connection. */
  drawsCron = false;
  drawsCommand: (connection: number | undefined) => boolean = () => false;
  /** One piece of work to draw in any case. */
  wanted: TraceId | null = null;
  /** Of the script that ran last. */
  listing: ScriptListing | null = null;

  private scriptStart: number | null = null;
  private count = 0;
  private client: number | undefined;
  private readonly frames: Recorder;
  private readonly landmarks: Recorder;
  private active: Recorder;

  constructor(
    private readonly server: Server,
    numberOf: Numbering,
    onSeen: (seen: Seen) => void,
  ) {
    const onEnd = ({ cause, landmarks, trace }: Recording): void =>
      onSeen({ id: this.nextId(), cause, client: this.client, landmarks, trace });
    this.frames = new Recorder(server, 'frames', onEnd, numberOf);
    this.active = this.landmarks = new Recorder(server, 'landmarks', onEnd);
    server.machine.trace = this;
  }

  /** For how long the script in hand has run, if there is one. */
  get scriptMicros(): number | null {
    return this.scriptStart === null ? null : this.server.machine.clock.now - this.scriptStart;
  }

  nextId(): TraceId {
    return String(++this.count);
  }

  hasSeen(id: TraceId): boolean {
    return /^[1-9]\d*$/.test(id) && Number(id) <= this.count;
  }

  begin(work: Work): void {
    this.client = work.cause === 'command' ? work.client : undefined;
    const asked = work.cause === 'command' ? this.drawsCommand(work.client) : this.drawsCron;
    const wanted = this.wanted !== null && Number(this.wanted) === this.count + 1;
    this.active = asked || wanted ? this.frames : this.landmarks;
    this.active.begin(work);
  }

  enter(work: Work): void {
    this.active.enter(work);
  }

  step<K extends StepKind>(source: object, kind: K, vars: StepVars[K], node?: object): void {
    if (source instanceof ScriptListing) {
      this.listing = source;
      if (kind === 'script.start') this.scriptStart = this.server.machine.cpu.now;
      else if (kind === 'script.return' || kind === 'script.error') this.scriptStart = null;
    }
    this.active.step(source, kind, vars, node);
  }

  end(): void {
    this.scriptStart = null;
    this.active.end();
  }
}
