/** A cluster in virtual time, on links of 0.1 ms, for tests. Its nodes are on ports 7000 and up. */
import { bytes } from '../data/bytes';
import type { ClusterFrame, ClusterNodeFrame } from '../inspect/cluster-frame';
import type { Build } from '../machine/profile';
import type { TestClient } from '../testing';
import { type Plain, TestNetwork, plain } from '../testing-network';
import { clusterHost } from '.';
import { SLOTS } from './key-slot';

const FIRST_PORT = 7000;
const SETTINGS = { 'cluster-node-timeout': '5000', 'repl-diskless-sync-delay': '0', save: '' };

export class TestCluster extends TestNetwork {
  private readonly clients = new Map<number, TestClient>();

  constructor(
    seed = 1,
    private readonly settings: Record<string, string> = {},
    profile?: Build,
  ) {
    super(seed, profile);
  }

  /** Starts an empty node, a little after the last, so that their ticks are out of step. */
  add(): number {
    const port = FIRST_PORT + this.hosts.size;
    const settings = Object.entries({ ...SETTINGS, ...this.settings, port: String(port) });
    const host = clusterHost(
      this.machine(port),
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

  /** Returns how many milliseconds it took. */
  until(done: () => unknown, limitMs = 60_000): number {
    for (let ms = 0; ms <= limitMs; ms += 10) {
      if (done()) return ms;
      this.wait(10);
    }
    throw new Error(`With seed ${this.seed}, this never came true: ${String(done)}`);
  }
}
