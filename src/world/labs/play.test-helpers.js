import { ALL_HANDLERS } from '../../engine/commands/all';
import { DEFAULT_BUILD } from '../../engine/machine/profile';
import { openLab } from './bench';
import { readChoice } from './choice';
import { runAside } from './service';
import { Pacer } from '../common/pacer';
import { World } from '../machines/world';
import { loadApp } from '../../labs/kit/app';
import { LABS } from '../../labs/list';

const pacer = new Pacer({ now: () => -1, pause: async () => {} });

/** Every version of every lab, with the line that starts it. */
export const VERSIONS = (
  await Promise.all(
    Object.entries(LABS).map(async ([id, load]) => {
      const { lab } = await load();
      return Object.entries(lab.versions).map(([name, version]) => ({ id, name, lab, ...version }));
    }),
  )
).flat();

export const wordsOf = ({ id, name }, controls = {}) => [
  id,
  name,
  ...Object.entries(controls).flat().map(String),
];

/** Runs a lab to its end, in a new world that `watch` sees first. */
export async function play(words, seed, watch = () => {}, source) {
  const { lab, choice } = await readChoice(words, false);
  const world = new World({
    seed,
    startDate: 1_700_000_000_000,
    profile: DEFAULT_BUILD,
    handlers: ALL_HANDLERS,
  });
  const scene = openLab(world, await loadApp(lab, { ...choice, source }));
  watch(world, scene);
  await runAside(scene, pacer, () => 0);
  return scene;
}
