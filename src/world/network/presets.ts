/** The ready-made topologies. They are started some seconds before time 0, and find each other as real ones do. */
import { quote } from '../../engine/data/display';
import type { World } from '../machines/world';
import type { Topology } from './api';
import { passwordOf } from '../machines/login';

export const MASTER_NAME = 'mymaster';
/** A Sentinel's port is this far above a data node's. */
export const SENTINEL_PORTS = 20_000;
export const CLUSTER_CONF = 'cluster-node-timeout 5000\n';

const SECOND = 1_000_000;
/** A diskless master waits five seconds for more replicas before it forks. */
const TO_SYNC = 8 * SECOND;
/** Sentinels say hello every two seconds. */
const TO_MEET = 6 * SECOND;
const TO_FORM = 30 * SECOND;

export interface Watch {
  name: string;
  master: number;
  quorum: number;
  downAfter: number;
}

/** Relative to the first. */
export const PRESET_PORTS: Record<Topology, number[]> = {
  single: [0],
  replicas: [0, 1, 2],
  sentinel: [0, 1, 2, SENTINEL_PORTS, SENTINEL_PORTS + 1, SENTINEL_PORTS + 2],
  cluster: [0, 1, 2, 3, 4, 5],
};

export const usualWatch = (master: number): Watch => ({
  name: MASTER_NAME,
  master,
  quorum: 2,
  downAfter: 5000,
});

function passwordLine(world: World, start: string): string {
  const password = passwordOf(world);
  return password ? `${start} ${quote(password)}\n` : '';
}

/** Any data node may become a replica, so each has the password. */
export function redisConf(world: World, master: number | null): string {
  return (master === null ? '' : `replicaof 127.0.0.1 ${master}\n`) + passwordLine(world, 'masterauth');
}

export function sentinelConf(world: World, { name, master, quorum, downAfter }: Watch): string {
  return `sentinel monitor ${name} 127.0.0.1 ${master} ${quorum}
sentinel down-after-milliseconds ${name} ${downAfter}
${passwordLine(world, `sentinel auth-pass ${name}`)}`;
}

export function settle(world: World, topology: Exclude<Topology, 'single'>): void {
  const { clock, port: first, commandLine: settings } = world;
  const ports = PRESET_PORTS[topology].map((offset) => first + offset);
  if (topology === 'cluster') {
    clock.now = -TO_FORM;
    for (const port of ports) world.add({ kind: 'cluster', port, settings, conf: CLUSTER_CONF });
    world.desk!.form(ports, 1);
  } else {
    clock.now = -TO_SYNC - (topology === 'sentinel' ? TO_MEET : 0);
    for (const port of ports.slice(0, 3))
      world.add({ kind: 'redis', port, settings, conf: redisConf(world, port === first ? null : first) });
    clock.runUntil(clock.now + TO_SYNC);
    for (const port of ports.slice(3))
      world.add({ kind: 'sentinel', port, conf: sentinelConf(world, usualWatch(first)) });
  }
  clock.runUntil(0);
}
