import { type Bytes, bytes, foldCase, fromArray } from '../engine/data/bytes';
import { CONFIG_FILE, Host } from '../engine/host';
import { Clock } from '../engine/machine/clock';
import { Network } from '../engine/machine/network';
import type { Profile } from '../engine/machine/profile';
import { readConfigFile } from '../engine/server/config/file';
import type { Server } from '../engine/server/server';
import type { GivenFile } from './files/api';

export const DEFAULT_PORT = 6379;

export type Settings = readonly (readonly [Bytes, Bytes])[];

export interface WorldOptions {
  seed: number;
  startDate: number;
  profile: Profile;
  /** Of the first node. */
  port?: number;
  settings?: Settings;
  /** False when the world follows the wall clock. */
  modelCost?: boolean;
}

/** Files from outside, for a server to start on. */
export interface Installation {
  /** By their place on the disk. */
  paths: Map<string, GivenFile>;
  settings: Settings;
  keepsDisk: boolean;
}

/** Machines that share one clock and one network. A node is named by its port. */
export class World {
  readonly clock: Clock;
  readonly network: Network;
  readonly seed: number;
  /** The node that consoles connect to, and its port. */
  readonly host: Host;
  readonly port: number;
  readonly commandLine: Settings;
  /** Each is told of every later process, before it has done anything. */
  readonly onStart: ((server: Server) => void)[] = [];

  /** Throws a `ReplyError` if Redis would not take the settings. */
  constructor({
    seed,
    startDate,
    profile,
    port = DEFAULT_PORT,
    settings = [],
    modelCost = true,
  }: WorldOptions) {
    this.clock = new Clock(startDate);
    this.network = new Network(this.clock);
    this.seed = seed;
    this.port = port;
    this.commandLine = settings;
    // Named by its place and not its port, so that a seed draws alike on any port.
    const name = 'node 1';
    this.host = new Host({ clock: this.clock, network: this.network, profile, seed, name, modelCost });
    this.start([]);
  }

  /** The running server, or else the last one as it was when it ended. */
  get server(): Server {
    return this.host.latest!;
  }

  get running(): boolean {
    return this.host.server !== null;
  }

  /** Whether a server is still reading its files. It then becomes ready, or exits. */
  get starting(): boolean {
    return this.running && this.host.recovery?.state !== 'done';
  }

  /** All that the server has been told, as `CONFIG REWRITE` would keep it. */
  get presentSettings(): Settings {
    const { config } = this.server;
    const file = this.host.disk.files.get(CONFIG_FILE);
    const given = [...(file ? readConfigFile(fromArray(file.data)).settings : []), ...this.commandLine];
    const names = [
      ...given.map(([name]) => bytes(foldCase(name))),
      ...config.changed().map(({ name }) => bytes(name)),
    ];
    return config.get(names).map(([name, value]) => [bytes(name), bytes(value)]);
  }

  /** `settings` win over the command line. The node must be stopped. */
  start(settings: Settings): void {
    const { host, port } = this;
    const poller = host.latest?.loop.poller;
    host.settings = [...this.commandLine, ...settings, [bytes('port'), bytes(String(port))]];
    const server = host.start();
    if (poller) server.loop.poller = poller;
    for (const listener of this.onStart) listener(server);
  }

  /** Ends the server, and starts one on these files. If there is a `date`, the clock is set to it first. */
  install({ paths, settings, keepsDisk }: Installation, date: number | null): void {
    const { clock, host } = this;
    host.kill();
    if (!keepsDisk) {
      host.disk.files.clear();
      host.ending = null;
    }
    for (const [path, { data }] of paths) host.disk.put(path, data);
    if (date !== null) clock.startDate = date - Math.floor(clock.now / 1000);
    this.start(settings);
  }
}
