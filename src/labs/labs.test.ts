/** Holds every lab to what its versions claim. */
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { play, VERSIONS, wordsOf } from '../world/labs/play.test-helpers';
import { Dice } from './kit/dice';
import { promised } from './kit/lab';
import { LABS } from './list';

const SEEDS = Number(process.env.REDSCOPE_SEEDS ?? 1);

/** It ends early once its counts are `enough`. */
async function run(version, controls, seed, enough = () => false) {
  const words = wordsOf(version, controls);
  const lines = new Set();
  const keys = new Set();
  const scene = await play(words, seed, ({ server }, watched) => {
    server.databases[0].onPresence = (key) => key !== null && keys.add(key);
    watched.onStep.push(() => watched.workers.forEach((worker) => lines.add(worker.line)));
    for (let tenth = 1; tenth < 10; tenth++)
      watched.after(
        (watched.durationMs * tenth) / 10,
        () => enough(watched.frame().counts) && watched.stop(),
      );
  });
  const script = `seed ${seed}, :lab start ${words.join(' ')}`;
  expect(scene.failure, script).toBeNull();
  // A node that dies takes some requests with it.
  if (!version.lab.destructive) expect(scene.journal.errors, script).toBe(0);
  expect([...keys].filter((key) => !version.lab.keys.test(key))).toEqual([]);
  return { ...scene.frame(), script, lines };
}

/** Any controls with which the version promises something. The first seed avoids easier ones than the initial. */
function drawControls(version, seed) {
  const dice = new Dice(seed, `${version.id} ${version.name}`);
  for (let tries = 0; ; tries++) {
    const hard = seed === 1 && tries < 10;
    const drawn = Object.entries(version.lab.controls).map(([name, { values, initial }]) => [
      name,
      dice.pick(values.filter((value) => !hard || value >= initial)),
    ]);
    if (promised(version, Object.fromEntries(drawn)).length > 0) return Object.fromEntries(drawn);
  }
}

function expectPromisesKept({ counts, promises, version, script, steps }) {
  for (const name of promises[version]) expect(counts[name], `${name}: ${script}`).toBe(0);
  // An application that does nothing would violate nothing.
  expect(steps.at(-1).id, script).toBeGreaterThan(10);
}

describe.each(VERSIONS.map((version) => [version.id, version.name, version]))(
  '%s %s',
  (_id, _name, version) => {
    const { suffers = [], prevents = [], defeatedBy = [] } = version;
    const suffered = (counts) => suffers.every((name) => counts[name] > 0);
    let played;
    /** One run serves several tests. */
    const first = () =>
      (played ??=
        suffers.length > 0 ? run(version, {}, 1, suffered) : run(version, drawControls(version, 1), 1));

    if (suffers.length > 0) {
      it(`suffers ${suffers.join(', ')}`, async () => {
        const { counts } = await first();
        for (const name of suffers) expect(counts[name], name).toBeGreaterThan(0);
      });
    }

    if (prevents.length > 0) {
      it(`prevents ${prevents.join(', ')} with drawn controls`, { timeout: 0 }, async () => {
        for (let seed = 1; seed <= SEEDS; seed++) {
          const shared = seed === 1 && suffers.length === 0;
          expectPromisesKept(await (shared ? first() : run(version, drawControls(version, seed), seed)));
        }
      });
    }

    if (prevents.length > 0 && SEEDS > 1) {
      it('prevents them with the initial controls', { timeout: 0 }, async () => {
        for (let seed = 1; seed <= SEEDS; seed++) expectPromisesKept(await run(version, {}, seed));
      });
    }

    for (const controls of defeatedBy) {
      it(`fails with ${JSON.stringify(controls)}, and says so`, async () => {
        const broken = (counts) => prevents.filter((name) => counts[name] > 0);
        const isBroken = (counts) => broken(counts).length > 0;
        let outcome = await run(version, controls, 1, isBroken);
        for (let seed = 2; seed <= 5 && !isBroken(outcome.counts); seed++)
          outcome = await run(version, controls, seed, isBroken);
        const { counts, defeated } = outcome;
        expect(broken(counts)).not.toEqual([]);
        expect(defeated).toEqual(expect.arrayContaining(broken(counts)));
      });
    }

    it('shows the lines that its workers run, with comments in both languages', async () => {
      const { code, lines } = await first();
      const [shown, chinese] = [code.en.split('\n'), code.zh.split('\n')];
      for (const [at, line] of shown.entries()) {
        if (/^ *(\/[/*]|--)/.test(line)) expect(chinese[at]).toMatch(/\p{Script=Han}/u);
        else expect(chinese[at]).toBe(line);
      }
      lines.delete(null);
      expect(lines.size).toBeGreaterThan(0);
      for (const number of lines) expect(shown[number - 1], `line ${number}`).toContain('await');
    });
  },
);

describe.each(Object.keys(LABS))('the lab %s', (id) => {
  it('starts with a version that fails, and claims only what its checker counts', async () => {
    const { versions, counts, controls } = (await LABS[id]()).lab;
    expect(Object.values(versions)[0].suffers).not.toEqual([]);
    expect(Object.keys(versions).filter((name) => name in controls)).toEqual([]);
    for (const { suffers = [], prevents = [] } of Object.values(versions))
      for (const name of [...suffers, ...prevents]) expect(counts[name].kind).toBe('violation');
    for (const { values, initial, byHand = initial } of Object.values(controls))
      expect(values).toEqual(expect.arrayContaining([initial, byHand]));
  });
});

it('lists every folder', () => {
  const folders = readdirSync(import.meta.dirname, { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  expect(folders.map(({ name }) => name).sort()).toEqual([...Object.keys(LABS), 'kit'].sort());
});
