/** The code that a run has given to versions of labs. A version keeps it for every later start. */
import type { World } from '../machines/world';
import type { Choice } from './api';

const edits = new WeakMap<World, Map<string, string | undefined>>();

const nameOf = ({ lab, version }: Choice): string => `${lab} ${version}`;

export function withEdit(world: World, choice: Choice): Choice {
  return { ...choice, source: edits.get(world)?.get(nameOf(choice)) };
}

export function keepEdit(world: World, choice: Choice): void {
  edits.set(world, (edits.get(world) ?? new Map()).set(nameOf(choice), choice.source));
}
