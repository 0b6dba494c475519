/** The console lines behind this view's buttons. */
import type { NetworkFrame, NodeFrame } from '../../../world/api';
import { clamp } from '../../kit/drawing/shapes';
import { sizeOf } from './owners';
import type { Span } from './store';

/** A slow move is paced to take about this long. */
const SLOW_MS = 20_000;

export function moveLine(span: Span, port: number, slowly: { keys: number } | null): string {
  const line = `:cluster move ${span.first}-${span.last} ${port}`;
  if (!slowly) return line;
  const pause = clamp(Math.round(SLOW_MS / (sizeOf(span) + slowly.keys)), 1, 1000);
  return `${line} --cluster-pipeline 1 --pause ${pause}ms &`;
}

export const TOOLS = [
  'addMaster',
  'addReplica',
  'rebalance',
  'remove',
  'check',
  'fix',
  'stop',
  'load',
] as const;

export function toolLines(
  { nodes }: NetworkFrame,
  chosen: NodeFrame,
): Record<(typeof TOOLS)[number], string> {
  const members = nodes.filter(({ cluster, state }) => cluster && cluster.nodes.length > 1 && state === 'up');
  const entry = `127.0.0.1:${(members.find((node) => node !== chosen) ?? chosen).port}`;
  const fresh = Math.max(...nodes.filter(({ cluster }) => cluster).map(({ port }) => port)) + 1;
  const add = `:add cluster ${fresh}\nredis-cli --cluster add-node 127.0.0.1:${fresh} ${entry}`;
  // A newcomer takes no keys until gossip has introduced it to all, and a node time-out has passed.
  const settle = '\n:wait 7s';
  return {
    addMaster: add + settle,
    addReplica: `${add} --cluster-slave${settle}`,
    rebalance: `redis-cli --cluster rebalance ${entry} --cluster-use-empty-masters`,
    remove: `redis-cli --cluster del-node ${entry} ${chosen.cluster!.id}`,
    check: `redis-cli --cluster check ${entry}`,
    fix: `redis-cli --cluster fix ${entry} --cluster-yes`,
    stop: ':cluster stop',
    load: ':traffic rate 1000 keys 20000 access zipf reads 50',
  };
}

const FIRST_PORT = 6379;
const PRESET_NODES = 6;
export const SIZES = [12, 18, 30];

/** Turns a fresh preset into a larger one. Its nodes must first forget each other, since `create` takes only empty ones. */
export function presetLines(size: number): string {
  const ports = Array.from({ length: size }, (_, index) => FIRST_PORT + index);
  const addresses = ports.map((port) => `127.0.0.1:${port}`).join(' ');
  return [
    ...ports.slice(0, PRESET_NODES).map((port) => `:on ${port} CLUSTER RESET HARD`),
    `:add cluster ${ports[PRESET_NODES]}-${ports.at(-1)}`,
    `redis-cli --cluster create ${addresses} --cluster-replicas 1 --cluster-yes`,
    ':wait 10s',
  ].join('\n');
}
