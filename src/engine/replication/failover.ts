/** `FAILOVER`: a master holds back its writes until a replica has them all, and then the two swap roles. */
import type { Server } from '../server/server';

interface Target {
  ip: string;
  port: number;
}

export interface Plan {
  /** Null for whichever catches up first. */
  target: Target | null;
  /** Unix milliseconds. */
  deadline: number | null;
  /** At the deadline it goes ahead instead of giving up, and loses what the target lacks. */
  force: boolean;
}

export class Failover {
  plan: Plan | null = null;
  /** It is a replica already, and its `PSYNC` asks the target to take over. */
  switching = false;

  constructor(private readonly server: Server) {}

  get state(): string {
    return this.switching ? 'failover-in-progress' : this.plan ? 'waiting-for-sync' : 'no-failover';
  }

  /**
   * Even a ping would move the offset that the replica has to reach. Redis minds that in a `CLUSTER FAILOVER`, which
   * has no plan here, and in a `FAILOVER` with a deadline.
   */
  get holdsStream(): boolean {
    const { plan } = this;
    return this.server.pause.isFor('failover') && (!plan || plan.deadline !== null);
  }

  start(plan: Plan): void {
    const { machine, pause } = this.server;
    this.plan = plan;
    machine.notice(`FAILOVER requested to ${nameOf(plan.target)}.`);
    pause.start('write', Infinity, 'failover');
    machine.announce('repl.handOver', { stage: 'waiting', target: plan.target?.port ?? null });
  }

  /** `updateFailoverStatus` */
  update(): void {
    const { plan } = this;
    if (!plan || this.switching) return;
    const { machine, replication } = this.server;
    if (plan.deadline !== null && plan.deadline <= machine.date) {
      if (!plan.force) return this.abort('Replica never caught up before timeout');
      machine.notice(`FAILOVER to ${nameOf(plan.target)} time out exceeded, failing over.`);
      return this.switchTo(plan.target!);
    }
    const ready = [...replication.replicas.all].find(
      ({ acked, greeting }) => acked === replication.offset && isAt(greeting, plan.target ?? greeting),
    );
    if (!ready) return;
    plan.target ??= ready.greeting;
    machine.notice(`Failover target ${nameOf(plan.target)} is synced, failing over.`);
    this.switchTo(plan.target);
  }

  answered(accepted: boolean): void {
    if (accepted) this.end('done');
    else this.abort('Failover target rejected psync request');
  }

  abort(why: string): void {
    this.server.machine.notice(`FAILOVER to ${nameOf(this.plan!.target)} aborted: ${why}`);
    if (this.switching) this.server.replication.promote();
    this.end('aborted');
  }

  private switchTo({ ip, port }: Target): void {
    this.switching = true;
    this.server.machine.announce('repl.handOver', { stage: 'switching', target: port });
    this.server.replication.follow(port, ip);
  }

  private end(stage: 'done' | 'aborted'): void {
    const target = this.plan!.target?.port ?? null;
    this.plan = null;
    this.switching = false;
    this.server.pause.end('failover');
    this.server.machine.announce('repl.handOver', { stage, target });
  }
}

export function isAt(one: Target, other: Target): boolean {
  return one.port === other.port && one.ip.toLowerCase() === other.ip.toLowerCase();
}

function nameOf(target: Target | null): string {
  return target ? `${target.ip}:${target.port}` : 'any replica';
}
