/** A master, its replicas and their Sentinels in virtual time, for tests. Times here are milliseconds. */
import { bytes, toArray } from '../data/bytes';
import { CONFIG_FILE, Host } from '../host';
import { type MasterBelief, frameSentinel } from '../inspect/sentinel-frame';
import type { EventKind, NodeEvent } from '../events';
import type { Build } from '../machine/profile';
import { Random } from '../machine/random';
import { type Plain, TestNetwork, plain } from '../testing-network';
import { sentinelHost } from '.';

export const MASTER = 6379;

interface Layout {
  seed?: number;
  profile?: Build;
  /** The lines of each replica's `redis.conf`. */
  replicas?: string[];
  sentinels?: number;
  quorum?: number;
  /** Lines for every data node, and for every Sentinel. */
  nodeConf?: string;
  conf?: string;
}

interface Line {
  port: number;
  /** Since the last `mark`. */
  at: number;
  text: string;
}

export class Deployment extends TestNetwork {
  readonly nodes: number[] = [];
  readonly sentinels: number[] = [];
  readonly random: Random;
  private markedAt = 0;

  /** The Sentinels have only just started. */
  constructor({
    seed = 1,
    profile,
    replicas = ['', ''],
    sentinels = 3,
    quorum = 2,
    nodeConf = '',
    conf = '',
  }: Layout = {}) {
    super(seed, profile);
    this.random = new Random(seed, 'test');
    this.addNode(MASTER, nodeConf);
    replicas.forEach((own, index) =>
      this.addNode(MASTER + 1 + index, `${nodeConf}\nreplicaof 127.0.0.1 ${MASTER}\n${own}`),
    );
    this.wait(1500);
    const watch = `sentinel monitor mymaster 127.0.0.1 ${MASTER} ${quorum}\nsentinel down-after-milliseconds mymaster 5000`;
    for (let i = 0; i < sentinels; i++) {
      this.addSentinel(26_379 + i, `${watch}\n${conf}`);
      this.wait(this.random.below(50));
    }
  }

  /** Everyone knows everyone, and the timers stand anywhere. */
  static settled(layout?: Layout): Deployment {
    const deployment = new Deployment(layout);
    deployment.wait(4000 + deployment.random.below(2000));
    return deployment.mark();
  }

  get now(): number {
    return (this.clock.now - this.markedAt) / 1000;
  }

  addNode(port: number, conf: string): void {
    const host = new Host(this.machine(port), [[bytes('port'), bytes(String(port))]]);
    host.disk.put(CONFIG_FILE, toArray(bytes(`repl-diskless-sync-delay 0\n${conf}\n`)));
    this.nodes.push(port);
    this.hosts.set(port, host);
    host.start();
  }

  addSentinel(port: number, conf: string): void {
    this.sentinels.push(port);
    this.hosts.set(port, sentinelHost(this.machine(port), `port ${port}\n${conf}\n`));
    this.host(port).start();
  }

  /** Times, logs and events count from here. */
  mark(): this {
    this.markedAt = this.clock.now;
    this.events = [];
    for (const { log } of this.hosts.values()) log.lines.length = 0;
    return this;
  }

  /** Waits for the next event of a kind. */
  until<K extends EventKind>(kind: K, patience = 60_000): Extract<NodeEvent, { kind: K }> {
    const limit = this.clock.now + patience * 1000;
    for (let next = this.events.length; ; next++) {
      while (next === this.events.length) if (!this.clock.runNext(limit)) throw new Error(`No ${kind} came`);
      if (this.events[next]!.kind === kind) return this.events[next] as Extract<NodeEvent, { kind: K }>;
    }
  }

  all<K extends EventKind>(kind: K): Extract<NodeEvent, { kind: K }>[] {
    return this.events.filter((event): event is Extract<NodeEvent, { kind: K }> => event.kind === kind);
  }

  /** On a connection of its own. An error begins with `-`. */
  ask(port: number, line: string): Plain {
    const client = this.connect(port);
    const { reply } = client.run(line);
    client.socket.close();
    return plain(reply);
  }

  belief(port: number): MasterBelief {
    return frameSentinel(this.host(port).latest!)!.masters[0]!;
  }

  /** The lines that begin so, in order of time, without those about saving the file. */
  logged(start: string, ports: readonly number[] = this.sentinels): Line[] {
    const lines = ports.flatMap((port) =>
      this.host(port).log.lines.map(({ text }) => {
        const [, date, message] = /^\S+ (.{24}) . (.*)$/s.exec(text)!;
        const at = Date.parse(`${date} GMT`) - this.clock.startDate - this.markedAt / 1000;
        return { port, at, text: message! };
      }),
    );
    return lines
      .filter(({ text }) => text.startsWith(start) && !text.startsWith('Sentinel new configuration'))
      .sort((a, b) => a.at - b.at);
  }
}
