import { readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { COST } from '../../../engine/machine/cpu';
import { Random } from '../../../engine/machine/random';
import { start } from '../../session.test-helpers';
import { MODEL } from '../story';
import { SCRIPTS } from './scripts';

const GOLDEN = readFileSync(new URL('runs.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const runOf = (wanted) => structuredClone(GOLDEN.find(({ name }) => name === wanted).run);
const open = async (run) => (await start()).session.open(run);

const costs = { ...COST };
afterEach(() => {
  Object.assign(COST, costs);
  vi.restoreAllMocks();
});

test('every script has a run of the present model', () => {
  expect(GOLDEN.map(({ name, run }) => [name, run.header.model])).toEqual(
    SCRIPTS.map(({ name }) => [name, MODEL]),
  );
});

// If the change is meant, raise MODEL, run `npm run golden`, and say in the changelog what goes differently.
test.each(GOLDEN)('$name tells the same story', async ({ run }) => {
  expect(await open(run)).toMatchObject({ ok: true, diverged: null });
});

test('a drift of a few microseconds a command is no new story', async () => {
  COST.command += 7000;
  const changed = [];
  for (const { name, run } of GOLDEN) if ((await open(run)).diverged) changed.push(name);
  expect(changed).toEqual([]);
});

test('after one more draw from each stream, every run with another leader or master is flagged', async () => {
  const tell = async (run) => {
    const { session } = await start();
    const { diverged, run: opened, status } = await session.open(run);
    expect(opened.lines).toEqual(run.lines);
    const leaders = await session.look(async ({ runner }) =>
      runner.fleet.chronicle.events.filter(({ kind }) => kind === 'sentinel.elected').map(({ site }) => site),
    );
    return { diverged, story: JSON.stringify([leaders, status.nodes]) };
  };
  const runs = GOLDEN.map(({ run }) => run).filter(({ header }) => header.topology === 'sentinel');
  const before = [];
  for (const run of runs) before.push(await tell(run));

  const uint32 = Reflect.get(Random.prototype, 'uint32');
  const seen = new WeakSet();
  vi.spyOn(Random.prototype, 'uint32').mockImplementation(function () {
    if (!seen.has(this)) uint32.call(seen.add(this) && this);
    return uint32.call(this);
  });
  let altered = 0;
  for (const [index, run] of runs.entries()) {
    const { diverged, story } = await tell(run);
    if (story === before[index].story) continue;
    altered++;
    expect(diverged?.in).toMatch(/roles|events/);
  }
  expect(altered).toBeGreaterThan(3);
});

test.each([
  ['election-1', ':wait 15s', ':wait 1s', { line: 1, in: 'roles' }],
  ['partial-resync', 'SET b 2', 'SET b 3', { line: 3, in: 'data' }],
  ['snapshot', ':wait 1s', ':wait 1us', { line: 2, in: 'events' }],
  ['strings', 'SET a 1', 'GET a', { line: 0, in: 'reply' }],
])(
  '%s with another line in place of %s says where and how it differs',
  async (name, line, other, diverged) => {
    const run = runOf(name);
    run.lines.find(({ text }) => text === line).text = other;
    expect(await open(run)).toMatchObject({ ok: true, diverged, run: { lines: run.lines } });
  },
);

test('the time after the last line is covered too', async () => {
  const run = { ...runOf('unattended'), now: 1_000_000 };
  expect(await open(run)).toMatchObject({ diverged: { line: null, in: 'roles' } });
});

test('a run of another model that has no outcomes says so, if chance decides its story', async () => {
  const bare = ({ header, lines, now }) => ({
    header: { ...header, model: MODEL + 1 },
    lines: lines.map(({ outcome: _outcome, ...line }) => line),
    now,
  });
  expect((await open(bare(runOf('election-1')))).diverged).toEqual({ line: null, in: 'unchecked' });
  expect((await open(bare(runOf('strings')))).diverged).toBeNull();
});
