/** Which steps belong to the Expiry, Eviction and Memory views. */
import type { MemorySteps } from '../memory/steps';
import type { StepKind } from '../steps';
import type { Server } from '../server/server';
import { frameEviction } from './eviction-frame';
import { frameExpiry } from './expiry-frame';
import type { ResourceFrame, ResourceView, Step } from './frames';
import type { Focus } from './lens';
import { frameMemory } from './memory-frame';

export type MemoryView = Exclude<ResourceView, 'disk'>;

export const MEMORY_VIEWS = new Map<MemoryView, (server: Server, focus?: Focus) => ResourceFrame>([
  ['expiry', frameExpiry],
  ['eviction', frameEviction],
  ['memory', frameMemory],
]);

const HOMES: Record<keyof MemorySteps, MemoryView> & Partial<Record<StepKind, MemoryView>> = {
  'expire.sample': 'expiry',
  'expire.decide': 'expiry',
  'evict.over': 'eviction',
  'evict.sample': 'eviction',
  'evict.pool': 'eviction',
  'evict.victim': 'eviction',
  'evict.done': 'eviction',
  'evict.refuse': 'eviction',
  'evict.postpone': 'eviction',
  'lfu.access': 'eviction',
  'lazyfree.small': 'memory',
  'lazyfree.value': 'memory',
  'lazyfree.database': 'memory',
  'defrag.start': 'memory',
  'defrag.move': 'memory',
  'defrag.rest': 'memory',
};

/** These come with ordinary commands, and are no reason to leave the key. */
const ROUTINE = new Set<StepKind>(['lfu.access', 'lazyfree.small', 'evict.postpone']);

export function memoryViewOf(kind: StepKind): MemoryView | undefined {
  return HOMES[kind];
}

export function leadAmongResources(steps: readonly Step[]): MemoryView | undefined {
  const step = steps.find(({ kind }) => HOMES[kind] && !ROUTINE.has(kind));
  return step && HOMES[step.kind];
}
