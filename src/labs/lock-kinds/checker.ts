/** Follows who holds what and who waits for what, from the replies that the workers get. */
import { say } from '../kit/lab';
import type { Scene } from '../kit/scene';

/** A waiter starves once this many who came after it have gone first. */
const OVERTAKERS = 4;

interface Claim {
  /** Its place in the order of first attempts. Null before that, and once it has begun its work. */
  ticket: number | null;
  overtaken: number;
  holds: string[];
  refused: string | null;
  waitsFor: string | null;
}

export class Checker {
  private readonly claims = new Map<string, Claim>();
  private tickets = 0;

  constructor(private readonly scene: Scene) {
    scene.onStep.push((worker, words, reply) => this.hear(worker, words, reply));
  }

  /** Each worker with what it holds, as in `A: x y`. */
  get holders(): string[] {
    return [...this.claims]
      .filter(([, { holds }]) => holds.length > 0)
      .map(([name, { holds }]) => `${name}: ${holds.join(' ')}`);
  }

  /** A job that ends with a lock or a permit has died, or failed, without giving it back. */
  endJob(worker: string): void {
    const holds = (this.scene.running && this.claims.get(worker)?.holds) || [];
    if (holds.includes('taken')) {
      const detail = say(
        `${worker} is gone, and its permit with it.`,
        `${worker} 没了，它的许可也跟着丢了。`,
      );
      this.scene.after(0, () => this.scene.violate('leaked', worker, detail));
    } else if (holds.length > 0)
      this.scene.report(say('a holder dies, and its lease runs on', '持锁者崩溃，租期仍在'));
    this.claims.delete(worker);
  }

  beginWork(worker: string): void {
    const mine = this.claims.get(worker);
    if (!mine) return;
    for (const [name, other] of this.claims) {
      if (other.ticket === null || other.ticket >= mine.ticket! || other.refused === null) continue;
      if (++other.overtaken !== OVERTAKERS) continue;
      const detail = say(
        `${name} is still waiting, and ${OVERTAKERS} who came later have gone first.`,
        `${name} 还在等，已经有 ${OVERTAKERS} 个后来者抢在了前面。`,
      );
      this.scene.violate('starved', name, detail);
    }
    mine.ticket = null;
  }

  private hear(worker: string, [command, script, key]: readonly string[], reply: unknown): void {
    if ((command !== 'EVAL' && command !== 'SUBSCRIBE') || script === 'renew') return;
    let claim = this.claims.get(worker);
    if (!claim) {
      claim = { ticket: this.tickets++, overtaken: 0, holds: [], refused: null, waitsFor: null };
      this.claims.set(worker, claim);
    }
    if (command === 'SUBSCRIBE') {
      claim.waitsFor = claim.refused;
      this.findDeadlock(worker);
    } else if (script === 'unlock' || script === 'return permit') {
      if (claim.holds.includes(key!)) claim.holds.splice(claim.holds.indexOf(key!), 1);
    } else if (reply !== null) claim.refused = key!;
    else {
      claim.holds.push(key!);
      claim.refused = claim.waitsFor = null;
    }
  }

  private findDeadlock(worker: string): void {
    const circle = [worker];
    for (let waiter = worker; circle.length <= this.claims.size; circle.push(waiter)) {
      const key = this.claims.get(waiter)!.waitsFor;
      const holder = [...this.claims].find(([, { holds }]) => key !== null && holds.includes(key))?.[0];
      if (holder === undefined) return;
      if (holder === worker) {
        const detail =
          circle.length === 1
            ? say(`${worker} waits for a lock that it holds itself.`, `${worker} 在等一把自己已经持有的锁。`)
            : say(`${circle.join(' and ')} wait for each other.`, `${circle.join(' 和 ')} 在互相等待。`);
        return this.scene.violate('deadlock', worker, detail);
      }
      waiter = holder;
    }
  }
}
