/** Carries out a `:lab` line. */
import { decodeUtf8 } from '../../engine/data/bytes';
import { loadApp } from '../../labs/kit/app';
import type { Lab } from '../../labs/kit/lab';
import { CAUSES } from '../../labs/kit/sandbox/limits';
import type { Scene } from '../../labs/kit/scene';
import { borrowed, normalized } from '../../labs/kit/source';
import type { Worker } from '../../labs/kit/worker';
import type { Localized, RunLine } from '../api';
import { formatDuration } from '../console/duration';
import { done, type Outcome, refusal } from '../console/outcome';
import { argumentsOf } from '../console/words';
import type { Runner } from '../run/runner';
import type { Refused } from '../machines/targets';
import type { World } from '../machines/world';
import type { Choice } from './api';
import { benchOf, closeLab, openLab } from './bench';
import { readChoice } from './choice';
import { keepEdit, withEdit } from './edits';
import { VERBS } from '../console/lab-directives';
import { listing, placeOf } from './listing';
import { LAB } from './messages';
import { obstacle } from './obstacle';
import { listLabs } from './service';
import { LONGEST_START, LONGEST_STEP, SETTLING } from './timing';

const MOST_NAMES = 50;
const TOLD_STEPS = 50;

type Result = Localized[] | Refused;

/** A short stretch, which nothing interrupts but a script that has used up its time. */
async function runWhile(
  { world: { clock }, driver }: Runner,
  going: () => boolean,
  micros: number,
): Promise<void> {
  const limit = clock.now + micros;
  while (going() && !driver.scriptIsSpent()) {
    if (clock.hold) await clock.hold;
    if (!clock.runNext(limit)) return driver.runUntil(limit);
  }
  return driver.runUntil(clock.now);
}

const faultOf = ({ fault }: Scene): Localized[] => (fault ? [LAB.fault(fault)] : []);
const standing = (scene: Scene): Localized[] => [LAB.counts(scene.frame()), ...faultOf(scene)];

async function start(runner: Runner, lab: Lab, choice: Choice): Promise<Result> {
  const { world } = runner;
  const refused = obstacle(world, lab);
  if (refused) return { refused };
  const app = await loadApp(lab, choice);
  if ('cause' in app) return { refused: LAB.badCode(app) };

  keepEdit(world, choice);
  const scene = openLab(world, app);
  await runWhile(runner, () => scene.running && scene.beganAt === null, LONGEST_START);
  // The rehashes of filling Redis are not news.
  runner.background.take();
  if (world.networked) await runner.joinNetwork();
  if (choice.source !== undefined) return startedEdited(runner, scene);
  if (scene.beganAt !== null) return [LAB.started(scene.frame())];
  closeLab(world);
  await runner.driver.runUntil(runner.now);
  return [LAB.failed(scene.failure ?? 'timeout')];
}

/** A lab whose code has failed stays open, so that the code can be mended. */
async function startedEdited(runner: Runner, scene: Scene): Promise<Localized[]> {
  const unready = { line: scene.active?.line ?? null, cause: CAUSES.unready, worker: null };
  if (scene.beganAt === null) scene.abort({ ...(scene.fault ?? unready), fatal: true });
  await runner.driver.runUntil(runner.now);
  if (!scene.running) return faultOf(scene);
  return [LAB.started(scene.frame()), LAB.edited([...(await borrowed(scene.lab, scene.choice)).keys()])];
}

function edit(runner: Runner, { lab, choice }: Scene, words: string[]): Promise<Result> | Refused {
  if (words.length !== 1) return { refused: LAB.oneCode };
  return start(runner, lab, { ...choice, source: normalized(decodeUtf8(argumentsOf(words[0]!)![0]!)) });
}

async function steer(
  runner: Runner,
  scene: Scene,
  verb: 'step' | 'pause' | 'resume' | 'crash',
  names: string[],
): Promise<Result> {
  const known = scene.workers.map(({ name }) => name);
  if (names.length === 0) return { refused: LAB.noWorker(undefined, known) };
  if (names.length > MOST_NAMES) return { refused: LAB.tooManyWorkers(MOST_NAMES) };
  const machine = [...scene.machines].find(([name]) => name.toLowerCase() === names.join().toLowerCase());
  if (machine && verb === 'crash') {
    machine[1].crash();
    await runner.driver.runUntil(runner.now + SETTLING);
    return [LAB.machineDown(machine[0])];
  }
  const workers: Worker[] = [];
  for (const word of names) {
    const worker = scene.workers.find(({ name }) => name.toLowerCase() === word.toLowerCase());
    if (!worker) return { refused: LAB.noWorker(word, known) };
    if (worker.crashed && verb !== 'resume') return { refused: LAB.crashed(worker.name) };
    workers.push(worker);
  }

  const { last } = scene.journal;
  const before = scene.frame();
  for (const worker of workers) {
    if (!scene.running || (worker.crashed && verb !== 'resume')) continue;
    const over = verb === 'step' ? worker.step() : (worker[verb](), () => true);
    await runWhile(runner, () => scene.running && !over(), LONGEST_STEP);
    await runner.driver.runUntil(runner.now + SETTLING);
  }

  const frame = scene.frame();
  const moved = [...new Set(workers.map(({ name }) => name))];
  const unfinished = new Set(before.steps.filter(({ result }) => result === null).map(({ id }) => id));
  const steps = frame.steps.filter(
    ({ id, worker, background }) =>
      (id > last || unfinished.has(id)) && !background && moved.includes(worker),
  );
  const found = frame.violations.filter((violation) => !before.violations.includes(violation));
  return [
    ...steps.slice(-TOLD_STEPS).map(LAB.step),
    ...(verb === 'step' && scene.running ? moved.flatMap((name) => placeOf(frame, name)) : []),
    ...found.map(LAB.violation),
    ...(frame.fault === before.fault ? [] : faultOf(scene)),
  ];
}

async function finish(runner: Runner, scene: Scene, line: RunLine): Promise<Result> {
  if (scene.byHand) return { refused: LAB.noEnd };
  const { driver } = runner;
  const over = (): boolean => driver.scriptIsSpent() || scene.fault?.fatal === true;
  if (scene.running) await driver.idle(scene.beganAt! + scene.durationMs * 1000, over);
  if (scene.running) line.text = `:wait ${formatDuration(runner.now - line.at)}`;
  return standing(scene);
}

async function act(runner: Runner, line: RunLine, [word, ...rest]: string[]): Promise<Result> {
  const verb = VERBS.find((known) => known === word!.toLowerCase());
  // `:lab search` goes to the finder instead.
  if (!verb || verb === 'search') return { refused: LAB.noVerb(word, VERBS) };
  if (verb === 'start' || verb === 'race') {
    const read = await readChoice(rest, verb === 'race');
    return 'refused' in read ? read : start(runner, read.lab, withEdit(runner.world, read.choice));
  }
  const scene = benchOf(runner.world)?.scene;
  if (!scene) return { refused: LAB.notRunning };
  if (verb === 'edit') return edit(runner, scene, rest);
  if (verb === 'step' || verb === 'pause' || verb === 'resume' || verb === 'crash') {
    if (scene.running) return steer(runner, scene, verb, rest);
    return { refused: scene.fault?.fatal ? LAB.fault(scene.fault) : LAB.notRunning };
  }
  if (rest.length > 0) return { refused: LAB.nothingAfter(verb) };
  if (verb === 'code') return [listing(scene.frame())];
  if (verb === 'revert') return start(runner, scene.lab, { ...scene.choice, source: undefined });
  if (verb === 'finish') return finish(runner, scene, line);
  closeLab(runner.world);
  await runner.driver.runUntil(runner.now + SETTLING);
  return [LAB.counts(scene.frame())];
}

async function report(world: World): Promise<Localized[]> {
  const scene = benchOf(world)?.scene;
  return [...(scene?.running ? [] : [LAB.list(await listLabs())]), ...(scene ? standing(scene) : [])];
}

export async function performLab(runner: Runner, line: RunLine, words: string[]): Promise<Outcome> {
  const result = await (words.length === 0 ? report(runner.world) : act(runner, line, words));
  if ('refused' in result) return refusal(result.refused, runner.now);
  // Unlike a hint, this is the line's own output, which a script prints with the replies.
  const output = result.map((text) => ({ kind: 'help', text }) as const);
  return done(line, runner.now, output);
}
