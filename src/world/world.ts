import { type Bytes, bytes } from '../engine/data/bytes';
import { Clock } from '../engine/machine/clock';
import { Machine } from '../engine/machine/machine';
import { Network } from '../engine/machine/network';
import type { Profile } from '../engine/machine/profile';
import { Server } from '../engine/server/server';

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

/** Machines that share one clock and one network. A node is named by its port. */
export class World {
  readonly clock: Clock;
  readonly network: Network;
  readonly nodes = new Map<number, Server>();
  /** The node that consoles connect to. */
  readonly port: number;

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
    this.port = port;
    // Named by its place and not its port, so that a seed draws alike on any port.
    const name = 'node 1';
    const machine = new Machine({ clock: this.clock, network: this.network, profile, seed, name, modelCost });
    const server = new Server(machine, [...settings, [bytes('port'), bytes(String(port))]]);
    this.nodes.set(port, server);
  }

  get server(): Server {
    return this.nodes.get(this.port)!;
  }
}
