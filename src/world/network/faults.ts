/** What can go wrong between machines: a frozen process, a cut, a slow link. */
import type { InstructionOf, Sides } from '../console/action';
import { type Operated, type Refused, resolveTargets, stationsAt } from '../machines/targets';
import type { World } from '../machines/world';
import type { Site } from './api';
import { FAULTS } from './messages';
import { APP_SITE } from './outlets';

/** With those that may yet start, so that a cut holds for them too. */
function allSites({ nodes, stations }: World): Site[] {
  return [
    ...new Set([...[...nodes.values()].map(({ site }) => site), ...stations.keys(), APP_SITE, 'redis-cli']),
  ];
}

interface Pairing {
  sites: Site[];
  /** Null stands for all the rest. */
  others: Site[] | null;
  pairs: [from: Site, to: Site][];
}

/** The directed links that a line is about. With no targets, that is all of them. */
function pair(world: World, { these, those, oneWay }: Sides): Pairing | Refused {
  const sites = resolveTargets(world, these);
  const others = resolveTargets(world, those);
  if ('refused' in sites) return sites;
  if ('refused' in others) return others;
  const both = sites.find((site) => others.includes(site));
  if (both) return { refused: FAULTS.bothSides(both) };
  const near = sites.length > 0 ? sites : allSites(world);
  const far = others.length > 0 ? others : allSites(world).filter((site) => !sites.includes(site));
  const forth = near.flatMap((from) => far.map((to): [Site, Site] => [from, to]));
  const back = oneWay ? [] : forth.map(([from, to]): [Site, Site] => [to, from]);
  return { sites, others: others.length > 0 ? others : null, pairs: [...forth, ...back] };
}

export function signal(
  world: World,
  { kind, targets }: InstructionOf<'pause' | 'resume'>,
  here: number,
): Operated {
  const named = resolveTargets(world, targets.length > 0 ? targets : [String(here)]);
  if ('refused' in named) return named;
  const affected = (site: Site): boolean =>
    stationsAt(world, site).some(({ paused }) => paused === (kind === 'resume'));
  const sites = named.filter(affected);
  if (sites.length === 0) return { refused: FAULTS.nothingTo[kind](named) };
  for (const site of sites) {
    world.announce(site, `world.${kind}`, {});
    for (const station of stationsAt(world, site)) station[kind]();
  }
  return { notes: kind === 'pause' ? [FAULTS.paused(sites)] : [] };
}

export function partition(world: World, instruction: InstructionOf<'partition'>, here: number): Operated {
  const paired = pair(world, {
    ...instruction,
    these: instruction.these.length > 0 ? instruction.these : [String(here)],
  });
  if ('refused' in paired) return paired;
  const { sites, others, pairs } = paired;
  for (const [from, to] of pairs) world.network.links.cut(from, to);
  const rest = allSites(world).filter((site) => !sites.includes(site) && stationsAt(world, site).length > 0);
  world.announce(sites[0]!, 'world.partition', { sites, others: others ?? rest, oneWay: instruction.oneWay });
  return { notes: [FAULTS.cut(sites, others, instruction.oneWay)] };
}

export function heal(world: World, instruction: InstructionOf<'heal'>): Operated {
  const paired = pair(world, instruction);
  if ('refused' in paired) return paired;
  const { links } = world.network;
  const { sites, others, pairs } = paired;
  const meant = (from: Site, to: Site): boolean =>
    others
      ? pairs.some(([a, b]) => a === from && b === to)
      : sites.length === 0 || [from, to].some((end) => sites.includes(end));
  const cut = links.unusual().filter((link) => link.cut && meant(link.from, link.to));
  if (cut.length === 0) return { notes: [FAULTS.nothingCut] };
  for (const { from, to } of cut) links.mend(from, to);
  world.announce(sites[0] ?? cut[0]!.from, 'world.heal', { sites: [...sites, ...(others ?? [])] });
  return { notes: [] };
}

export function alterLinks(
  world: World,
  { delay, bytesPerSecond, ...sides }: InstructionOf<'link'>,
): Operated {
  const paired = pair(world, sides);
  if ('refused' in paired) return paired;
  const { links } = world.network;
  const quality = {
    ...(delay !== undefined && { delay }),
    ...(bytesPerSecond !== undefined && { bytesPerSecond }),
  };
  const sites = [...paired.sites, ...(paired.others ?? [])];
  if (sites.length === 0) links.setAll(quality);
  else for (const [from, to] of paired.pairs) links.set(from, to, quality);
  world.announce(sites[0] ?? world.nodeOr(world.port).site, 'world.link', {
    sites,
    delay: delay ?? null,
    bytesPerSecond: Number.isFinite(bytesPerSecond) ? bytesPerSecond! : null,
  });
  return { notes: [] };
}
