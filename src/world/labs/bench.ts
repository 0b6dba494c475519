/** The lab that is open in a world. */
import type { Lab } from '../../labs/kit/lab';
import { Scene } from '../../labs/kit/scene';
import type { World } from '../machines/world';
import type { Choice } from './api';
import { Plot } from './plot';

interface Bench {
  scene: Scene;
  plot: Plot;
}

const benches = new WeakMap<World, Bench>();

export function benchOf(world: World): Bench | null {
  return benches.get(world) ?? null;
}

export function closeLab(world: World): void {
  const bench = benchOf(world);
  bench?.scene.stop();
  bench?.plot.clear(bench.scene.lab.destructive === true);
  benches.delete(world);
  world.lab = null;
}

/** It begins once the clock has run for long enough to fill Redis. */
export function openLab(world: World, lab: Lab, choice: Choice): Scene {
  const leftovers = benchOf(world)?.scene.lab.keys ?? null;
  closeLab(world);
  const plot = new Plot(world);
  const scene = new Scene(plot, lab, choice, leftovers);
  benches.set(world, { scene, plot });
  world.lab = {
    id: choice.lab,
    get running() {
      return scene.running;
    },
    get begun() {
      return scene.journal.last;
    },
    get lines() {
      return scene.journal
        .latest()
        .map((step) => ({ at: Math.round((scene.beganAt ?? 0) + step.at * 1000), step }));
    },
  };
  return scene;
}
