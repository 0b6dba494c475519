import { addLandmark } from '../engine/inspect/recorder';
import { foldCase } from '../engine/data/bytes';
import { label } from '../engine/data/display';
import { frameClients } from '../engine/inspect/clients-frame';
import { frameKeyspace } from '../engine/inspect/keyspace-frame';
import { traceLoop } from '../engine/inspect/loop-frame';
import type { Reply } from '../engine/protocol/reply';
import type { Entry, Landmark, Localized, Output, RunLine, Scene, Trace, TraceId } from './api';
import { Background } from './background';
import type { Client } from './client';
import { type Deed, isTalk, type Operation, type Talk } from './console/action';
import { formatDuration } from './console/duration';
import { MESSAGES } from './console/messages';
import type { ReplyLimit } from './console/printout';
import type { Request } from './connection';
import { Driver } from './driver';
import { Episode } from './episode';
import type { Shelf } from './files/shelf';
import type { Job } from './job';
import { hints, Operator } from './operator';
import type { Pacer } from './pacer';
import { ReplyHash } from './reply-hash';
import { TraceRecord } from './trace-record';
import { Traffic } from './traffic';
import { type Seen, Watcher } from './watcher';
import { trafficLine } from './workload/line';
import { TRAFFIC } from './workload/messages';
import type { World } from './world';

/** What came of one line. */
export interface Outcome {
  /** What really ran, which is less than was asked if it was cut short. Null if nothing did. */
  line: RunLine | null;
  /** When that was over. */
  end: number;
  output: Output[];
  trace: TraceId | null;
  landmarks: Landmark[];
  /** A command was left half done. This world is of no more use, and must be built again up to `end`. */
  abandoned: boolean;
}

export function refusal(why: Localized, end: number): Outcome {
  return {
    line: null,
    end,
    output: [{ kind: 'refused', text: why }],
    trace: null,
    landmarks: [],
    abandoned: false,
  };
}

/**
 * Carries out lines in one world, the same way when they are typed and when they are replayed.
 *
 * The clock only ever rests after the last event of an instant. A time therefore names a state exactly, and
 * a line's `at` is all that a replay needs to put it back in its place.
 */
export class Runner {
  readonly traces = new TraceRecord();
  readonly traffic: Traffic;
  readonly episode: Episode;
  readonly driver: Driver;
  readonly watcher: Watcher;
  readonly background: Background;
  breakpoints: readonly Landmark['kind'][] = [];
  /** The work that reached a breakpoint, or that the watcher wanted. It halts all but the command in hand. */
  halt: { id: TraceId; landmark: Landmark | null } | null = null;
  /** What came of the last command, for a lesson's queries. */
  latest: { reply: Reply; trace: TraceId | null } | null = null;
  /** The last `EVAL` of a console, for the editor. */
  lastEval: Request | null = null;

  private readonly operator: Operator;
  /** The job of the line in hand, and what its commands have done. */
  private work: ({ job: Job } & Pick<Outcome, 'trace' | 'landmarks'>) | null = null;

  constructor(
    readonly world: World,
    private readonly pacer: Pacer,
    replyLimit: ReplyLimit,
    shelf: Shelf,
  ) {
    this.traffic = new Traffic(world, replyLimit, () => this.watcher.scriptMicros);
    this.episode = new Episode(world, this.traffic);
    this.driver = new Driver(world, this.traffic, this.episode, pacer, () => this.interrupted);
    this.watcher = new Watcher(world, this.traffic.numberOf, (seen) => this.note(seen));
    this.operator = new Operator(world, this.traffic, this.episode, this.driver, shelf);
    this.background = new Background(world, this.traffic);
    this.watcher.drawsBackground = (cause) => this.background.draws(cause, this.breakpoints);
    this.watcher.follows = (connection) => this.isOwn(connection);
    world.clock.runUntil(0);
  }

  get now(): number {
    return this.world.clock.now;
  }

  get interrupted(): boolean {
    return this.halt !== null || this.pacer.stopped;
  }

  client(id: number): Client {
    return this.traffic.client(id);
  }

  /** Since the last call: the landmarks of the cron and the crowd, and replies that came after their line. */
  takeBackground(): Entry[] {
    return [...this.background.take(), ...this.traffic.takeLateReplies()].sort((a, b) => a.at - b.at);
  }

  recorded(id: TraceId | null): { id: TraceId; trace: Trace } | null {
    const trace = id === null ? null : this.traces.get(id);
    return id !== null && trace ? { id, trace } : null;
  }

  /** `drawn`: whether to record the frames of the line's last command. */
  async perform(id: number, text: string, deed: Deed, drawn: boolean): Promise<Outcome> {
    const line: RunLine = { at: this.now, client: id, text };
    const client = this.client(id);
    const pending = this.traffic.jobs.get(id);
    if (pending && isTalk(deed) && !pending.givesWayTo(deed))
      return refusal(MESSAGES.stillWaiting(id), this.now);
    this.traffic.clients.set(id, client);
    if (isTalk(deed)) return this.talk(client, line, deed, drawn);

    const { traffic, driver, episode } = this;
    const { loop } = this.world.server;
    const output: Output[] = [];
    let trace: TraceId | null = null;
    switch (deed.kind) {
      case 'quit':
        traffic.hangUp(client);
        if (deed.noticed || pending) await driver.runUntil(this.now + traffic.link.delay);
        output.push({ kind: 'hint', text: MESSAGES.quit });
        break;
      case 'wait': {
        const before = traffic.flowing && this.scene(client);
        const endReel = this.watchDisk(client, drawn);
        const noted = this.background.noted;
        await driver.idle(line.at + deed.micros, driver.scriptIsSpent);
        // Background work that has traces of its own says more than the disk's routine.
        trace = endReel(null, !before && traffic.loads.size === 0 && this.background.noted === noted);
        if (this.now - line.at < deed.micros) line.text = `:wait ${formatDuration(this.now - line.at)}`;
        if (driver.scriptIsSpent()) output.push({ kind: 'hint', text: MESSAGES.scriptSpent });
        if (before) trace = this.traceTraffic(client, line, before, drawn);
        break;
      }
      case 'crowd': {
        if (!deed.talk) {
          traffic.resizeCrowd(deed.size);
          await driver.runUntil(this.now + traffic.link.delay);
          break;
        }
        episode.beginLine();
        const employed = traffic.employCrowd(deed.size, deed.talk);
        episode.endLine();
        if (!employed) return refusal(MESSAGES.crowdTooLarge, this.now);
        break;
      }
      case 'crash':
      case 'powercut':
      case 'restart':
      case 'disk':
      case 'load':
        return this.operate(line, deed, drawn);
      case 'traffic':
        if (!traffic.startLoad(deed.workload)) return refusal(TRAFFIC.tooMany, this.now);
        output.push({ kind: 'hint', text: TRAFFIC.started(trafficLine(deed.workload)) });
        await driver.runUntil(this.now + traffic.link.delay);
        break;
      case 'quiet':
        if (!traffic.endLoads(deed.prefix) && deed.prefix !== null) return refusal(TRAFFIC.none, this.now);
        await driver.runUntil(this.now + traffic.link.delay);
        break;
      case 'delay':
        traffic.link.delay = deed.micros;
        break;
      case 'poller':
        loop.poller = deed.poller;
        break;
      case 'threads':
        loop.setIoThreads(deed.count, deed.reads);
    }
    return { line, end: this.now, output, trace, landmarks: [], abandoned: false };
  }

  private async operate(line: RunLine, operation: Operation, drawn: boolean): Promise<Outcome> {
    const endReel = this.watchDisk(this.client(line.client), drawn);
    const result = await this.operator.perform(operation);
    const trace = endReel('disk', result !== 'stopped');
    if (result === 'stopped') return { ...refusal(MESSAGES.undone, line.at), abandoned: true };
    if ('refused' in result) {
      this.watcher.onDisk.takeBackId();
      return refusal(result.refused, this.now);
    }
    return { line, end: this.now, output: hints(result.notes), trace, landmarks: [], abandoned: false };
  }

  /** For a line that sends no command. What it returns makes a trace of the disk's steps since, if there were any. */
  private watchDisk({ db }: Client, drawn: boolean): (lead: Trace['lead'], keep: boolean) => TraceId | null {
    const { onDisk, wanted } = this.watcher;
    const id = onDisk.nextId();
    onDisk.beginLine(id, drawn || id === wanted, db);
    return (lead, keep) => {
      const reel = onDisk.endLine(id);
      if (!reel || !keep) return null;
      if (reel.recorder) this.traces.add(id, reel.recorder.trace('command', lead, []));
      if (id === wanted) this.halt ??= { id, landmark: null };
      return id;
    };
  }

  private async talk(client: Client, line: RunLine, talk: Talk, drawn: boolean): Promise<Outcome> {
    if (talk.kind === 'command' && foldCase(talk.args[0]!) === 'eval') this.lastEval = talk.args;
    this.episode.beginLine();
    const job = this.traffic.assign(client, talk);
    const outcome: Outcome = {
      line,
      end: this.now,
      output: [],
      trace: null,
      landmarks: [],
      abandoned: false,
    };
    if (talk.detached) job.start();
    else await this.attend(job, line, outcome, drawn);
    if (!job.done) this.traffic.leave(job);
    this.episode.endLine();
    return outcome;
  }

  /** Runs a job for as long as its line lasts, and fills in the outcome. */
  private async attend(job: Job, line: RunLine, outcome: Outcome, drawn: boolean): Promise<void> {
    const { client, talk } = job;
    const command = talk.kind === 'command' ? talk : null;
    const before = command ? null : this.scene(client);
    const name = command
      ? label(command.args[0]!).toUpperCase()
      : `:${talk.kind === 'survey' ? talk.of : talk.kind}`;
    const hash = new ReplyHash(talk);
    const work: Runner['work'] = { job, trace: null, landmarks: [] };
    const keepWork = (): void =>
      void Object.assign(outcome, { trace: work.trace, landmarks: [...work.landmarks] });
    this.work = work;
    this.watcher.drawsCommand = (id) => drawn && job.rounds + 1 === command?.times && this.isOwn(id);
    job.cut = () => this.interrupted;
    job.onAnswer = (answer) => {
      if (answer) hash.add(answer.raw);
      if (answer)
        this.traffic.meter.add(this.now - job.sentAt, answer.reply.type === 'error' ? 'error' : 'done', name);
      this.latest = answer && { reply: answer.reply, trace: work.trace };
      keepWork();
    };

    job.start();
    outcome.abandoned = !(await this.driver.follow(job));
    job.cut = () => false;
    if (!outcome.abandoned) {
      await this.driver.deliver();
      if (!job.done && this.traffic.waiting(job) === 'script') this.watcher.split();
      keepWork();
    }
    job.onAnswer = () => {};
    this.work = null;
    const reel = this.watcher.onDisk.endLine(outcome.trace);

    outcome.end = outcome.abandoned ? job.heardAt : this.now;
    outcome.output = job.printout!.take(job.done || outcome.abandoned ? job.heardAt - line.at : 0);
    if (hash.value !== undefined) line.reply = hash.value;
    if (command && job.rounds < command.times && (job.done || outcome.abandoned))
      line.text = command.withTimes(job.rounds);
    if (outcome.abandoned) {
      outcome.output.push({ kind: 'refused', text: this.pacer.stopped ? MESSAGES.undone : MESSAGES.noReply });
      if (job.rounds === 0) Object.assign(outcome, { line: null, end: line.at, trace: null, landmarks: [] });
    } else if (before) outcome.trace = this.traceTraffic(client, line, before, drawn);
    else {
      const trace = this.recorded(outcome.trace)?.trace;
      if (!trace) return;
      trace.loop = traceLoop(this.episode.chart(), line.at);
      reel?.recorder?.appendTo(trace);
      this.traces.add(outcome.trace!, trace);
    }
  }

  /** A line of many commands is watched in the Event loop view. Its trace has no other steps. */
  private traceTraffic(client: Client, { at }: RunLine, before: Scene, drawn: boolean): TraceId {
    const id = this.watcher.nextId();
    const wanted = id === this.watcher.wanted;
    if (drawn || wanted) {
      const loop = traceLoop(this.episode.chart(), at);
      const after = this.scene(client);
      this.traces.add(id, { cause: 'command', lead: 'loop', before, steps: [], after, landmarks: [], loop });
    }
    if (wanted) this.halt ??= { id, landmark: null };
    return id;
  }

  private scene({ db }: Client): Scene {
    const { server } = this.world;
    return {
      key: null,
      keyspace: frameKeyspace(server, server.databases[db] ? db : 0, {}),
      clients: frameClients(server, this.traffic.numberOf),
    };
  }

  private isOwn(connection: number | undefined): boolean {
    return connection !== undefined && connection === this.work?.job.client.connection?.id;
  }

  private note({ id, cause, client, landmarks, trace }: Seen): void {
    const wanted = id === this.watcher.wanted;
    const { work } = this;
    const landmark = landmarks.find(({ kind }) => this.breakpoints.includes(kind)) ?? null;
    if (work && cause === 'command' && this.isOwn(client)) {
      work.trace = id;
      for (const reached of landmarks) addLandmark(work.landmarks, reached);
    } else if (!this.background.note(id, landmarks, trace, landmark !== null && !this.halt) && !wanted)
      return;

    if (trace) this.traces.add(id, trace);
    if (landmark || wanted) this.halt ??= { id, landmark };
  }
}
