/** Carries out a `:lab` line. */
import type { Scene } from '../../labs/kit/scene';
import type { Worker } from '../../labs/kit/worker';
import type { Localized, RunLine } from '../api';
import { formatDuration } from '../console/duration';
import { done, type Outcome, refusal } from '../console/outcome';
import type { Runner } from '../run/runner';
import type { Refused } from '../machines/targets';
import type { World } from '../machines/world';
import { benchOf, closeLab, openLab } from './bench';
import { readChoice } from './choice';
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

async function start(runner: Runner, words: string[], byHand: boolean): Promise<Result> {
  const { world } = runner;
  const read = await readChoice(words, byHand);
  if ('refused' in read) return read;
  const refused = obstacle(world, read.lab);
  if (refused) return { refused };

  const scene = openLab(world, read.lab, read.choice);
  await runWhile(runner, () => scene.running && scene.beganAt === null, LONGEST_START);
  // The rehashes of filling Redis are not news.
  runner.background.take();
  if (world.networked) await runner.joinNetwork();
  if (scene.beganAt !== null) return [LAB.started(scene.frame())];
  closeLab(world);
  await runner.driver.runUntil(runner.now);
  return [LAB.failed(scene.failure ?? 'timeout')];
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
    ...(verb === 'step' ? moved.flatMap((name) => placeOf(frame, name)) : []),
    ...found.map(LAB.violation),
  ];
}

async function finish(runner: Runner, scene: Scene, line: RunLine): Promise<Result> {
  if (scene.byHand) return { refused: LAB.noEnd };
  const { driver } = runner;
  if (scene.running) await driver.idle(scene.beganAt! + scene.durationMs * 1000, driver.scriptIsSpent);
  if (scene.running) line.text = `:wait ${formatDuration(runner.now - line.at)}`;
  return [LAB.counts(scene.frame())];
}

async function act(runner: Runner, line: RunLine, [word, ...rest]: string[]): Promise<Result> {
  const verb = VERBS.find((known) => known === word!.toLowerCase());
  // `:lab search` goes to the finder instead.
  if (!verb || verb === 'search') return { refused: LAB.noVerb(word, VERBS) };
  if (verb === 'start' || verb === 'race') return start(runner, rest, verb === 'race');
  const scene = benchOf(runner.world)?.scene;
  if (!scene) return { refused: LAB.notRunning };
  if (verb !== 'code' && verb !== 'finish' && verb !== 'stop')
    return scene.running ? steer(runner, scene, verb, rest) : { refused: LAB.notRunning };
  if (rest.length > 0) return { refused: LAB.nothingAfter(verb) };
  if (verb === 'code') return listing(scene.frame());
  if (verb === 'finish') return finish(runner, scene, line);
  closeLab(runner.world);
  await runner.driver.runUntil(runner.now + SETTLING);
  return [LAB.counts(scene.frame())];
}

async function report(world: World): Promise<Localized[]> {
  const frame = benchOf(world)?.scene.frame();
  return [...(frame?.running ? [] : [LAB.list(await listLabs())]), ...(frame ? [LAB.counts(frame)] : [])];
}

export async function performLab(runner: Runner, line: RunLine, words: string[]): Promise<Outcome> {
  const result = await (words.length === 0 ? report(runner.world) : act(runner, line, words));
  if ('refused' in result) return refusal(result.refused, runner.now);
  // Unlike a hint, this is the line's own output, which a script prints with the replies.
  const output = result.map((text) => ({ kind: 'help', text }) as const);
  return done(line, runner.now, output);
}
