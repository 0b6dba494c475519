import type { Acl } from '../acl/acl';
import type { Cluster } from '../cluster/cluster';
import { type Bytes, foldCase } from '../data/bytes';
import type { Machine } from '../machine/machine';
import { Defrag } from '../memory/defrag';
import { Eviction } from '../memory/eviction';
import { Gauges } from '../memory/gauges';
import { LazyFree } from '../memory/lazy-free';
import { Reclaimed } from '../memory/reclaimed';
import { Persistence, type StartOptions } from '../persistence/persistence';
import { Propagation } from '../persistence/propagation';
import { Shutdown } from '../persistence/shutdown';
import { randomId } from '../replication/history';
import { Replication } from '../replication/replication';
import { PLAIN_NODE_BYTES } from '../structures/plain-item';
import type { Tracking } from '../tracking/tracking';
import type { AnyListStore } from '../values/list';
import { Strings } from '../values/string';
import type { ValueContext } from '../values/value';
import { ActiveExpire } from './active-expire';
import { Blocking } from './blocking';
import { CONFIG_USERS, type Handlers } from './call';
import { ClientPause } from './client-pause';
import { Clients } from './clients';
import { CommandNames } from './command-names';
import { Config } from './config/config';
import { MAX_HZ } from './config/settings';
import { type Database, type DatabaseHost, createDatabase } from './database';
import { Dispatcher } from './dispatcher';
import { EventLoop } from './event-loop';
import { KeyEvents } from './key-events';
import { LatencyMonitor } from './latency';
import { MAX_DATABASES, beyondLimit } from './limits';
import { MigrationLinks } from './migration-links';
import type { Mode, Part } from './mode';
import { Monitors } from './monitors';
import { PubSub } from './pubsub';
import { Recency } from './recency';
import { SlowLog } from './slow-log';
import { Stats } from './stats';
import { Watches } from './watches';

/** The command table, the event loop's arrays and so on. With the shared integers, near a real server's 0.9 MB. */
const OWN_MEMORY = [655_360, 65_536];

/** One Redis process: its parts, and nothing of what they do. */
export class Server implements DatabaseHost, ValueContext {
  readonly config: Config;
  readonly limits: ValueContext['limits'];
  readonly stats = new Stats();
  readonly events = new KeyEvents(this);
  readonly blocking = new Blocking(this);
  readonly clients = new Clients(this);
  readonly watches = new Watches(this);
  readonly pubsub = new PubSub(this);
  readonly monitors = new Monitors(this);
  readonly pause = new ClientPause(this);
  readonly migrations = new MigrationLinks();
  readonly slowLog: SlowLog;
  readonly latency = new LatencyMonitor(this);
  readonly activeExpire = new ActiveExpire(this);
  readonly eviction = new Eviction(this);
  readonly reclaimed = new Reclaimed();
  readonly propagation = new Propagation(this);
  readonly lazyFree = new LazyFree(this);
  readonly defrag = new Defrag(this);
  /** The bytes of the heap that `maxmemory` leaves out, since evicting would only add to them: buffers of writes. */
  memoryNotCounted = (): number =>
    this.persistence.aof.bufferMemory + this.replication.stream.memory.notCounted;
  readonly shutdown = new Shutdown(this);
  /** The switches that `DEBUG` sets. */
  readonly debug = {
    activeExpire: true,
    allowDeniedInScripts: false,
    cronPaused: false,
    plainNodeBytes: PLAIN_NODE_BYTES,
    newList: undefined as (() => AnyListStore) | undefined,
  };
  readonly dispatcher: Dispatcher;
  /** Null until someone logs in or asks about users. Until then there is only `default`, who may do everything. */
  acl: Acl | null = null;
  /** The command in hand comes from a client that leaves idle times alone: `CLIENT NO-TOUCH`. */
  noTouch = false;
  /** When the script that is running began. */
  scriptSince: number | null = null;
  readonly recency: Recency;
  readonly strings: Strings;
  readonly databases: Database[];
  readonly persistence: Persistence;
  readonly replication: Replication;
  readonly gauges: Gauges;
  readonly loop: EventLoop;
  readonly mode: Mode['name'] | 'standalone';
  /** What a Sentinel or a cluster node has beyond a single server. */
  readonly part: Part | null;
  readonly cluster: Cluster | null;

  tracking: Tracking | null = null;
  /** What `dynamic-hz` multiplies the setting by. */
  hzFactor = 1;
  now: number;
  readonly startedAt: number;
  readonly startupMemory: number;
  readonly runId: string;

  /** `settings` are as `redis-server` takes them. A bad one throws a `ReplyError`. */
  constructor(
    readonly machine: Machine,
    handlers: Handlers,
    settings: readonly (readonly [Bytes, Bytes])[] = [],
    options: StartOptions = {},
    mode: Mode | null = null,
  ) {
    this.mode = mode?.name ?? 'standalone';
    const { parts } = machine.profile;
    this.slowLog = new (parts.SlowLog ?? SlowLog)();
    this.dispatcher = new Dispatcher(this, new CommandNames(handlers, mode?.commands, parts.commands));
    const given = (directive: string): Bytes[] =>
      settings.flatMap(([name, value]) => (foldCase(name) === directive ? value : []));
    for (const names of given('rename-command')) this.dispatcher.names.rename(names);
    this.config = new Config(
      settings.filter(([name]) => !/^(rename-command|user)$/i.test(name)),
      parts.settings,
    );
    const { values } = this.config;
    if (values.databases > MAX_DATABASES) throw beyondLimit(`${MAX_DATABASES} databases`);
    this.limits = values;
    machine.log.level = () => values.loglevel;
    this.now = this.startedAt = machine.date;
    this.persistence = new Persistence(this, options);
    this.reclaimed.listeners.push((reclaim) => this.propagation.deleted(reclaim));
    this.runId = randomId(machine.random.identity);
    this.replication = new Replication(this);
    this.recency = new Recency(values, machine.random.lfu);
    this.recency.tick(this.now);

    for (const size of OWN_MEMORY) machine.heap.allocate(size);
    this.strings = new Strings(machine, () => !this.recency.inUse, this.recency.initial());
    this.databases = Array.from({ length: values.databases }, (_, id) => createDatabase(this, id));
    const users = given('user');
    if (users.length > 0 || values.aclfile !== '') handlers[CONFIG_USERS]!().loadUsers(this, users);
    this.part = mode?.attach(this) ?? null;
    this.cluster = this.mode === 'cluster' ? (this.part as Cluster) : null;
    this.startupMemory = machine.heap.used;
    this.gauges = new Gauges(this);
    // The clock starts when the server is ready.
    machine.cpu.settle();
    this.loop = new EventLoop(this);
  }

  /** How often the cron runs in a second. */
  get hz(): number {
    return this.part?.hz ?? Math.min(MAX_HZ, this.config.values.hz * this.hzFactor);
  }

  /** From 0 to 1 while a long command is suspended. */
  get progress(): number | null {
    return this.loop.progress;
  }

  /** While a file is replayed, every key must be as it was when the next command was first run. So none expires. */
  get loading(): boolean {
    return this.persistence.loading !== null;
  }

  /** A deadline in the past is stored like any other. On a replica, the master's `DEL` will follow. */
  get keepsExpired(): boolean {
    return this.loading || this.replication.isReplica;
  }

  /** While a forked child lives, the server writes to as few pages as it can. */
  get childActive(): boolean {
    return this.machine.heap.sharedWithChild;
  }

  set childActive(active: boolean) {
    this.machine.heap.sharedWithChild = active;
  }
}
