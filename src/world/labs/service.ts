/** The worker's answers about labs. */
import { ALL_HANDLERS } from '../../engine/commands/all';
import { encodeUtf8 } from '../../engine/data/bytes';
import { quote } from '../../engine/data/display';
import { type App, loadApp } from '../../labs/kit/app';
import { cardOf } from '../../labs/kit/lab';
import type { Scene } from '../../labs/kit/scene';
import { normalized } from '../../labs/kit/source';
import { LABS } from '../../labs/list';
import type { RunHeader } from '../api';
import type { Pacer } from '../common/pacer';
import { World } from '../machines/world';
import type { Choice, LabCard, LabComparison, LabFrame, LabsApi } from './api';
import { benchOf, openLab } from './bench';
import { withEdit } from './edits';
import { LONGEST_START } from './timing';

export function listLabs(): Promise<LabCard[]> {
  return Promise.all(Object.entries(LABS).map(async ([id, load]) => cardOf(id, (await load()).lab)));
}

export async function labEdit(choice: Choice): ReturnType<LabsApi['labEdit']> {
  const source = normalized(choice.source ?? '');
  const app = await loadApp((await LABS[choice.lab]!()).lab, { ...choice, source });
  if (!('cause' in app)) app.close();
  return { line: `:lab edit ${quote(encodeUtf8(source))}`, fault: 'cause' in app ? app : null };
}

export function labFrame(world: World): LabFrame | null {
  return benchOf(world)?.scene.frame() ?? null;
}

/** Runs a lab to its end in a world that nobody sees. It is still `running` if that was stopped. */
export async function runAside(
  scene: Scene,
  pacer: Pacer,
  progress: (share: number) => number,
): Promise<void> {
  const { clock } = scene;
  while (scene.running && !pacer.stopped) {
    if (clock.hold) await clock.hold;
    clock.runNext();
    if (scene.beganAt === null && clock.now > LONGEST_START) scene.stop();
    if (pacer.due) await pacer.pause({ task: 'compare', fraction: progress(scene.now / scene.durationMs) });
  }
}

export async function compareLab(
  header: RunHeader,
  world: World,
  pacer: Pacer,
): Promise<LabComparison | null> {
  const choice = benchOf(world)?.scene.choice;
  if (!choice) return null;
  const { lab } = await LABS[choice.lab]!();
  const ids = Object.keys(lab.versions);
  const versions: LabComparison['versions'] = [];
  for (const [index, id] of ids.entries()) {
    // Code that does not load is never kept.
    const app = (await loadApp(lab, withEdit(world, { ...choice, version: id, byHand: false }))) as App;
    const scene = openLab(new World({ ...header, handlers: ALL_HANDLERS }), app);
    await runAside(scene, pacer, (share) => (index + share) / ids.length);
    scene.stop();
    if (pacer.stopped) return null;
    versions.push({
      id,
      counts: scene.frame().counts,
      edited: app.choice.source !== undefined,
      fault: scene.fault,
    });
  }
  return { seed: header.seed, versions };
}
