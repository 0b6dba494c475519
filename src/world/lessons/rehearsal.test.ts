import { expect, test } from 'vitest';
import { Pacer } from '../common/pacer';
import { openLesson } from './open';

test.each([
  ':pipeline 60000 PING\n:pipeline 60000 PING',
  ':crowd 200 1000 PING',
  ':traffic rate 1000\n:wait 101s',
])('a lesson’s budget counts the commands of %j', async (script) => {
  const pacer = new Pacer({ now: () => 0, pause: async () => {} });
  const text = `---\ntitle: Much\n---\n\n## Page\n\n\`\`\`run\n${script}\n\`\`\`\n`;
  const { problems } = await pacer.task(() => openLesson(text, pacer));
  expect(problems.map(({ message }) => message.en)).toEqual([
    expect.stringMatching(/100000 commands at most/),
  ]);
});

async function problemsOf(fence, body) {
  const pacer = new Pacer({ now: () => 0, pause: async () => {} });
  const text = `---\ntitle: One\n---\n\n## Page\n\n\`\`\`${fence}\n${body}\n\`\`\`\n`;
  const { problems = [] } = await pacer.task(() => openLesson(text, pacer));
  return problems.map(({ message }) => message.en);
}

test('an error that comes late is a problem only where errors are not expected', async () => {
  const script = ':send INCRBY n x\n:wait 1ms';
  expect(await problemsOf('run errors', script)).toEqual([]);
  expect(await problemsOf('run', script)).toEqual([expect.stringContaining('not an integer')]);
});

test.each(['ask GET n', 'count replies 1'])('a plot refuses to measure %s', async (query) => {
  expect(await problemsOf('plot', `repeat: INCR n\ntimes: 3\nmeasure: ${query}`)).toEqual([
    expect.stringContaining('too slow'),
  ]);
});
