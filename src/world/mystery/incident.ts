/** Stages one stall on connections of its own, and times a reader's requests through it. */
import { bytes } from '../../engine/data/bytes';
import { show } from '../../engine/data/display';
import { SSD } from '../../engine/machine/disk';
import { Connection } from '../clients/connection';
import { LOOPBACK_DELAY } from '../common/loopback';
import type { CauseName } from '../console/mystery-directives';
import type { Runner } from '../run/runner';
import { CAUSES, type Command, COMMON_DATA, RESET } from './causes';

/** Long enough for a save rule of one second, and for an AOF's first rewrite. */
const SETTLING = 2_100_000;
/** Longer than a tick of the server's timer, which is what expires keys and starts saves. */
const WATCH = 130_000;
const DEADLINE_AFTER = 10_000;
/** A server that has not answered by then never will. */
const PATIENCE = 10_000_000;

/** The reader's round trips, in microseconds. */
export interface Timings {
  usual: number;
  slowest: number;
}

/** The work was stopped or, if there is a message, the server would not do it. */
export class Unstaged extends Error {}

export async function stageIncident({ world, driver }: Runner, name: CauseName): Promise<Timings> {
  const { clock, first: node } = world;
  const dial = (): Connection => {
    const socket = node.server.machine.network.connect(node.port, LOOPBACK_DELAY);
    if (!socket) throw new Unstaged('Connection refused');
    return new Connection(clock, socket, { delay: LOOPBACK_DELAY });
  };
  const until = async (over: () => boolean): Promise<void> => {
    if (
      !(await driver.runWhile(
        () => !over(),
        () => ({ task: 'wait', fraction: null }),
      ))
    )
      throw new Unstaged();
  };
  const waitTill = (time: number): Promise<void> => {
    clock.at(Math.max(time, clock.now), () => {});
    return until(() => clock.now >= time);
  };

  const culprit = dial();
  const send = async (commands: Command[] = []): Promise<void> => {
    if (commands.length === 0) return;
    culprit.send(commands.map((words) => words.map((word) => bytes(word))));
    const limit = clock.now + PATIENCE;
    let left = commands.length;
    await until(() => {
      for (let answer; (answer = culprit.receive()); left--)
        if (answer.reply.type === 'error') throw new Unstaged(show(answer.reply.text));
      if (culprit.closed || clock.now > limit) throw new Unstaged('No reply');
      return left === 0;
    });
  };

  const cause = CAUSES[name];
  node.host.disk.speed = SSD;
  await send([...RESET, ...COMMON_DATA]);
  const start = clock.now + SETTLING;
  await send(cause.prepare?.(node, node.server.machine.date + (SETTLING + DEADLINE_AFTER) / 1000));
  await send([['SET', 'price', '99']]);
  await waitTill(start);
  await send([
    ['CONFIG', 'RESETSTAT'],
    ['SLOWLOG', 'RESET'],
  ]);

  const reader = dial();
  const trips: number[] = [];
  let sentAt = 0;
  const ask = (): void => {
    sentAt = clock.now;
    reader.send([[bytes('GET'), bytes('price')]]);
  };
  reader.onNews = () => {
    if (!reader.receive()) return;
    trips.push(clock.now - sentAt);
    ask();
  };
  ask();
  await waitTill(clock.now + DEADLINE_AFTER / 2);
  await send(cause.strike?.(node));
  await waitTill(start + WATCH);
  reader.close();
  culprit.close();
  // The child's end would be announced later, and name the cause.
  await waitTill(clock.now + WATCH);
  const limit = clock.now + PATIENCE;
  await until(() => !node.server.childActive || clock.now > limit);
  await driver.runUntil(clock.now);

  trips.sort((a, b) => a - b);
  return { usual: trips[trips.length >> 1] ?? 0, slowest: trips.at(-1) ?? 0 };
}
