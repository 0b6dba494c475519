import { describe, expect, it } from 'vitest';
import { Session } from '../session';
import { AvlTree, BPlusTree } from './blocks/trees';
import { Lessons } from './service';

const host = { now: () => 0, pause: async () => {} };
const fence = (name, ...lines) => ['```' + name, ...lines, '```'].join('\n');
const open = (...parts) =>
  new Lessons(new Session(host), host).open(['---\ntitle: T\n---\n## P', ...parts].join('\n'));
const problemsOf = async (...parts) =>
  ((await open(...parts)).problems ?? []).map(({ line, message }) => `${line}: ${message.en}`);
const SCRIPTS = fence('scripts', 'name: one', 'run: SET n 1', 'name: more', 'run: INCR n');

describe('scripts on the side', () => {
  it('run in order in a new world, and leave the lesson’s alone', async () => {
    const checks = ['after one,more,more ask GET n = 3', 'after more,one ask GET n = 1'];
    const untouched = ['after more ask GET n = 1', 'ask GET n = 50'];
    const opened = await open(fence('setup', 'SET n 50'), SCRIPTS, fence('assert', ...checks, ...untouched));
    expect(opened.problems).toBeUndefined();
    expect(opened.lesson.run.lines.map(({ text }) => text)).toEqual(['SET n 50']);
  });

  it.each([
    [[SCRIPTS, '{{after two key n}}'], /^11: .*two.*one, more/],
    [[fence('scripts', 'name: a')], /^6: .*run/],
    [[fence('scripts', 'name: a b', 'run: PING')], /^6: .*name of its own/],
    [[SCRIPTS, SCRIPTS], /^12: .*name of its own/],
    [[fence('scripts', 'name: a', 'run: INCR'), '{{after a clock}}'], /^7: .*wrong number/],
    [[fence('scripts', 'name: a', 'run: 100001 PING'), '{{after a clock}}'], /^7: .*100,?000/],
    [[SCRIPTS, '{{after one clock}} '.repeat(101)], /^11: .*100 runs/],
    [['{{experiment nothing 1 1}}'], /^5: .*moved-keys/],
  ])('report mistake %# on its line', async (parts, problem) => {
    expect(await problemsOf(...parts)).toEqual([expect.stringMatching(problem)]);
  });
});

it('adding a server moves the shares of keys that theory gives', async () => {
  const near = (series, servers, share) =>
    [`> ${share - 3}`, `< ${share + 3}`].map(
      (bound) => `experiment moved-keys ${series} ${servers} ${bound}`,
    );
  const checks = [3, 9].flatMap((n) => [
    ...near(1, n, (100 * n) / (n + 1)),
    ...near(2, n, 100 / (n + 1)),
    ...near(3, n, 100 / (n + 1)),
  ]);
  expect(await problemsOf('Text.', fence('assert', ...checks))).toEqual([]);
});

describe.each([
  ['rising', (n) => n],
  ['falling', (n) => -n],
  ['scattered', (n) => (n * 1597) % 4096],
])('given %s scores', (_, scoreOf) => {
  const scores = Array.from({ length: 4095 }, (_, n) => scoreOf(n));
  const depths = (tree) => {
    for (const score of scores) tree.insert(score);
    return scores.map((score) => tree.visits(score));
  };

  it('the AVL tree finds each within its bound on height', () => {
    expect(Math.max(...depths(new AvlTree()))).toBeLessThan(1.44 * Math.log2(scores.length));
  });

  it('the B+ tree finds each on the third level', () => {
    expect(new Set(depths(new BPlusTree()))).toEqual(new Set([3]));
  });
});
