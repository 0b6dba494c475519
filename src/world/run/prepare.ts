/** Fetches the code that a world or a line needs. */
import { fetchUncommon, isUncommon } from '../../engine/commands/on-demand';
import { COMMAND_SPECS } from '../../engine/commands/specs';
import { foldCase } from '../../engine/data/bytes';
import { type Build, loadProfile } from '../../engine/machine/profile';
import type { Instruction } from '../console/action';
import { hasPart, keepPart, type PartName } from '../machines/parts';
import type { Topology } from '../network/api';

const SOURCES = {
  network: () => import('../network'),
  sentinel: () => import('../../engine/sentinel'),
  cluster: () => import('../../engine/cluster'),
  desk: () => import('../cluster'),
  parser: () => import('../console/parse'),
  survey: () => import('../console/survey'),
};

const NEEDS: Record<Topology, PartName[]> = {
  single: [],
  replicas: ['network'],
  sentinel: ['network', 'sentinel'],
  cluster: ['network', 'cluster', 'desk'],
};

export async function loadParts(topology: Topology): Promise<void> {
  await Promise.all(NEEDS[topology].map(async (name) => keepPart(name, await SOURCES[name]())));
  // Sentinels and the cluster's tools send INFO and CONFIG by themselves.
  if (topology !== 'single') await fetchUncommon();
}

/** To be awaited before a world is made of this header. */
export async function prepare({ profile, topology }: { profile: Build; topology: Topology }): Promise<void> {
  await Promise.all([loadProfile(profile), loadParts(topology)]);
}

export async function loadParser(): Promise<void> {
  if (!hasPart('parser')) keepPart('parser', await SOURCES.parser());
}

/** To be awaited before a line is carried out. A script, a restart or another `:` line could lead to any command. */
export async function prepareFor(instruction: Instruction): Promise<void> {
  await loadParser();
  if (instruction.kind === 'survey') keepPart('survey', await SOURCES.survey());
  const spec = instruction.kind === 'command' && COMMAND_SPECS.get(foldCase(instruction.args[0]!));
  if (spec && !isUncommon(spec) && !['scripting', 'server'].includes(spec.group)) return;
  await fetchUncommon();
}

export const TOPOLOGIES = Object.keys(NEEDS) as Topology[];
