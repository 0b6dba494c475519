import { expect, test } from 'vitest';
import { start } from '../src/world/session.test-helpers';
import { Dice, mutate, seeds } from './mutate';
import { INTERNAL_ERROR, texts } from './support';

/** Every line that a lesson runs, and every `:` line of the manual. */
const LINES = [
  ...texts('src/lessons', '.en.md').flatMap((lesson) =>
    [...lesson.matchAll(/^```(?:run|setup).*\n([^]*?)\n```/gm)].flatMap(([, block]) => block.split('\n')),
  ),
  ...texts('docs', '.md').flatMap((doc) => [...doc.matchAll(/`(:[a-z][^`]*)`/g)].map(([, line]) => line)),
];
const DIRECTIVES = LINES.filter((line) => line.startsWith(':'));

const cases = seeds.flatMap((seed) =>
  ['single', 'replicas', 'sentinel', 'cluster'].map((topology) => [topology, seed]),
);

test.for(cases)('spoilt lines leave a run that replays (%s, seed %i)', async ([topology, seed]) => {
  const dice = new Dice(seed);
  const { session, run, submit, stopEvery } = await start(1, { seed, topology });
  stopEvery(20);
  const typed = [];
  for (let round = 0; round < 120; round++) {
    const line = dice.pick(dice.chance(0.5) ? DIRECTIVES : LINES);
    const text = dice.chance(0.6) ? mutate(dice, line, DIRECTIVES) : line;
    const client = dice.between(1, 3);
    typed.push(`${client}> ${JSON.stringify(text)}`);
    await session.hint(text);
    await session.complete(client, text);
    const update = await submit(text, client);
    const shown = update.entries.flatMap(({ input, output }) => [input, ...output.map((part) => part.text)]);
    expect(JSON.stringify(shown), typed.join('\n')).not.toContain(INTERNAL_ERROR);
    expect(JSON.stringify(shown), 'an escape reached the terminal').not.toContain('\\u001b');
    if (!update.status.running && dice.chance(0.5)) await submit(':restart', client);
  }
  expect(run.lines.length).toBeGreaterThan(30);
  const opened = await (await start(1)).session.open(JSON.parse(JSON.stringify(run)));
  expect(opened, typed.join('\n')).toMatchObject({ ok: true, diverged: null, run });
});
