import { expect, it } from 'vitest';
import { Session } from '../../session';
import { Lessons } from '../service';

const host = { now: () => 0, pause: async () => {} };
const fence = (name, body) => `\`\`\`${name}\n${body}\n\`\`\`\n`;

async function problemsOf(...blocks) {
  const lessons = new Lessons(new Session(host), host);
  const { problems = [] } = await lessons.open(`---\ntitle: T\n---\n\n## P\n\nText.\n\n${blocks.join('\n')}`);
  return problems.map(({ message }) => message.en);
}

it('measures hits and latency over the seconds asked for, and no others', async () => {
  const script = 'SET a x EX 60\nDEBUG SLEEP 0.01\nGET b\n:wait 3s\n3 GET a\nGET b\n:wait 1s';
  const checks = ['hitratio 1 = 75', 'hitratio 10 = 60', 'slowest 2 < 1000', 'slowest 10 > 10000'];
  const frames = ['expiry counts.live = 1', 'eviction policy = noeviction', 'memory biggest.0.key = a'];
  expect(await problemsOf(fence('run', script), fence('assert', [...checks, ...frames].join('\n')))).toEqual(
    [],
  );
});

it('refuses a span that is not kept, and a picture that the view lacks', async () => {
  const problems = await problemsOf(
    fence('assert', 'slowest 61 > 0'),
    fence('show', 'view: expiry\npicture: slabs'),
  );
  expect(problems).toEqual([
    expect.stringContaining('slowest SECONDS'),
    expect.stringContaining('deadlines'),
  ]);
});

it('answers from every key, however many there are', async () => {
  const lua = "for i = 1, 5000 do redis.call('SET', i, 'v', 'PX', i <= 7 and 1 or 1e6) end";
  const script = `DEBUG SET-ACTIVE-EXPIRE 0\nEVAL "${lua}" 0\nSETRANGE blob 100000 x\n:wait 1s`;
  const checks = ['expiry counts.stale = 7', 'eviction coverage.seen = 5001', 'memory biggest.0.key = blob'];
  expect(await problemsOf(fence('run', script), fence('assert', checks.join('\n')))).toEqual([]);
});
