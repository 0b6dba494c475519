/** The lab that is open in a world. */
import type { App } from '../../labs/kit/app';
import { Scene } from '../../labs/kit/scene';
import type { World } from '../machines/world';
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
export function openLab(world: World, app: App): Scene {
  const leftovers = benchOf(world)?.scene.keys ?? null;
  closeLab(world);
  const plot = new Plot(world);
  const scene = new Scene(plot, app, leftovers);
  benches.set(world, { scene, plot });
  world.lab = {
    id: app.choice.lab,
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
