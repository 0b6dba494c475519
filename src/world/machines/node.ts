import { type Bytes, bytes, foldCase, fromArray } from '../../engine/data/bytes';
import { CONFIG_FILE, type Host } from '../../engine/host';
import type { Links, Site } from '../../engine/machine/links';
import { readConfigFile } from '../../engine/server/config/file';
import type { Server } from '../../engine/server/server';
import type { NodeKind, NodeState, NodeStatus } from '../network/api';

export type Settings = readonly (readonly [Bytes, Bytes])[];

/** One port's machine, and the processes that run on it one after the other. */
export class Node {
  readonly site: Site;
  readonly commandLine: Settings;
  /** The name that `:host` has given it, in common with the nodes that fail with it. */
  group: string | null = null;
  /** Each is told of every later process, before it has done anything. */
  readonly onStart: ((server: Server) => void)[] = [];

  constructor(
    /** Counts a world's nodes from 1. Unlike a port, it is never given out again. */
    readonly ordinal: number,
    readonly name: string,
    readonly port: number,
    readonly kind: NodeKind,
    readonly host: Host,
    private readonly links: Links,
  ) {
    this.site = String(port);
    this.commandLine = host.settings;
  }

  /** The running server, or else the last one as it was when it ended. */
  get server(): Server {
    return this.host.latest!;
  }

  get running(): boolean {
    return this.host.server !== null;
  }

  get paused(): boolean {
    return this.server.machine.station.paused;
  }

  /** Whether a server is still reading its files. It then becomes ready, or exits. */
  get starting(): boolean {
    return this.running && this.host.recovery?.state !== 'done';
  }

  /** The port that it replicates from. */
  get master(): number | null {
    return this.server.replication.link?.port ?? null;
  }

  get status(): NodeStatus {
    const { port, site, name, kind, group } = this;
    const role = kind === 'sentinel' ? kind : this.master === null ? 'master' : 'replica';
    return { port, site, name, kind, role, state: this.state, host: group };
  }

  /** What it would start with: its `redis.conf`, and then its command line. */
  private get ownSettings(): Settings {
    const file = this.host.disk.files.get(CONFIG_FILE);
    const { names } = this.server.config;
    return [
      ...(file ? readConfigFile(fromArray(file.data), names, this.host.userCheck()).settings : []),
      ...this.commandLine,
    ];
  }

  /** All that the server has been told, as `CONFIG REWRITE` would keep it. */
  get presentSettings(): Settings {
    const { acl, config } = this.server;
    const names = [
      ...this.ownSettings.map(([name]) => bytes(foldCase(name))),
      ...config.changed().map(({ name }) => bytes(name)),
    ];
    // A cluster node is one by its mode, and finds its master in `nodes.conf`.
    return config
      .get(names)
      .filter(([name]) => this.kind !== 'cluster' || !['replicaof', 'cluster-enabled'].includes(name))
      .map(([name, value]): Settings[number] => [bytes(name), bytes(value)])
      .concat(acl?.unsavedBy(this.ownSettings) ?? []);
  }

  /** Whether it has settings that a real restart would forget. */
  get unsaved(): boolean {
    const own = new Map(this.ownSettings.map(([name, value]) => [foldCase(name), value]));
    return this.presentSettings.some(([name, value]) => own.get(name) !== value);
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

  cutPower(): void {
    this.host.cutPower();
    this.links.setPower(this.site, false);
  }

  private get state(): NodeState {
    if (this.running) return this.paused ? 'paused' : 'up';
    return this.links.hasPower(this.site) ? 'down' : 'off';
  }
}
