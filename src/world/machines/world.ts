import { ON_DEMAND_HANDLERS } from '../../engine/commands/on-demand';
import { type Bytes, bytes, encodeUtf8, toArray } from '../../engine/data/bytes';
import { CONFIG_FILE, Host, type HostOptions } from '../../engine/host';
import { Clock } from '../../engine/machine/clock';
import type { Site } from '../../engine/machine/links';
import { Network } from '../../engine/machine/network';
import type { Build } from '../../engine/machine/profile';
import type { Station } from '../../engine/machine/station';
import type { Server } from '../../engine/server/server';
import type { Step as LabStep } from '../../labs/kit/frame';
import { WorldBudget } from './budget';
import type { ClusterDesk } from '../cluster';
import type { GivenFile } from '../files/api';
import type { Company } from '../files/config';
import type { NodeKind, Topology, WorldEvents } from '../network/api';
import { Node, type Settings } from './node';
import { part } from './parts';

export type { Settings };

export const DEFAULT_PORT = 6379;

/** Microseconds each way between machines: long enough for a message to be seen in flight. */
const LINK_DELAY = 20_000;

export interface WorldOptions {
  seed: number;
  startDate: number;
  profile: Build;
  /** One server, unless this says otherwise. Any other needs `prepare` first. */
  preset?: Topology;
  /** Of the first node. */
  port?: number;
  /** The command line of every data node of the preset. */
  settings?: Settings;
  /** False when the world follows the wall clock. Work and links then take no time of their own. */
  modelCost?: boolean;
  /** It stands beside the learner's own world, and throws `TooHeavy` rather than grow past `LIMITS.aside`. */
  aside?: boolean;
  /** Code that runs commands without console lines gives `ALL_HANDLERS`, so that none has to be waited for. */
  handlers?: HostOptions['handlers'];
  outside?: HostOptions['outside'];
}

export interface NewNode {
  kind: NodeKind;
  port: number;
  settings?: Settings;
  /** The text of its `redis.conf` or `sentinel.conf`. */
  conf?: string;
}

/** Someone's `redis.conf`, for every data node. */
export interface SharedConfig {
  /** The ACL file that came with it. */
  users?: { path: string; data: Uint8Array };
  text: Bytes;
  settings: Settings;
}

/** Files from outside, for a server to start on. */
export interface Installation {
  /** By their place on the disk. */
  paths: Map<string, GivenFile>;
  settings: Settings;
  keepsDisk: boolean;
}

/** S is left out of the letters, since it stands for a Sentinel, and so are I and O, which look like digits. */
const LETTERS = 'ABCDEFGHJKLMNPQRTUVWXYZ';

/** `earlier` counts the Sentinels, or the data nodes, that came before it. */
function nameOf(kind: NodeKind, earlier: number): string {
  if (kind === 'sentinel') return `S${earlier + 1}`;
  const round = Math.floor(earlier / LETTERS.length);
  return LETTERS[earlier % LETTERS.length]! + (round > 0 ? round + 1 : '');
}

/** Machines that share one clock and one network. A node is named by its port. */
export class World {
  readonly clock: Clock;
  readonly network: Network;
  readonly seed: number;
  readonly topology: Topology;
  /** By port, in the order in which they were added. */
  readonly nodes = new Map<number, Node>();
  /** The node that a new console connects to, and its port. */
  readonly first: Node;
  readonly port: number;
  readonly commandLine: Settings;
  readonly budget: WorldBudget;
  config: SharedConfig | null = null;
  /** Each is told of every later node, once its first process has started. */
  readonly onAdd: ((node: Node) => void)[] = [];
  announce: <K extends keyof WorldEvents>(site: Site, kind: K, vars: WorldEvents[K]) => void = () => {};
  /** Of the machines that are not nodes. */
  readonly stations = new Map<Site, Station[]>();
  /** There is one once there has been a cluster node. */
  desk: ClusterDesk | null = null;
  /** Its workers have `begun` so many lines of code, of which `lines` are the latest. */
  lab: { id: string; running: boolean; begun: number; lines: { at: number; step: LabStep }[] } | null = null;

  private readonly machine: Omit<HostOptions, 'name'>;
  private added = 0;
  private sentinels = 0;

  /** Throws a `ReplyError` if Redis would not take the settings. */
  constructor({
    seed,
    startDate,
    profile,
    preset = 'single',
    port = DEFAULT_PORT,
    settings = [],
    modelCost = true,
    aside = false,
    handlers = ON_DEMAND_HANDLERS,
    outside,
  }: WorldOptions) {
    this.clock = new Clock(startDate);
    this.network = new Network(this.clock);
    this.network.links.setAll({ delay: modelCost ? LINK_DELAY : 0 });
    this.seed = seed;
    this.topology = preset;
    this.port = port;
    this.commandLine = settings;
    const budget = (this.budget = new WorldBudget(this.nodes, aside));
    this.machine = {
      clock: this.clock,
      network: this.network,
      profile,
      seed,
      modelCost,
      budget,
      handlers,
      outside,
    };
    if (preset === 'single') this.add({ kind: 'redis', port, settings });
    else part('network').settle(this, preset);
    this.first = this.nodes.get(port)!;
  }

  /** The first node's. */
  get server(): Server {
    return this.first.server;
  }

  /** The simulated bytes of all its heaps and disks. It takes a step for each node and file, and changes nothing. */
  get weight(): number {
    return this.budget.inMemory + this.budget.onDisks;
  }

  /** Whether anything can happen between machines. */
  get networked(): boolean {
    return this.added > 1;
  }

  /** Whom a config that is loaded has to suit. */
  get company(): Company {
    return this.desk ? 'cluster' : this.networked ? 'replicas' : 'alone';
  }

  /** The node on a port or, if there is none, any. */
  nodeOr(port: number): Node {
    return this.nodes.get(port) ?? this.nodes.values().next().value!;
  }

  /** Starts a new node. If Redis would not take the settings, throws a `ReplyError` and adds nothing. */
  add({ kind, port, settings = [], conf }: NewNode): Node {
    // Named by its place and not its port, so that a seed draws alike on any port.
    const options = { ...this.machine, name: `node ${this.added + 1}`, site: String(port) };
    let host: Host;
    if (kind === 'sentinel') host = part('sentinel').sentinelHost(options, conf ?? '');
    else {
      host =
        kind === 'cluster' ? part('cluster').clusterHost(options, settings) : new Host(options, settings);
      if (conf !== undefined) this.writeConf(host, conf);
    }
    const node = new Node(
      this.added + 1,
      nameOf(kind, kind === 'sentinel' ? this.sentinels : this.added - this.sentinels),
      port,
      kind,
      host,
      this.network.links,
    );
    node.start([]);
    this.added++;
    if (kind === 'sentinel') this.sentinels++;
    this.nodes.set(port, node);
    if (kind === 'cluster') this.desk ??= this.newDesk();
    for (const listener of this.onAdd) listener(node);
    this.announce(node.site, 'world.start', { added: true });
    return node;
  }

  /** `own` gives the node its place in the topology. The shared config comes after it, and so wins. */
  writeConf({ disk }: Host, own: string): void {
    disk.put(CONFIG_FILE, toArray(bytes(encodeUtf8(own) + (this.config?.text ?? ''))));
    if (this.config?.users) disk.put(this.config.users.path, this.config.users.data);
  }

  /** Its process is killed. Whoever knew it goes on trying its port. */
  remove(node: Node): void {
    node.host.kill();
    this.nodes.delete(node.port);
    this.announce(node.site, 'world.remove', {});
  }

  /** For a new process on a machine that is not a node. Faults can then name its site. */
  enlist(station: Station): void {
    const others = this.stations.get(station.site) ?? [];
    this.stations.set(station.site, [...others.filter(({ alive }) => alive), station]);
  }

  /** Ends a node's server, and starts one on these files. If there is a `date`, the clock is set to it first. */
  install({ paths, settings, keepsDisk }: Installation, date: number | null, node = this.first): void {
    const { clock } = this;
    const { host } = node;
    host.kill();
    if (!keepsDisk) {
      // A node of a topology keeps its place in it.
      for (const path of host.disk.files.keys())
        if (!(this.networked || this.config) || !path.endsWith('.conf')) host.disk.files.delete(path);
      host.ending = null;
    }
    for (const [path, { data }] of paths) host.disk.put(path, data);
    if (date !== null) clock.startDate = date - Math.floor(clock.now / 1000);
    node.start(settings);
  }

  private newDesk(): ClusterDesk {
    const { clock, network, seed, nodes } = this;
    const servers = (): Map<number, Server> =>
      new Map([...nodes.values()].filter(({ running }) => running).map(({ port, server }) => [port, server]));
    return new (part('desk').ClusterDesk)({ clock, network, seed, servers });
  }
}
