import { expect, test } from 'vitest';
import { Pacer } from '../common/pacer';
import { openLesson } from './open';

const fence = (name, ...lines) => ['```' + name, ...lines, '```'].join('\n');
const open = (...parts) =>
  openLesson(
    ['---\ntitle: T\ntopology: replicas\n---\n## P', ...parts].join('\n'),
    new Pacer({ now: () => 0, pause: async () => {} }),
  );
const blocksOf = async (...parts) => (await open(...parts)).lesson.pages[0].blocks;
const problemsOf = async (...parts) =>
  (await open(...parts)).problems.map(({ line, message }) => `${line}: ${message.en}`);
const predict = (...lines) =>
  fence('predict', 'ask: How many?', 'run: SET a 1', 'answer: ask DBSIZE', 'otherwise: No.', ...lines);

test('a mask has the figures from before the commands', async () => {
  const [plain, masked] = await blocksOf(
    predict(),
    predict('mask: {{ask DBSIZE}} `keys`', 'mask: lock', 'hide: Console', 'hide: picture'),
  );
  expect(plain.mask).toEqual({ words: [], parts: [] });
  expect(masked.mask).toEqual({ words: ['1 keys', 'lock'], parts: ['console', 'picture'] });
});

test('only a part of the screen can be hidden, and not the one that takes the answer', async () => {
  expect(await problemsOf(predict('hide: stage'))).toEqual([
    expect.stringMatching(/^11: .*picture, caption/),
  ]);
  const click = [
    'ask: Which?',
    'click: element',
    'answer: ask LINDEX l 0',
    'otherwise: No.',
    'hide: picture',
  ];
  expect(
    await problemsOf(fence('setup', 'RPUSH l a'), fence('show', 'key: l'), fence('predict', ...click)),
  ).toEqual(['17: The picture cannot be hidden, since the answer is a click in it.']);
});

test('a projector’s line goes to the next commands, and leaves a show with those above it', async () => {
  const blocks = await blocksOf(
    fence('run', 'SET a 1'),
    fence('projector', '{{ask DBSIZE}}'),
    fence('show', 'key: a'),
    fence('run', 'SET b 1'),
  );
  expect(blocks).toMatchObject([{ show: { view: 'key' } }, { cue: [{ children: [{ text: '1' }] }] }]);
  expect(blocks[0].cue).toBeUndefined();
});

test('a projector’s line that nothing takes is a problem', async () => {
  const line = fence('projector', 'Look.');
  expect(await problemsOf(line, line, fence('run', 'PING'), line)).toEqual([
    expect.stringMatching(/^6: A projector block/),
    expect.stringMatching(/^15: A projector block/),
  ]);
});

test('a named figure is a node as the pictures call it', async () => {
  const [{ prose }] = await blocksOf('{{named node 6381 master = 6379}}{{named network nodes.-1.port}}');
  expect(prose[0].children).toMatchObject([{ text: 'A (6379)' }, { text: 'C (6381)' }]);
  expect(await problemsOf('{{named ask ECHO 7000}}')).toEqual([expect.stringContaining('7000')]);
});
