import { expect, test } from 'vitest';
import { Pacer } from '../pacer';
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
