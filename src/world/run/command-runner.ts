import { addLandmark } from '../../engine/inspect/recorder';
import { foldCase } from '../../engine/data/bytes';
import { label } from '../../engine/data/display';
import { frameClients } from '../../engine/inspect/clients-frame';
import { frameKeyspace } from '../../engine/inspect/keyspace-frame';
import { traceLoop } from '../../engine/inspect/loop-frame';
import type { RunLine, Scene, TraceId } from '../api';
import type { Client } from '../clients/client';
import type { Talk } from '../console/action';
import { MESSAGES } from '../console/messages';
import { OPERATOR } from '../console/operator-messages';
import type { Job } from '../clients/job';
import type { Node } from '../machines/node';
import { done, hints, type Outcome } from '../console/outcome';
import type { Pacer } from '../common/pacer';
import { ReplyHash } from './reply-hash';
import type { Runner } from './runner';
import { keyLeft } from '../observe/facts';
import type { Seen } from '../observe/node-tracer';

/** Sees a line that talks to a server through, and gathers its replies and its trace. */
export class CommandRunner {
  /** The job of the line in hand, and what its commands have done. */
  private work: ({ job: Job; at: number } & Pick<Outcome, 'trace' | 'landmarks'>) | null = null;

  constructor(
    private readonly runner: Runner,
    private readonly pacer: Pacer,
  ) {
    runner.tracers.follows = (node, connection) => this.isOwn(node, connection);
    runner.traffic.onRedirect = (job, node) => {
      if (job === this.work?.job) runner.loopWindow.beginLine(node);
    };
  }

  /** Whether this work was a command of the line in hand. */
  claims({ id, node, cause, client, counters, landmarks }: Seen): boolean {
    const { work } = this;
    if (!work || cause !== 'command' || !this.isOwn(node, client)) return false;
    work.trace = id;
    const { talk, rounds } = work.job;
    if (counters && talk.kind === 'command' && rounds + 1 === talk.times)
      this.runner.journeys.begin(work.at, node, counters);
    for (const reached of landmarks) addLandmark(work.landmarks, reached);
    return true;
  }

  async talk(client: Client, line: RunLine, talk: Talk, drawn: boolean): Promise<Outcome> {
    const { runner } = this;
    const { traffic, loopWindow, world } = runner;
    if (talk.kind === 'command' && foldCase(talk.args[0]!) === 'eval') runner.lastEval = talk.args;
    loopWindow.beginLine(world.nodeOr(talk.port ?? client.port));
    const job = traffic.assign(client, talk);
    const outcome = done(line, runner.now);
    if (talk.detached) job.start();
    else await this.attend(job, line, outcome, drawn);
    if (!job.done) traffic.leave(job);
    loopWindow.endLine();
    const node = traffic.nodeOf(job);
    if (job.done && talk.kind === 'command') outcome.left = keyLeft(node, talk.db ?? client.db, talk.args);
    if (!job.done) outcome.waited = traffic.waiting(job);
    if (!job.done && node.paused) outcome.output.push(...hints(OPERATOR.isPaused(node.port)));
    if (talk.port === undefined) runner.lookedAt = client.port;
    return outcome;
  }

  /** A line of many commands is watched in the Event loop view. Its trace has no other steps. */
  traceTraffic(client: Client, { at }: RunLine, before: Scene, drawn: boolean): TraceId {
    const { tracers, loopWindow, traces } = this.runner;
    const id = tracers.of(loopWindow.node).nextId();
    const wanted = id === tracers.wanted;
    if (drawn || wanted) {
      const loop = traceLoop(loopWindow.chart(), at);
      const after = this.scene(client);
      traces.add(id, { cause: 'command', lead: 'loop', before, steps: [], after, landmarks: [], loop });
    }
    if (wanted) this.runner.halt ??= { id };
    return id;
  }

  scene({ db }: Client): Scene {
    const { loopWindow, traffic } = this.runner;
    const { server } = loopWindow.node;
    return {
      key: null,
      keyspace: frameKeyspace(server, server.databases[db] ? db : 0, {}),
      clients: frameClients(server, traffic.numbering(loopWindow.node)),
    };
  }

  /** Runs a job for as long as its line lasts, and fills in the outcome. */
  private async attend(job: Job, line: RunLine, outcome: Outcome, drawn: boolean): Promise<void> {
    const { runner } = this;
    const { traffic, driver, tracers } = runner;
    const { client, talk } = job;
    const command = talk.kind === 'command' ? talk : null;
    const before = command ? null : this.scene(client);
    const name = command
      ? label(command.args[0]!).toUpperCase()
      : `:${talk.kind === 'survey' ? talk.of : talk.kind}`;
    const hash = new ReplyHash(talk);
    const work: CommandRunner['work'] = { job, at: line.at, trace: null, landmarks: [] };
    const keepWork = (): void =>
      void Object.assign(outcome, { trace: work.trace, landmarks: [...work.landmarks] });
    this.work = work;
    tracers.drawsCommand = (node, id) => drawn && job.rounds + 1 === command?.times && this.isOwn(node, id);
    job.cut = () => runner.interrupted;
    job.onAnswer = (answer) => {
      if (answer) {
        hash.add(answer.raw);
        const result = answer.reply.type === 'error' ? 'error' : 'done';
        traffic.meter(traffic.nodeOf(job)).add(runner.now - job.sentAt, result, name);
      }
      runner.latest = answer && { reply: answer.reply, trace: work.trace };
      keepWork();
    };

    job.start();
    outcome.abandoned = !(await driver.follow(job));
    job.cut = () => false;
    const tracer = tracers.of(traffic.nodeOf(job));
    if (!outcome.abandoned) {
      await driver.deliver();
      if (!job.done && traffic.waiting(job) === 'script') tracer.split();
      keepWork();
    }
    const answered =
      job.done || traffic.waiting(job) !== 'blocked' || traffic.waitsForever(job)
        ? null
        : runner.journeys.expectAnswer(line.at);
    job.onAnswer = (answer) => answered?.(!answer || answer.reply.type === 'nil');
    this.work = null;
    const reel = tracer.onDisk.endLine(outcome.trace);

    outcome.end = outcome.abandoned ? job.heardAt : runner.now;
    outcome.output = job.printout!.take(job.done || outcome.abandoned ? job.heardAt - line.at : 0);
    if (hash.value !== undefined) line.reply = hash.value;
    if (command && job.rounds < command.times && (job.done || job.listening || outcome.abandoned))
      line.text = command.withTimes(job.rounds);
    if (outcome.abandoned) {
      outcome.output.push({ kind: 'refused', text: this.pacer.stopped ? MESSAGES.undone : MESSAGES.noReply });
      if (job.rounds === 0) Object.assign(outcome, { line: null, end: line.at, trace: null, landmarks: [] });
    } else if (before) outcome.trace = this.traceTraffic(client, line, before, drawn);
    else {
      const trace = runner.recorded(outcome.trace)?.trace;
      if (!trace) return;
      trace.loop = traceLoop(runner.loopWindow.chart(), line.at);
      reel?.recorder?.appendTo(trace);
      runner.traces.add(outcome.trace!, trace);
    }
  }

  private isOwn({ port }: Node, connection: number | undefined): boolean {
    const client = this.work?.job.client;
    return connection !== undefined && client?.port === port && connection === client.connection?.id;
  }
}
