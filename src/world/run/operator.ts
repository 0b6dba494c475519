/** What a person can do to a machine itself: kill its server, cut its power, start it again, spoil its disk. */
import { bytes } from '../../engine/data/bytes';
import { show } from '../../engine/data/display';
import { DISK_CAPACITY, SSD } from '../../engine/machine/disk';
import type { Localized } from '../api';
import { Client } from '../clients/client';
import type { InstructionOf, Operation } from '../console/action';
import { OPERATOR } from '../console/operator-messages';
import type { Driver } from './driver';
import type { LoopWindow } from '../observe/loop-window';
import type { Shelf } from '../files/shelf';
import type { Node } from '../machines/node';
import {
  type Operated,
  type Refused,
  resolveTargets,
  settingsProblem,
  stationsAt,
} from '../machines/targets';
import { OPERATOR_CLIENT, type Traffic } from '../clients/traffic';
import { part } from '../machines/parts';
import type { Installation, SharedConfig, World } from '../machines/world';

/** A line that is `stopped` has been left half done. */
type Result = Operated | 'stopped';
type Notes = Localized[] | 'stopped';

/** Microseconds for which a master's `SHUTDOWN` may wait for its replicas. */
const SHUTDOWN_PATIENCE = 60_000_000;

export class Operator {
  constructor(
    private readonly world: World,
    private readonly traffic: Traffic,
    private readonly loopWindow: LoopWindow,
    private readonly driver: Driver,
    private readonly shelf: Shelf,
  ) {}

  /** `sites` are those that the operation is about. */
  async perform(operation: Operation, sites: string[]): Promise<Result> {
    const node = this.world.nodeOr(Number(sites[0]));
    switch (operation.kind) {
      case 'crash':
        return this.pullPlug('kill', sites);
      case 'powercut':
        return this.pullPlug('power', sites);
      case 'restart':
        return this.restartAll(operation, sites);
      case 'load':
        return this.load(operation, node);
      case 'disk':
        return this.alterDisk(operation, node);
    }
  }

  sitesOf(operation: Operation, here: number): string[] | Refused {
    const named = 'targets' in operation ? operation.targets : [];
    return resolveTargets(this.world, named.length > 0 ? named : [String(here)]);
  }

  private async pullPlug(how: 'kill' | 'power', named: string[]): Promise<Result> {
    const { world } = this;
    const sites = how === 'kill' ? named.filter((site) => stationsAt(world, site).length > 0) : named;
    if (sites.length === 0) return { refused: OPERATOR.notRunning };
    const { host, starting } = world.first;
    for (const site of sites) {
      const node = world.nodes.get(Number(site));
      if (!node)
        for (const station of stationsAt(world, site)) station[how === 'kill' ? 'kill' : 'cutPower']();
      else if (how === 'kill') node.host.kill();
      else node.cutPower();
      world.announce(site, how === 'kill' ? 'world.crash' : 'world.powercut', {});
    }
    await this.letClientsHear();
    if (world.networked || sites[0] !== world.first.site) {
      const ports = sites.filter((site) => world.nodes.has(Number(site)));
      return {
        notes: [OPERATOR.struck(how, sites), ...(ports.length > 0 ? [OPERATOR.toRestart(ports)] : [])],
      };
    }
    const lost =
      starting || !host.ending ? [] : [OPERATOR.lost(host.ending.lost(), host.ending.acknowledged)];
    return { notes: [OPERATOR[how], ...lost] };
  }

  private async restartAll(operation: InstructionOf<'restart'>, sites: string[]): Promise<Result> {
    const { world } = this;
    const nodes = sites.flatMap((site) => world.nodes.get(Number(site)) ?? []);
    if (nodes.length < sites.length) return { refused: OPERATOR.onlyNodes };
    const paused = nodes.find((node) => node.paused);
    const problem = paused ? OPERATOR.isPaused(paused.port) : settingsProblem(operation.settings, nodes[0]!);
    if (problem) return { refused: problem };
    const all: Localized[] = [];
    for (const node of nodes) {
      const notes = await this.restart(operation, node);
      if (notes === 'stopped') return notes;
      all.push(...notes.map((note) => (world.networked ? OPERATOR.onNode(node.port, note) : note)));
    }
    return { notes: all };
  }

  /** A Sentinel saves all that it is told, so it has nothing to carry over. */
  private async restart({ fresh, settings }: InstructionOf<'restart'>, node: Node): Promise<Notes> {
    const obstacle = await this.shutDown(node);
    if (obstacle) return obstacle;
    const keeps = !fresh && node.kind !== 'sentinel';
    const notes = keeps && node.unsaved ? [OPERATOR.keptSettings] : [];
    node.start([...(keeps ? node.presentSettings : []), ...settings]);
    return this.awaitStart(node, notes);
  }

  /** Setting the date would upset the timers of any other node. */
  private async load({ hash, date: saved, skipped }: InstructionOf<'load'>, node: Node): Promise<Result> {
    if (node.kind === 'sentinel') return { refused: OPERATOR.notForFiles };
    const [{ arrange, without }, { FILES }] = await Promise.all([
      import('../files/arrange'),
      import('../files/messages'),
    ]);
    const files = await this.shelf.find(hash);
    if (!files) return { refused: FILES.missing };
    const { profile } = node.server.machine;
    const arranged = arrange(without(files, skipped), node.commandLine, profile, this.world.company);
    if ('problem' in arranged) return { refused: arranged.problem };
    if (arranged.shared) return this.loadEverywhere(arranged, arranged.shared, node, FILES.everyNode);
    if (arranged.keepsDisk && node.paused) return { refused: OPERATOR.isPaused(node.port) };
    const date = this.world.networked ? null : saved;
    let notes = arranged.keepsDisk ? await this.shutDown(node) : null;
    if (!notes) {
      this.world.install(arranged, date, node);
      notes = await this.awaitStart(node, date === null ? [] : [FILES.dated(date)]);
    }
    return notes === 'stopped' ? notes : { notes };
  }

  /** All restart at once, replicas first to stop, and the line lasts until they have found each other again. */
  private async loadEverywhere(
    files: Installation,
    config: SharedConfig,
    own: Node,
    told: (nodes: number) => Localized,
  ): Promise<Result> {
    const { world, driver } = this;
    const { dataNodes, distribute, isRejoining, TO_REJOIN } = part('network');
    const all = dataNodes(world);
    const paused = all.find((node) => node.paused);
    if (paused) return { refused: OPERATOR.isPaused(paused.port) };
    distribute(world, config);
    const notes = [told(all.length)];
    const starting: Node[] = [];
    for (const node of all.toSorted((a, b) => Number(a.master === null) - Number(b.master === null))) {
      if (!node.running && node !== own) continue;
      const obstacle = node === own && !files.keepsDisk ? null : await this.shutDown(node);
      if (obstacle === 'stopped') return obstacle;
      if (obstacle) notes.push(OPERATOR.onNode(node.port, obstacle[0]!));
      else starting.push(node);
    }
    for (const node of starting) {
      if (node === own) world.install(files, null, node);
      else node.start([]);
    }
    for (const node of starting.toReversed()) {
      const started = await this.awaitStart(node, []);
      if (started === 'stopped') return started;
      if (node === own || !node.running) notes.push(OPERATOR.onNode(node.port, started[0]!));
    }
    const until = world.clock.now + TO_REJOIN;
    const waits = (): boolean => world.clock.now < until && isRejoining(world);
    return (await driver.runWhile(waits, () => ({ task: 'wait', fraction: null }))) ? { notes } : 'stopped';
  }

  private alterDisk({ change }: InstructionOf<'disk'>, { host: { disk } }: Node): Result {
    if (change === 'full') disk.capacity = disk.used;
    else if (change === 'ok') Object.assign(disk, { speed: SSD, capacity: DISK_CAPACITY });
    else disk.speed = { ...SSD, ...change };
    return { notes: [] };
  }

  /** Sends `SHUTDOWN`, as a service manager's script would. Null once no server runs. */
  private async shutDown(node: Node): Promise<Notes | null> {
    const { world, traffic, loopWindow, driver } = this;
    if (!node.running) return null;
    const client = new Client(OPERATOR_CLIENT, node.port);
    let complaint = '';
    loopWindow.beginLine(node);
    const job = traffic.assign(client, {
      kind: 'command',
      args: [bytes('SHUTDOWN')],
      times: 1,
      withTimes: String,
    });
    job.onAnswer = (answer) =>
      void (complaint = answer?.reply.type === 'error' ? show(answer.reply.text) : '');
    job.start();
    const waits = (): boolean =>
      world.networked && !job.done && traffic.now() < job.sentAt + SHUTDOWN_PATIENCE;
    if (
      !(await driver.follow(job)) ||
      !(await driver.runWhile(waits, () => ({ task: 'wait', fraction: null })))
    )
      return 'stopped';
    traffic.hangUp(client);
    loopWindow.endLine();
    return node.host.server ? [OPERATOR.wouldNotStop(complaint)] : null;
  }

  private async awaitStart(node: Node, notes: Localized[]): Promise<Notes> {
    this.world.announce(node.site, 'world.start', { added: false });
    if (!(await this.driver.awaitStart(node))) return 'stopped';
    await this.letClientsHear();
    const { refusal, source, keys, expired, ignoredRdb } = node.host.recovery!;
    if (refusal) {
      const { describeRefusal } = await import('../files/messages');
      return [OPERATOR.wouldNotStart(describeRefusal(refusal.file, refusal))];
    }
    if (node.kind === 'sentinel') return [OPERATOR.ready];
    const oddities = [
      expired > 0 && OPERATOR.expired(expired),
      ignoredRdb && source === 'none' && OPERATOR.ignoredRdb,
    ];
    return [OPERATOR.started(source, keys), ...oddities.filter((note) => note !== false), ...notes];
  }

  private letClientsHear(): Promise<void> {
    return this.driver.runUntil(this.world.clock.now + this.traffic.link.delay);
  }
}
