import { expect, test } from 'vitest';
import { Pacer } from '../../common/pacer';
import { openLesson } from '../open';

const open = (figure) =>
  openLesson(`---\ntitle: T\n---\n\n{{${figure}}}`, new Pacer({ now: () => 0, pause: async () => {} }));

test.each([
  ['ask INCRBY n 26379', '26379'],
  ['grouped ask INCRBY n 26379 = 26379', '26,379'],
  ['Grouped ask ECHO -1234.5678', '-1,234.5678'],
  ['grouped ask INCRBY n 9223372036854775807', '9,223,372,036,854,775,807'],
  ['grouped ask ECHO user12345', 'user12345'],
])('{{%s}} shows %s', async (figure, text) => {
  expect((await open(figure)).lesson.pages[0].blocks[0].prose[0].children).toMatchObject([{ text }]);
});

test('a grouped comparison must still hold', async () => {
  expect((await open('grouped ask INCRBY n 1000 = 1001')).problems).toHaveLength(1);
});
