import { bytes } from '../../engine/data/bytes';
import type { Network } from '../../engine/machine/network';
import type { Station } from '../../engine/machine/station';
import type { Server } from '../../engine/server/server';
import type { Ground } from '../../labs/kit/ground';
import { SENTINEL_PORTS, sentinelConf, usualWatch } from '../network/presets';
import { Wire } from '../network/wire';
import type { Node } from '../machines/node';
import { hasPart, keepPart } from '../machines/parts';
import type { World } from '../machines/world';

/** Microseconds each way, as within one data centre. */
const NEAR = 250;

/** The part of a world that a lab has to itself. It keeps track of what must be put back. */
export class Plot implements Ground {
  readonly network: Network;
  readonly seed: number;
  readonly port: number;
  readonly added: Node[] = [];

  constructor(private readonly world: World) {
    ({ network: this.network, seed: this.seed, port: this.port } = world);
    this.setLinks(NEAR);
  }

  dial(station: Station, port: number): Wire {
    return new Wire(station, this.world.clock, port);
  }

  server(port: number): Server | null {
    return this.world.nodes.get(port)?.host.server ?? null;
  }

  addNode(settings: Record<string, string> = {}): number {
    const port = this.port + this.added.length + 1;
    const pairs = Object.entries(settings).map(([name, value]) => [bytes(name), bytes(value)] as const);
    this.added.push(this.world.add({ kind: 'redis', port, settings: pairs }));
    this.setLinks(NEAR);
    return port;
  }

  fetchSentinel(): void {
    if (hasPart('sentinel')) return;
    this.world.clock.holdFor(import('../../engine/sentinel').then((code) => keepPart('sentinel', code)));
  }

  addSentinel(downAfter: number): number {
    const { world } = this;
    const port = this.port + SENTINEL_PORTS + this.added.filter(({ kind }) => kind === 'sentinel').length;
    const conf = sentinelConf(world, { ...usualWatch(this.port), downAfter });
    this.added.push(world.add({ kind: 'sentinel', port, conf }));
    this.setLinks(NEAR);
    return port;
  }

  cutPower(port: number): void {
    const node = this.world.nodes.get(port);
    if (!node) return;
    this.world.announce(node.site, 'world.powercut', {});
    node.cutPower();
  }

  restartEmpty(port: number): void {
    const node = this.world.nodes.get(port);
    if (!node) return;
    if (node.running) this.world.announce(node.site, 'world.crash', {});
    this.world.install({ paths: new Map(), settings: [], keepsDisk: false }, null, node);
    this.world.announce(node.site, 'world.start', { added: false });
  }

  /** Leaves one server, on a sound network. If it is down, only a lab that kills servers may `replace` it. */
  clear(replace: boolean): void {
    const { world } = this;
    const { first } = world;
    for (const node of this.added) if (world.nodes.get(node.port) === node) world.remove(node);
    this.setLinks(this.network.links.usual.delay);
    if (world.nodes.size > 1) return;
    this.network.links.mendAll();
    // Sentinels make a replica of a master that comes back.
    const demoted = this.added.some(({ kind }) => kind === 'sentinel') && first.status.role === 'replica';
    if (replace && (!first.running || demoted)) this.restartEmpty(first.port);
  }

  private setLinks(delay: number): void {
    for (const { site } of [this.world.first, ...this.added]) {
      this.network.links.set('app', site, { delay });
      this.network.links.set(site, 'app', { delay });
    }
  }
}
