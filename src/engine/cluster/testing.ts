/** A cluster in virtual time, on links of 0.1 ms, for tests. Its nodes are on ports 7000 and up. */
import { bytes } from '../data/bytes';
import type { Host } from '../host';
import type { ClusterFrame, ClusterNodeFrame } from '../inspect/cluster-frame';
import { Clock } from '../machine/clock';
import type { NodeEvent } from '../machine/events';
import { Network } from '../machine/network';
import { DEFAULT_BUILD } from '../machine/profile';
import type { Reply } from '../protocol/reply';
import { TestClient } from '../testing';
import { clusterHost } from '.';
import { SLOTS } from './key-slot';

const FIRST_PORT = 7000;
const SETTINGS = { 'cluster-node-timeout': '5000', 'repl-diskless-sync-delay': '0', save: '' };

type Plain = string | number | null | Plain[];

/** An error starts with `-`. */
export function plain(reply: Reply): Plain {
  if ('items' in reply) return reply.items.map(plain);
  if ('text' in reply) return reply.type === 'error' ? `-${reply.text}` : reply.text;
  return 'value' in reply ? Number(reply.value) : null;
}

export class TestCluster {
  readonly clock = new Clock(Date.UTC(2030, 0));
  readonly network = new Network(this.clock);
  readonly hosts = new Map<number, Host>();
  readonly events: NodeEvent[] = [];
  private readonly clients = new Map<number, TestClient>();

  constructor(
    private readonly seed = 1,
    private readonly settings: Record<string, string> = {},
    private readonly profile = DEFAULT_BUILD,
  ) {
    this.network.onEvent = (event) => this.events.push(event);
  }

  get ports(): number[] {
    return [...this.hosts.keys()];
  }

  /** Starts an empty node, a little after the last, so that their ticks are out of step. */
  add(): number {
    const { clock, network, profile, seed } = this;
    const port = FIRST_PORT + this.hosts.size;
    const settings = Object.entries({ ...SETTINGS, ...this.settings, port: String(port) });
    const host = clusterHost(
      { clock, network, seed, profile, name: String(port), modelCost: true },
      settings.map(([name, value]) => [bytes(name), bytes(value)]),
    );
    this.hosts.set(port, host);
    this.wait(host.start().machine.stream('test').below(100));
    return port;
  }

  /** As `redis-cli --cluster create` does. Replicas are dealt out to the masters in turn. */
  form(masters = 3, replicas = masters): this {
    const ports = Array.from({ length: masters + replicas }, () => this.add());
    const edge = (index: number): number => Math.round((index * SLOTS) / masters);
    for (const [index, port] of ports.entries()) {
      if (index < masters) this.run(port, `CLUSTER ADDSLOTSRANGE ${edge(index)} ${edge(index + 1) - 1}`);
      this.run(port, `CLUSTER SET-CONFIG-EPOCH ${index + 1}`);
    }
    for (const port of ports.slice(1)) this.run(port, `CLUSTER MEET 127.0.0.1 ${FIRST_PORT}`);
    this.until(() =>
      ports.every((port) => this.view(port).nodes.filter(({ role }) => role).length === ports.length),
    );
    for (const [index, port] of ports.slice(masters).entries())
      this.run(port, `CLUSTER REPLICATE ${this.id(FIRST_PORT + (index % masters))}`);
    // Long enough for every master to have pinged its replicas, and for those to have told the others.
    this.wait(15_000 + (this.seed % 10) * 250);
    this.events.length = 0;
    return this;
  }

  host(port: number): Host {
    return this.hosts.get(port)!;
  }

  connect(port: number): TestClient {
    return new TestClient(this.host(port).server!);
  }

  /** On the one connection that it keeps to each process. */
  client(port: number): TestClient {
    const kept = this.clients.get(port);
    if (kept?.server !== this.host(port).server || kept.closed) this.clients.set(port, this.connect(port));
    return this.clients.get(port)!;
  }

  run(port: number, line: string): Plain {
    return plain(this.client(port).run(line).reply);
  }

  info(port: number): Record<string, string> {
    const lines = String(this.run(port, 'CLUSTER INFO')).trimEnd().split('\r\n');
    return Object.fromEntries(lines.map((line) => line.split(':') as [string, string]));
  }

  view(port: number): ClusterFrame {
    return this.host(port).latest!.cluster!.frame();
  }

  /** What one node believes about another. */
  opinion(port: number, about: number): ClusterNodeFrame | undefined {
    return this.view(port).nodes.find((node) => node.port === about);
  }

  id(port: number): string {
    return this.view(port).id;
  }

  /** The messages alone. */
  log(port: number): string[] {
    return this.host(port).log.lines.map(({ text }) => text.replace(/^.*? [#*] /, ''));
  }

  partition(side: readonly number[]): void {
    for (const near of side.map(String)) {
      for (const far of this.ports.filter((port) => !side.includes(port)).map(String)) {
        this.network.links.cut(near, far);
        this.network.links.cut(far, near);
      }
    }
  }

  wait(ms: number): void {
    this.clock.runUntil(this.clock.now + ms * 1000);
  }

  /** Returns how many milliseconds it took. */
  until(done: () => unknown, limitMs = 60_000): number {
    for (let ms = 0; ms <= limitMs; ms += 10) {
      if (done()) return ms;
      this.wait(10);
    }
    throw new Error(`With seed ${this.seed}, this never came true: ${String(done)}`);
  }
}
