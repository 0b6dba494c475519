import { expect, test } from 'vitest';
import { lessonText } from '../../../lessons/files';
import { Pacer } from '../../../world/common/pacer';
import { openLesson } from '../../../world/lessons/open';
import { useLesson } from '../../state/lesson';
import { placeNow } from './briefing';

test('the teacher’s window is told of a lesson, and nothing of homework', async () => {
  const pacer = new Pacer({ now: () => 0, pause: () => Promise.resolve() });
  const { lesson } = await openLesson((await lessonText('types', 'en'))!, pacer);
  expect(placeNow()).toBe('none');
  useLesson.setState({ source: { id: 'types' }, lesson, page: 2 });
  expect(placeNow()).toMatchObject({ name: 'types', page: 2, head: lesson!.head });
  expect(JSON.stringify(lesson)).toContain('"kind":"lesson"');
  expect(JSON.stringify(placeNow())).not.toContain('"kind":"lesson"');
  useLesson.setState({ source: { id: 'types', homework: { assignment: 'a', lesson: 0 } } });
  expect(placeNow()).toBe('homework');
});
