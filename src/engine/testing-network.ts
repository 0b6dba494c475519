/** Machines on 0.1 ms links in virtual time, for tests. Replication, Sentinel and Cluster each build on it. */
import { ALL_HANDLERS } from './commands/all';
import type { Host, HostOptions } from './host';
import { Clock } from './machine/clock';
import type { NodeEvent } from './events';
import { Network } from './machine/network';
import { DEFAULT_BUILD } from './machine/profile';
import type { Reply } from './protocol/reply';
import { TestClient } from './testing';

export type Plain = string | number | null | Plain[];

/** An error starts with `-`. */
export function plain(reply: Reply): Plain {
  if ('items' in reply) return reply.items.map(plain);
  if ('text' in reply) return reply.type === 'error' ? `-${reply.text}` : reply.text;
  return 'value' in reply ? Number(reply.value) : null;
}

export class TestNetwork {
  readonly clock = new Clock(Date.UTC(2030, 0));
  readonly network = new Network(this.clock);
  readonly hosts = new Map<number, Host>();
  events: NodeEvent[] = [];

  constructor(
    readonly seed = 1,
    private readonly profile = DEFAULT_BUILD,
  ) {
    this.network.onEvent = (event) => this.events.push(event);
  }

  get ports(): number[] {
    return [...this.hosts.keys()];
  }

  machine(port: number): HostOptions {
    const { clock, network, profile, seed } = this;
    return { clock, network, profile, seed, name: String(port), modelCost: true, handlers: ALL_HANDLERS };
  }

  host(port: number): Host {
    return this.hosts.get(port)!;
  }

  connect(port: number): TestClient {
    return new TestClient(this.host(port).server!);
  }

  kill(...ports: number[]): void {
    for (const port of ports) this.host(port).kill();
  }

  pause(port: number): void {
    this.host(port).server?.machine.station.pause();
  }

  resume(port: number): void {
    this.host(port).server?.machine.station.resume();
  }

  partition(
    side: readonly number[],
    others: readonly number[] = this.ports.filter((port) => !side.includes(port)),
    oneWay = false,
  ): void {
    for (const from of side.map(String))
      for (const to of others.map(String)) {
        this.network.links.cut(from, to);
        if (!oneWay) this.network.links.cut(to, from);
      }
  }

  heal(): void {
    this.network.links.mendAll();
  }

  wait(millis: number): void {
    this.clock.runUntil(this.clock.now + Math.round(millis * 1000));
  }
}
