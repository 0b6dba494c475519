/** The labs' Lua, on the engine and on a real server. Both get the commands that a run of the lab sent. */
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ALL_HANDLERS } from '../src/engine/commands/all';
import { type Bytes, bytes } from '../src/engine/data/bytes';
import { ReplyParser } from '../src/engine/protocol/reply';
import { TestServer } from '../src/engine/testing';
import { LABS } from '../src/labs/list';
import { type App, loadApp } from '../src/labs/kit/app';
import { openLab } from '../src/world/labs/bench';
import { readChoice } from '../src/world/labs/choice';
import { World } from '../src/world/machines/world';
import { hasRedis, type RealRedis, startRedis } from './real-redis';

/** Of one script, in one run. */
const ENOUGH = 40;
/** These are about connections and nodes, and not about data. */
const LEFT_OUT = new Set(['SUBSCRIBE', 'CONFIG', 'INFO', 'PING', 'REPLICAOF']);

const scriptsIn = (text: string): string[] =>
  [...text.matchAll(/`(-- [^`]*)`/g)].map(([, script]) => script!);

describe.skipIf(!hasRedis)('the labs’ Lua', () => {
  let real: RealRedis;
  beforeAll(async () => void (real = await startRedis()));
  afterAll(() => real.stop());

  /** No time passes in a replay, so a key that had expired is deleted in its place. */
  async function record(id: string, version: string): Promise<Bytes[][]> {
    const read = await readChoice([id, version], false);
    if ('refused' in read) throw new Error(read.refused.en);
    const world = new World({ seed: 1, startDate: 0, profile: real.profile, handlers: ALL_HANDLERS });
    const scene = openLab(world, (await loadApp(read.lab, read.choice)) as App);
    const scripts = scriptsIn(scene.frame().code.en);
    const runs = new Map(scripts.map((script) => [script, 0]));
    const requests: Bytes[][] = [];
    world.network.onFlight = ({ from, to, data }) => {
      if (from !== 'app' || to !== String(scene.primary) || data === null) return;
      const parser = new ReplyParser();
      parser.feed(data as Bytes);
      const request = (parser.next()!.reply as { items: { text: Bytes }[] }).items.map(({ text }) => text);
      const [name, script, , key] = request;
      if (name === 'EVAL') {
        runs.set(script!, runs.get(script!)! + 1);
        if (!scene.peek(key!)) requests.push([bytes('DEL'), key!]);
      }
      if (!LEFT_OUT.has(name!)) requests.push(request);
    };
    while (scene.running && [...runs.values()].some((count) => count < ENOUGH)) {
      if (world.clock.hold) await world.clock.hold;
      world.clock.runNext();
    }
    return requests;
  }

  const withLua = Object.keys(LABS)
    .map((id) => [id, scriptsIn(readFileSync(`src/labs/${id}/app.js`, 'utf8'))] as const)
    .filter(([, scripts]) => scripts.length > 0);

  test.each(withLua)('of %s gives the same replies and the same data', async (id, scripts) => {
    const engine = new TestServer();
    const untried = new Set(scripts);
    for (const version of Object.keys((await LABS[id]!()).lab.versions)) {
      const sent = await record(id, version);
      // Backwards, each script meets states that the application never leaves it.
      const backwards = sent
        .filter(([name]) => name === 'EVAL')
        .slice(0, ENOUGH)
        .reverse();
      const digest = [bytes('DEBUG'), bytes('DIGEST')];
      const requests = [[bytes('FLUSHALL')], ...sent, digest, ...backwards, digest];
      const answers = await Promise.all(requests.map((request) => real.send(request)));
      for (const [index, request] of requests.entries()) {
        const [name, script] = request;
        // What is left of a lease hangs on the real server's clock.
        const mask = (raw: string): string =>
          script?.includes('PTTL') ? raw.replace(/^:(2\d{4}|30000)\r/, ':lease\r') : raw;
        const { raw } = await engine.sendAsync(request);
        expect(mask(raw), `${version}: ${request.join(' ')}`).toBe(mask(answers[index]!.raw));
        if (name === 'EVAL') untried.delete(script!);
      }
    }
    expect([...untried]).toEqual([]);
  });
});
