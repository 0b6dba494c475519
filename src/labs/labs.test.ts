/** Holds every lab to what its versions claim. */
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { LABS } from './list';
import { play, VERSIONS, wordsOf } from '../world/labs/play.test-helpers';

const SEEDS = Number(process.env.REDSCOPE_SEEDS ?? 1);
/** In these a node dies, and takes some requests with it. */
const WITH_ERRORS = ['avalanche', 'redlock'];

async function run(version, controls, seed) {
  const words = wordsOf(version, controls);
  const lines = new Set();
  const scene = await play(words, seed, (_, { onStep, workers }) =>
    onStep.push(() => workers.forEach((worker) => lines.add(worker.line))),
  );
  const script = `seed ${seed}, :lab start ${words.join(' ')}`;
  expect(scene.failure, script).toBeNull();
  if (!WITH_ERRORS.includes(version.id)) expect(scene.journal.errors, script).toBe(0);
  return { ...scene.frame(), script, lines };
}

describe.each(VERSIONS.map((version) => [version.id, version.name, version]))('%s %s', (id, _, version) => {
  const { suffers = [], prevents = [], given, defeatedBy } = version;
  let played;
  const first = () => (played ??= run(version, {}, 1));

  if (suffers.length > 0) {
    it(`suffers ${suffers.join(', ')}`, async () => {
      const { counts } = await first();
      for (const name of suffers) expect(counts[name], name).toBeGreaterThan(0);
    });
  }

  if (prevents.length > 0) {
    it(`prevents ${prevents.join(', ')}`, { timeout: 0 }, async () => {
      for (let seed = 1; seed <= SEEDS; seed++) {
        const { counts, script, steps } = await (seed === 1 && !given ? first() : run(version, given, seed));
        for (const name of prevents) expect(counts[name], `${name}: ${script}`).toBe(0);
        // An application that does nothing would violate nothing.
        expect(steps.at(-1).id, script).toBeGreaterThan(20);
      }
    });
  }

  if (defeatedBy) {
    it('still fails where it says so', async () => {
      const { counts } = await run(version, defeatedBy, 1);
      expect(prevents.filter((name) => counts[name] > 0)).not.toEqual([]);
    });
  }

  it('shows the lines that its workers run', async () => {
    const { code, lines } = await first();
    const file = readFileSync(`${import.meta.dirname}/${id}/app.ts`, 'utf8')
      .replace(/^export /gm, '')
      .split(/\r?\n/);
    const shown = new Map(
      code.flatMap(({ firstLine, text }) => text.split('\n').map((line, at) => [firstLine + at, line])),
    );
    for (const [number, line] of shown) expect(line).toBe(file[number - 1]);
    lines.delete(null);
    expect(lines.size).toBeGreaterThan(0);
    for (const number of lines) expect(shown.get(number), `line ${number}`).toContain('yield*');
  });
});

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
