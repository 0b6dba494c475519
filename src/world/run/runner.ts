import { encodeUtf8 } from '../../engine/data/bytes';
import type { Reply } from '../../engine/protocol/reply';
import type { Entry, Landmark, NetworkEvent, Output, RunLine, Trace, TraceId } from '../api';
import { CommandRunner } from './command-runner';
import { Background } from '../observe/background';
import type { Client } from '../clients/client';
import {
  cutShort,
  type Instruction,
  type InstructionOf,
  isTalk,
  type NetworkInstruction,
  type Operation,
} from '../console/action';
import { MESSAGES } from '../console/messages';
import { Printout, type ReplyLimit } from '../console/printout';
import type { Request } from '../clients/connection';
import { Driver } from './driver';
import { Journeys } from '../observe/journeys';
import { LoopWindow } from '../observe/loop-window';
import type { Shelf } from '../files/shelf';
import { LIMITS } from '../common/limits';
import type { Fleet } from '../network';
import type { NetworkListener } from '../network/chronicle';
import type { Node } from '../machines/node';
import { Operator } from './operator';
import { done, hints, type Outcome, refusal } from '../console/outcome';
import type { Pacer } from '../common/pacer';
import { part } from '../machines/parts';
import { loadParts, prepareFor } from './prepare';
import { Story } from './story';
import { resolveTargets } from '../machines/targets';
import { TraceRecord } from '../observe/trace-record';
import { Traffic } from '../clients/traffic';
import type { Seen } from '../observe/node-tracer';
import { Tracers } from '../observe/tracers';
import { trafficLine } from '../console/workload-line';
import { TRAFFIC } from '../console/workload-messages';
import type { World } from '../machines/world';
import { OPERATOR } from '../console/operator-messages';

const APPLICATIONS = new Set<Instruction['kind']>(['traffic', 'app', 'lab']);

/**
 * Carries out lines in one world, the same way when they are typed and when they are replayed.
 *
 * The clock only ever rests after the last event of an instant. A time therefore names a state exactly, and
 * a line's `at` is all that a replay needs to put it back in its place.
 */
export class Runner {
  readonly traces = new TraceRecord();
  readonly traffic: Traffic;
  readonly loopWindow: LoopWindow;
  readonly driver: Driver;
  readonly tracers: Tracers;
  readonly journeys: Journeys;
  readonly background: Background;
  readonly story: Story;
  /** Null for as long as there is one server and nothing else on its network. */
  fleet: Fleet | null = null;
  breakpoints: readonly Landmark['kind'][] = [];
  readonly listener: NetworkListener = {
    milestones: [],
    sought: null,
    capacity: 0,
    hear: (event) => this.noteEvent(event),
    halt: (event) => (this.halt ??= { event }),
  };
  /** The work or the event that reached a breakpoint, or that was wanted. It halts all but the command in hand. */
  halt: { id?: TraceId; landmark?: Landmark | null; event?: NetworkEvent | null } | null = null;
  /** The port of the node that the views are about. Nothing in the world depends on it. */
  lookedAt: number;
  /** What came of the last command, for a lesson's queries. */
  latest: { reply: Reply; trace: TraceId | null } | null = null;
  linesBegun = 0;
  /** While a mystery is staged, background work is not told of, since that would name its cause. */
  hushed = false;
  /** Hears of all work that reached a landmark. */
  onLandmarks: ((seen: Seen) => void) | null = null;
  /** The last `EVAL` of a console, for the editor. */
  lastEval: Request | null = null;

  private readonly operator: Operator;
  private readonly commands: CommandRunner;

  constructor(
    readonly world: World,
    readonly pacer: Pacer,
    readonly replyLimit: ReplyLimit,
    shelf: Shelf,
    /** Bytes of the network's messages to keep. */
    capacity: number,
  ) {
    this.listener.capacity = capacity;
    this.lookedAt = world.port;
    this.story = new Story(world);
    this.traffic = new Traffic(world, replyLimit);
    this.traffic.appRuns = () => this.fleet?.appRuns ?? false;
    this.loopWindow = new LoopWindow(world.first, this.traffic);
    this.driver = new Driver(world, this.traffic, this.loopWindow, pacer, () => this.interrupted);
    this.journeys = new Journeys(world, () => (this.halt ??= {}));
    this.tracers = new Tracers(world, this.traffic, this.journeys, (seen) => this.note(seen));
    this.operator = new Operator(world, this.traffic, this.loopWindow, this.driver, shelf);
    this.commands = new CommandRunner(this, pacer);
    this.background = new Background(world, this.traffic);
    this.tracers.drawsBackground = (node, work) => this.background.draws(node, work, this.breakpoints);
    if (world.topology !== 'single') this.fleet = this.newFleet();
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

  /** From now on all that passes between machines is recorded. Only a line that is not refused may ask for that. */
  async joinNetwork(): Promise<Fleet> {
    await loadParts('replicas');
    return (this.fleet ??= this.newFleet());
  }

  /** `drawn`: whether to record the frames of the line's last command. */
  async perform(id: number, text: string, instruction: Instruction, drawn: boolean): Promise<Outcome> {
    await prepareFor(instruction);
    this.linesBegun++;
    const result = await this.carryOut(id, text, instruction, drawn);
    const { line } = result;
    if (line && APPLICATIONS.has(instruction.kind)) this.story.noteApplication();
    // A line that was cut short may end at another moment when it is replayed. It gets its outcome then.
    if (line?.text === text && !result.abandoned) line.outcome = this.story.outcome;
    return result;
  }

  private async carryOut(
    id: number,
    text: string,
    instruction: Instruction,
    drawn: boolean,
  ): Promise<Outcome> {
    const { traffic, driver, world } = this;
    const line: RunLine = { at: this.now, client: id, text };
    const client = this.client(id);
    const pending = traffic.jobs.get(id);
    if (pending && isTalk(instruction) && !pending.givesWayTo(instruction))
      return refusal(MESSAGES.stillWaiting(id), this.now);
    const named = resolveTargets(
      world,
      'port' in instruction && instruction.port ? [String(instruction.port)] : [],
    );
    if ('refused' in named) return refusal(named.refused, this.now);
    traffic.clients.set(id, client);
    if (isTalk(instruction)) return this.commands.talk(client, line, instruction, drawn);

    const node = world.nodeOr(client.port);
    const letServerHear = (): Promise<void> => driver.runUntil(this.now + traffic.link.delay);
    const output: Output[] = [];
    switch (instruction.kind) {
      case 'quit':
        traffic.hangUp(client);
        if (instruction.noticed || pending) await letServerHear();
        output.push(...hints(MESSAGES.quit));
        break;
      case 'stall':
        if (!pending?.listening) return refusal(MESSAGES.notListening, this.now);
        pending.client.connection!.stall(instruction.on);
        await letServerHear();
        break;
      case 'connect':
        traffic.hangUp(client);
        client.moveTo((this.lookedAt = instruction.port), instruction.db);
        break;
      case 'redirects':
        traffic.redirects = instruction.on;
        break;
      case 'wait':
        return this.wait(client, line, instruction, drawn);
      case 'crowd':
        if (!instruction.talk) {
          traffic.resizeCrowd(instruction.size, client.port);
          await letServerHear();
        } else if (!this.employCrowd(instruction.size, instruction.talk, node))
          return refusal(MESSAGES.crowdTooLarge, this.now);
        break;
      case 'crash':
      case 'powercut':
      case 'restart':
      case 'disk':
      case 'load':
        return this.operate(client, line, instruction, drawn);
      case 'traffic': {
        const fleet = world.nodes.size > 1 ? this.fleet : null;
        if (!traffic.startLoad(instruction.workload, node.port, fleet ? () => fleet.outlet(node) : undefined))
          return refusal(TRAFFIC.tooMany, this.now);
        output.push(...hints(TRAFFIC.started(trafficLine(instruction.workload))));
        await letServerHear();
        break;
      }
      case 'quiet': {
        const ended = traffic.endLoads(instruction.prefix);
        if (ended.length === 0 && instruction.prefix !== null) return refusal(TRAFFIC.none, this.now);
        await letServerHear();
        output.push(...(await import('../reports')).trafficTotals(ended));
        break;
      }
      case 'delay':
        traffic.link.delay = instruction.micros;
        break;
      case 'poller':
        node.server.loop.poller = instruction.poller;
        break;
      case 'threads':
        if (!node.server.config.names.obeys('io-threads')) return refusal(OPERATOR.newThreads, this.now);
        node.server.loop.setIoThreads(instruction.count, instruction.reads);
        break;
      case 'lab':
        if (instruction.words[0]?.toLowerCase() === 'search')
          return (await import('../finder/perform')).performSearch(this, instruction.words.slice(1));
        return (await import('../labs/perform')).performLab(this, line, instruction.words);
      case 'mystery':
        return (await import('../mystery/perform')).performMystery(this, line, instruction);
      case 'cluster':
        return this.runTool(line, instruction);
      default:
        return this.alterNetwork(client, line, instruction);
    }
    return done(line, this.now, output);
  }

  private async wait(
    client: Client,
    line: RunLine,
    instruction: InstructionOf<'wait' | 'delay'>,
    drawn: boolean,
  ): Promise<Outcome> {
    const { traffic, driver, commands, background } = this;
    const before = traffic.flowing && commands.scene(client);
    const endReel = this.watchDisk(this.world.nodeOr(client.port), client, drawn);
    const { noted } = background;
    await driver.idle(line.at + instruction.micros, driver.scriptIsSpent);
    // Background work that has traces of its own says more than the disk's routine.
    let trace = endReel(null, !before && !traffic.loaded && background.noted === noted);
    if (this.now - line.at < instruction.micros)
      line.text = cutShort(instruction, line.text, this.now - line.at)!;
    if (before) trace = commands.traceTraffic(client, line, before, drawn);
    return done(line, this.now, driver.scriptIsSpent() ? hints(MESSAGES.scriptSpent) : [], trace);
  }

  private employCrowd(size: number, talk: NonNullable<InstructionOf<'crowd'>['talk']>, node: Node): boolean {
    this.loopWindow.beginLine(node);
    const employed = this.traffic.employCrowd(size, talk, node.port);
    this.loopWindow.endLine();
    return employed;
  }

  private async operate(
    client: Client,
    line: RunLine,
    operation: Operation,
    drawn: boolean,
  ): Promise<Outcome> {
    const sites = this.operator.sitesOf(operation, client.port);
    if ('refused' in sites) return refusal(sites.refused, this.now);
    const node = this.world.nodeOr(Number(sites[0]));
    const endReel = this.watchDisk(node, client, drawn);
    const result = await this.operator.perform(operation, sites);
    // Among several machines a fault is watched on the network, and the disk's steps do not take the stage.
    const trace = endReel(this.world.networked ? null : 'disk', result !== 'stopped');
    if (result === 'stopped') return { ...refusal(MESSAGES.undone, line.at), abandoned: true };
    if ('refused' in result) {
      this.tracers.of(node).onDisk.takeBackId();
      return refusal(result.refused, this.now);
    }
    return done(line, this.now, hints(...result.notes), trace);
  }

  private async alterNetwork(
    client: Client,
    line: RunLine,
    instruction: NetworkInstruction,
  ): Promise<Outcome> {
    const what = instruction.kind === 'add' && instruction.what;
    await loadParts(what === 'sentinel' || what === 'cluster' ? what : 'replicas');
    const fleet = this.fleet ?? this.newFleet();
    const result = fleet.perform(instruction, client.port);
    if ('refused' in result) {
      if (!this.fleet) fleet.chronicle.withdraw();
      return refusal(result.refused, this.now);
    }
    this.fleet = fleet;
    await this.driver.runUntil(this.now);
    const stopsApp = instruction.kind === 'app' && !instruction.plan;
    const totals = stopsApp ? (await import('../reports')).appTotals(fleet) : [];
    return done(line, this.now, [...hints(...result.notes), ...totals]);
  }

  /** A tool that is interrupted goes on in the background, and its line says so. */
  private async runTool(line: RunLine, instruction: InstructionOf<'cluster'>): Promise<Outcome> {
    const { desk } = this.world;
    if (!desk) return refusal(MESSAGES.noCluster, this.now);
    const call = part('desk').parseTool(instruction.words);
    if ('problem' in call) return refusal(call.problem, this.now);
    const printout = new Printout(this.replyLimit);
    const run = desk.start(call, printout);
    const limit = call.background ? this.now : this.now + LIMITS.wait;
    await this.driver.idle(limit, () => run.done || this.driver.scriptIsSpent());
    if (!run.done && !call.background) line.text = cutShort(instruction, line.text, 0)!;
    if (!run.done) this.traffic.printLater(line.client, printout, () => run.done);
    return done(line, this.now, printout.take(0));
  }

  private newFleet(): Fleet {
    const read = (conf: string) => part('sentinel').readSentinelConf(encodeUtf8(conf));
    return new (part('network').Fleet)(this.world, this.listener, read);
  }

  /** For a line that sends no command. What it returns makes a trace of the disk's steps since, if there were any. */
  private watchDisk(
    node: Node,
    { db }: Client,
    drawn: boolean,
  ): (lead: Trace['lead'], keep: boolean) => TraceId | null {
    const { onDisk } = this.tracers.of(node);
    const { wanted } = this.tracers;
    const id = onDisk.nextId();
    onDisk.beginLine(id, drawn || id === wanted, node.server.databases[db] ? db : 0);
    return (lead, keep) => {
      const reel = onDisk.endLine(id);
      if (!reel || !keep) return null;
      if (reel.recorder) this.traces.add(id, reel.recorder.trace('command', lead, []));
      if (id === wanted) this.halt ??= { id };
      return id;
    };
  }

  private noteEvent(event: NetworkEvent): void {
    const node = this.world.nodes.get(Number(event.site));
    const cause = node && !event.kind.startsWith('world.') && this.tracers.of(node)?.command;
    if (cause) event.cause = cause;
    if (node && event.kind === 'repl.loaded') this.journeys.hear(node, 'replica');
    this.story.noteEvent(event);
  }

  private note(seen: Seen): void {
    if (this.hushed) return;
    const { id, landmarks, trace } = seen;
    this.story.noteLandmarks(seen.node, landmarks);
    this.onLandmarks?.(seen);
    const wanted = id === this.tracers.wanted;
    const landmark = landmarks.find(({ kind }) => this.breakpoints.includes(kind)) ?? null;
    const told = this.commands.claims(seen) || this.background.note(seen, landmark !== null && !this.halt);
    if (!told && !wanted) return;
    if (trace) this.traces.add(id, trace);
    if (landmark || wanted) this.halt ??= { id, landmark };
  }
}
