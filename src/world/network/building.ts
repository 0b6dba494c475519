/** Changing a topology by hand: adding and removing nodes, and putting them on hosts. */
import { bytes, encodeUtf8 } from '../../engine/data/bytes';
import { label } from '../../engine/data/display';
import type { ConfigFile } from '../../engine/server/config/file';
import type { Addition, InstructionOf } from '../console/action';
import { describeRefused } from '../files/messages';
import { LIMITS } from '../common/limits';
import type { Localized } from '../common/localized';
import type { Node } from '../machines/node';
import { type Operated, type Refused, resolveTargets, settingsProblem } from '../machines/targets';
import type { NewNode, World } from '../machines/world';
import { masterFor, prevailingBelief } from './authority';
import { BUILDING } from './messages';
import { APP_SITE } from './outlets';
import { CLUSTER_CONF, redisConf, SENTINEL_PORTS, sentinelConf, usualWatch } from './presets';

type Plan = { node: Omit<NewNode, 'port'>; port?: number; master: number | null; notes: Localized[] };

const BUS_PORTS = 10_000;
const LAST_PORT = 65_535;

const portsOf = ({ kind, port }: Pick<Node, 'kind' | 'port'>): number[] =>
  kind === 'cluster' ? [port, port + BUS_PORTS] : [port];

function fromConf(conf: string, { refused, ignored, listening }: ConfigFile): Plan | Refused {
  const fault = refused.find(({ tidied }) => !tidied);
  const quoted = (line: number): string => label(encodeUtf8(conf.split('\n')[line - 1] ?? ''));
  if (fault) return { refused: BUILDING.confRefused(quoted(fault.line), describeRefused(fault, '7.0')) };
  const elsewhere = /^sentinel\s+monitor\s+\S+\s+(?!["']?(?:127\.0\.0\.1|localhost)\b)(\S+)/im.exec(
    conf,
  )?.[1];
  const idle = [...new Set(ignored.map(({ name }) => label(bytes(name))))];
  return {
    node: { kind: 'sentinel', conf: `${conf}\n` },
    port: Number(listening.find(([name]) => name === 'port')?.[1]) || undefined,
    master: null,
    notes: [
      ...(idle.length > 0 ? [BUILDING.confIgnored(idle)] : []),
      ...(elsewhere ? [BUILDING.unreachable(label(encodeUtf8(elsewhere)))] : []),
    ],
  };
}

function plan(world: World, { what, of, settings: own }: Addition, here: Node): Plan | Refused {
  const settings = [...world.commandLine, ...own];
  if (what === 'cluster')
    return { node: { kind: what, settings, conf: CLUSTER_CONF }, master: null, notes: [] };
  if (what === 'node')
    return { node: { kind: 'redis', settings, conf: redisConf(world, null) }, master: null, notes: [] };
  const followed = of === undefined ? masterFor(world, here) : world.nodes.get(of);
  if (followed?.kind !== 'redis') {
    const known = resolveTargets(world, of === undefined ? [] : [String(of)]);
    return 'refused' in known ? known : { refused: BUILDING.noMaster };
  }
  const master = followed.port;
  if (what === 'replica')
    return { node: { kind: 'redis', settings, conf: redisConf(world, master) }, master, notes: [] };
  const watch = { ...usualWatch(master), ...prevailingBelief(world), master };
  return { node: { kind: what, conf: sentinelConf(world, watch) }, master, notes: [] };
}

/** `read` is the Sentinel's reader of its file. */
export function addNodes(
  world: World,
  addition: Addition,
  here: Node,
  read: (conf: string) => ConfigFile,
): Operated {
  const { what, conf } = addition;
  const planned = conf === undefined ? plan(world, addition, here) : fromConf(conf, read(conf));
  if ('refused' in planned) return planned;
  const { node, master, notes } = planned;

  const used = new Set([...world.nodes.values()].flatMap(portsOf));
  const clash = (port: number): number | undefined =>
    portsOf({ kind: node.kind, port }).find((each) => used.has(each));
  let free = planned.port ?? world.port + (what === 'sentinel' ? SENTINEL_PORTS : 0);
  while (planned.port === undefined && clash(free) !== undefined) free++;
  const ports = addition.ports.length > 0 ? addition.ports : [free];
  if (world.nodes.size + ports.length > LIMITS.nodes) return { refused: BUILDING.tooMany };
  if (what === 'replica' && master !== null && !world.budget.mayCopy(null, master, ports.length))
    return { refused: BUILDING.tooHeavy };
  for (const port of ports) {
    const taken = clash(port);
    const needed = portsOf({ kind: node.kind, port });
    if (taken !== undefined) return { refused: BUILDING.taken(taken) };
    if (needed.at(-1)! > LAST_PORT) return { refused: BUILDING.noBusPort };
    for (const each of needed) used.add(each);
  }
  const problem = settingsProblem(addition.settings, here);
  if (problem) return { refused: problem };
  for (const port of ports) world.add({ ...node, port });
  return { notes: [BUILDING.added(what, ports, master), ...notes] };
}

function nodesNamed(world: World, targets: string[]): Node[] | Refused {
  const sites = resolveTargets(world, targets);
  if ('refused' in sites) return sites;
  const stranger = sites.find((site) => !world.nodes.has(Number(site)));
  return stranger
    ? { refused: BUILDING.notNode(stranger) }
    : sites.map((site) => world.nodes.get(Number(site))!);
}

export function removeNodes(world: World, { targets }: InstructionOf<'remove'>): Operated {
  const nodes = nodesNamed(world, targets);
  if ('refused' in nodes) return nodes;
  if (nodes.length === world.nodes.size) return { refused: BUILDING.lastNode };
  const { links } = world.network;
  for (const node of nodes) {
    world.remove(node);
    // A later node on its port starts with sound links.
    for (const { from, to } of links.unusual()) {
      if (from !== node.site && to !== node.site) continue;
      links.set(from, to, links.usual);
      links.mend(from, to);
    }
  }
  return { notes: [] };
}

export function placeNodes(world: World, { name, ports }: InstructionOf<'host'>): Operated {
  if (name === APP_SITE || name === 'fresh' || world.stations.has(name))
    return { refused: BUILDING.reservedName(name) };
  const nodes = nodesNamed(world, ports.map(String));
  if ('refused' in nodes) return nodes;
  for (const node of world.nodes.values()) {
    if (nodes.includes(node)) node.group = name;
    else if (node.group === name) node.group = null;
  }
  return { notes: [] };
}
