import { expect, test } from 'vitest';
import { bytes } from '../data/bytes';
import { Deployment } from './testing';

const SEEDS = Number(process.env.REDSCOPE_SEEDS ?? 12);
const FAILOVER_TIMEOUT = 10_000;
/**
 * A replica that was cut off needs the end of TILT (30 s), an INFO and a failover's time-out to be corrected. An
 * election that failed is retried after two time-outs.
 */
const HEALING = 30_000 + 6 * FAILOVER_TIMEOUT + 30_000;

/** Returns the script that it has played. */
function abuse(d: Deployment): string[] {
  const ports = [...d.hosts.keys()];
  const script: string[] = [];
  const pick = <T>(items: readonly T[]) => items[d.random.below(items.length)]!;
  // Faults at random would seldom hit the master.
  const victim = () => (d.random.below(2) ? d.belief(pick(d.sentinels)).announced : pick(ports));
  const split = (oneWay: boolean) => {
    const side = [...new Set([victim(), ...ports.filter(() => d.random.below(4) === 0)])];
    const rest = ports.filter((port) => !side.includes(port));
    const [from, to] = d.random.below(2) ? [side, rest] : [rest, side];
    d.partition(from, to, oneWay);
    return `partition ${from.join(' ')} ${oneWay ? '->' : '/'} ${to.join(' ')}`;
  };
  const on = (name: string, port: number | undefined, act: (port: number) => unknown) => {
    if (port !== undefined) act(port);
    return `${name} ${port ?? 'nothing'}`;
  };
  const faults = [
    () => on('crash', victim(), (port) => d.kill(port)),
    () => on('powercut', victim(), (port) => cutPower(d, port)),
    () => on('pause', victim(), (port) => d.pause(port)),
    () => on('restart', victim(), (port) => (d.kill(port), d.host(port).start())),
    () => on('start', pick(ports.filter((port) => !d.host(port).server)), (port) => d.host(port).start()),
    () =>
      on('resume', pick(ports.filter((port) => d.host(port).server?.machine.station.paused)), (port) =>
        d.resume(port),
      ),
    () => split(false),
    () => split(true),
    () => (heal(d), 'heal'),
  ];
  for (let step = 0; step < 10; step++) {
    // Every node is offered a write, and any that takes itself for a master accepts it.
    for (const port of d.nodes.filter((node) => d.host(node).server)) {
      const { socket } = d.connect(port);
      socket.send(bytes(`RPUSH writes ${step}@${port}\r\n`));
      socket.close();
    }
    // Some faults come in the middle of the failover that the last one caused.
    const millis = pick([d.random.below(1000), 5000 + d.random.below(2500), d.random.below(20_000)]);
    script.push(pick(faults)(), `wait ${millis}ms`);
    d.wait(millis);
  }
  return script;
}

function cutPower(d: Deployment, port: number) {
  d.host(port).cutPower();
  d.network.links.setPower(String(port), false);
}

function heal(d: Deployment) {
  d.network.links.mendAll();
  for (const [port, host] of d.hosts) {
    d.resume(port);
    host.start();
  }
}

test(
  'under any faults an epoch has one leader, and after healing there is one master and one dataset',
  () => {
    let failedOver = 0;
    for (let seed = 1; seed <= SEEDS; seed++) {
      const conf = `sentinel failover-timeout mymaster ${FAILOVER_TIMEOUT}`;
      const d = Deployment.settled({ seed, conf, sentinels: seed % 4 === 0 ? 5 : 3 });
      if (seed % 3 === 0) d.network.links.setAll({ delay: 20_000 });
      const story = `seed ${seed}: ${abuse(d).join('; ')}`;
      heal(d);
      d.wait(HEALING);

      const epochs = d.all('sentinel.elected').map(({ vars }) => vars.epoch);
      expect(epochs, story).toEqual([...new Set(epochs)]);
      const ballots = d.all('sentinel.vote').map(({ site, vars }) => `${site} in ${vars.epoch}`);
      expect(ballots, story).toEqual([...new Set(ballots)]);

      const { port: master } = d.belief(d.sentinels[0]!);
      for (const port of d.sentinels)
        expect(d.belief(port), story).toMatchObject({ port: master, sdown: false });
      for (const port of d.nodes) {
        const role = (d.ask(port, 'ROLE') as unknown[]).slice(0, port === master ? 1 : 4);
        expect(role, story).toEqual(
          port === master ? ['master'] : ['slave', '127.0.0.1', master, 'connected'],
        );
        expect(d.ask(port, 'DEBUG DIGEST'), story).toBe(d.ask(master, 'DEBUG DIGEST'));
      }
      if (d.all('sentinel.promoted').length > 0) failedOver++;
    }
    expect(failedOver).toBeGreaterThan(SEEDS / 2);
  },
  SEEDS * 10_000,
);
