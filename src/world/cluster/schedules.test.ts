/** Seeded schedules of resharding, with faults and without. `REDSCOPE_SEEDS=1000` runs the full sweep. */
import { expect, it } from 'vitest';
import { Random } from '../../engine/machine/random';
import { Session } from '../session';
import { eventsOf, printed, see } from '../session.test-helpers';
import { portsFrom } from './bed.test-helpers';

const SEEDS = Number(process.env.REDSCOPE_SEEDS ?? 3);
const TIMEOUT = 30_000 + SEEDS * 10_000;
const PORTS = portsFrom(6379, 6);
/** Slots 3300, 5061, 7365 and 12182. */
const TAGS = { b: 3300, bar: 5061, c: 7365, foo: 12_182 };

class Schedule {
  session = new Session({ now: () => 0, pause: async () => {} });
  script = [];
  text = '';

  constructor(seed) {
    this.seed = seed;
    this.random = new Random(seed, 'schedule');
  }

  /** A failure names the seed, and the script that `redscope run` can replay. */
  static async play(seed, scenario) {
    const schedule = new Schedule(seed);
    await schedule.session.create({ seed, startDate: Date.UTC(2024, 0, 1), topology: 'cluster' });
    try {
      await scenario(schedule);
    } catch (cause) {
      throw new Error(`--topology cluster --seed ${seed}\n${schedule.script.join('\n')}`, { cause });
    }
    return schedule;
  }

  pick(choices) {
    return choices[this.random.below(choices.length)];
  }

  async run(lines) {
    this.script.push(lines);
    const text = printed(await this.session.submit(1, lines));
    this.text += `${text}\n`;
    return text;
  }

  frame() {
    return see(this.session, 'network');
  }

  async masters() {
    const { nodes } = await this.frame();
    return nodes.filter(({ role, state }) => role === 'master' && state === 'up').map(({ port }) => port);
  }

  /** In the background, and slowly, through a slot that has keys. */
  async reshard() {
    const to = this.pick(await this.masters()) ?? 6379;
    const slot = this.pick(Object.values(TAGS));
    const pace = `--cluster-pipeline ${1 + this.random.below(3)} --pause ${this.pick([20, 100, 300])}ms &`;
    const tool = this.pick([
      `:cluster move ${slot - 1}-${slot + 1} ${to}`,
      `:cluster move ${slot} ${to}`,
      `redis-cli --cluster reshard 127.0.0.1:${to} --cluster-from all --cluster-to ${to} --cluster-slots 9 --cluster-yes`,
    ]);
    await this.run(`${tool} ${pace}`);
  }

  async fault() {
    const [one, other] = [this.pick(PORTS), this.pick(PORTS)];
    const side = PORTS.filter(() => this.random.below(3) === 0);
    const rest = PORTS.filter((port) => !side.includes(port));
    await this.run(
      this.pick([
        `:crash ${one}`,
        `:powercut ${one}`,
        `:pause ${one}`,
        `:isolate ${one}`,
        side.length > 0 && rest.length > 0 ? `:partition ${side.join(' ')} / ${rest.join(' ')}` : ':heal',
        one === other ? ':cluster stop' : `:partition ${one} -> ${other}`,
      ]),
    );
  }

  async heal() {
    await this.run(':heal');
    for (const { port, state } of (await this.frame()).nodes)
      if (state !== 'up') await this.run(`${state === 'paused' ? ':resume' : ':restart'} ${port}`);
  }

  /** A node whose `MIGRATE` lost its answer serves nobody until that times out, a minute later. */
  async awaitAnswer(port) {
    let text = await this.run(`:on ${port} PING`);
    for (let waits = 0; waits < 12 && !text.includes('PONG'); waits++) text = await this.run(':wait 5s');
  }

  async fill() {
    for (const tag of Object.keys(TAGS))
      await this.run(`MSET ${Array.from({ length: 8 }, (_, n) => `{${tag}}${n} ${n}`).join(' ')}`);
  }

  /** Every node is up, has no slot open, and gives each of the slots the same one owner. */
  async expectAgreement() {
    const views = (await this.frame()).nodes.map(({ cluster }) => ({
      state: cluster.state,
      open: [...cluster.migrating, ...cluster.importing],
      owners: cluster.nodes
        .filter(({ slotCount }) => slotCount > 0)
        .map(({ port, slots }) => ({ port, slots })),
    }));
    const { owners } = views[0];
    expect(views).toEqual(PORTS.map(() => ({ state: 'ok', open: [], owners })));
    const ranges = owners.flatMap(({ slots }) => slots).sort(([a], [b]) => a - b);
    expect([...ranges.map(([first]) => first), 16_384]).toEqual([0, ...ranges.map(([, last]) => last + 1)]);
  }
}

async function withFaults(schedule) {
  await schedule.fill();
  for (let round = 0; round < 3; round++) {
    await schedule.reshard();
    await schedule.run(`:wait ${1 + schedule.random.below(900)}ms`);
    await schedule.fault();
    await schedule.run(`:wait ${schedule.pick([1, 4, 9, 12])}s`);
    if (schedule.random.below(3) > 0) await schedule.heal();
  }
  await schedule.heal();
  await schedule.run(':wait 15s\n:cluster stop');
  for (const port of PORTS) await schedule.awaitAnswer(port);
  await schedule.run(':wait 15s');
  if (/\[(ERR|WARNING)\]/.test(await schedule.run('redis-cli --cluster check 127.0.0.1:6379')))
    await schedule.run(`redis-cli --cluster fix 127.0.0.1:6379 --cluster-yes --cluster-replace\n:wait 10s`);
  await schedule.expectAgreement();
}

it(
  'agrees on one owner for each slot after healing and, where needed, fix',
  async () => {
    const reached = { failover: 0, fix: 0 };
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { session, text } = await Schedule.play(seed, withFaults);
      const events = await eventsOf(session);
      reached.failover += Number(events.some(({ kind }) => kind === 'cluster.promoted'));
      reached.fix += Number(text.includes('>>> Fixing open slot'));
    }
    expect(Math.min(reached.failover, reached.fix)).toBeGreaterThanOrEqual(SEEDS / 8);
  },
  TIMEOUT,
);

it(
  'loses no acknowledged write while slots move without a fault',
  async () => {
    let asked = 0;
    for (let seed = 1; seed <= SEEDS; seed++) {
      await Schedule.play(seed, async (schedule) => {
        await schedule.run(':app rate 200\n:wait 1s');
        for (let round = 0; round < 2; round++) {
          const first = schedule.random.below(16_000);
          await schedule.run(
            `:cluster move ${first}-${first + 40} ${schedule.pick([6379, 6380, 6381])} --pause 10ms`,
          );
          await schedule.run(':wait 500ms');
        }
        const { ledger } = (await schedule.frame()).app;
        expect(ledger).toMatchObject({ lost: 0, refused: 0, unanswered: 0 });
        expect(ledger.acknowledged).toBeGreaterThan(200);
        await schedule.expectAgreement();

        // Random keys seldom meet the one slot that is open, so these are aimed at it.
        const to = schedule.pick([6380, 6381]);
        await schedule.run(
          `:app off\n:cluster move 5061 6379\nMSET {bar}0 0 {bar}1 0 {bar}2 0 {bar}3 0\n:wait 500ms`,
        );
        await schedule.run(`:cluster move 5061 ${to} --cluster-pipeline 1 --pause 30ms &`);
        const counts = [0, 0, 0, 0, 0, 0];
        for (let write = 0; write < 30; write++) {
          const key = schedule.random.below(counts.length);
          expect(await schedule.run(`INCR {bar}${key}\n:wait 15ms`)).toContain(`(integer) ${++counts[key]}`);
          const { journeys } = await see(schedule.session, 'slots', { slot: null, key: null });
          asked += Number(journeys[0].hops.some(({ outcome }) => outcome === 'ASK'));
        }
        await schedule.run(':wait 1s');
        for (const [key, count] of counts.entries())
          expect(await schedule.run(`INCRBY {bar}${key} 0`)).toContain(`(integer) ${count}`);
        await schedule.expectAgreement();
      });
    }
    expect(asked).toBeGreaterThan(SEEDS);
  },
  TIMEOUT,
);
