import { expect, test } from 'vitest';
import { lessonText } from '../../../lessons/files';
import { Pacer } from '../../../world/common/pacer';
import { openLesson } from '../../../world/lessons/open';
import { beatsOf, cueOf, letterOf, maskAt, revealed, sceneAt, standsAlone } from './beats';

async function open(id: string) {
  const pacer = new Pacer({ now: () => 0, pause: () => Promise.resolve() });
  return (await openLesson((await lessonText(id, 'en'))!, pacer)).lesson!;
}

test('nothing is revealed past a question, which waits until the last answer has been read', async () => {
  const page = (await open('intsets')).pages[1]!;
  expect(beatsOf(page).map(({ kind }) => kind)).toEqual(['act', 'pose', 'act']);
  expect([0, 1, 2, 3].map((done) => revealed(page, done).length)).toEqual([2, 2, 3, 3]);
});

test('a question is asked in the present, and its answer shown at a step', async () => {
  const lesson = await open('intsets');
  expect([0, 1, 2].map((done) => sceneAt(lesson, 1, done).show.step !== null)).toEqual([false, true, false]);
  expect(sceneAt(lesson, lesson.pages.length, 0).moment.line).toBe(lesson.run.lines.length - 1);
});

test('a plot waits until the answer above it has been read', async () => {
  const page = (await open('conversions')).pages[0]!;
  const plotted = (done: number) => revealed(page, done).some(({ kind }) => kind === 'plot');
  expect([0, 1, 2].map(plotted)).toEqual([false, false, true]);
});

test('a mask holds while a prediction is open, and no longer', async () => {
  const page = (await open('intsets')).pages[1]!;
  expect([0, 1, 2, 3].map((done) => maskAt(page, done) !== null)).toEqual([true, false, true, false]);
});

test('commands with no line of their own get the paragraph above them', async () => {
  const page = (await open('types')).pages[0]!;
  const block = page.blocks.find((it) => it.kind === 'run')!;
  const words = () => JSON.stringify(cueOf(page, block));
  expect(words()).toContain('"The simplest value is a string."');
  delete block.cue;
  expect(words()).toContain('Click the command');
  expect(words()).not.toContain('plain cache');
});

test('a plot and the closing page have the projector to themselves', async () => {
  const { pages } = await open('conversions');
  expect([0, 1, 2].map((done) => standsAlone(pages[0], done))).toEqual([false, false, true]);
  expect(standsAlone(pages[pages.length], 0)).toBe(true);
});

test('choices are lettered past Z', () => {
  expect([0, 25, 26, 27].map(letterOf)).toEqual(['A', 'Z', 'AA', 'AB']);
});
