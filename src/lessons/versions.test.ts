import { describe, expect, it } from 'vitest';
import { Lessons } from '../world/lessons/service';
import { Session } from '../world/session';
import { lessonText } from './files';
import { UNITS } from './units';
import { versionsFor } from './share.test-helpers';

const host = { now: () => 0, pause: async () => {} };
const lessons = new Lessons(new Session(host), host);

const named = (text) => /^redis: (.*)/m.exec(text.split('\n---\n')[0])?.[1];
const excepted = (text) => /^except: (.*)/m.exec(text.split('\n---\n')[0])?.[1].split(', ');
const ALL = await Promise.all(
  UNITS.flatMap((unit) => unit.lessons).map(async (id) => ({
    id,
    en: await lessonText(id, 'en'),
    zh: await lessonText(id, 'zh'),
  })),
);

/** No check notices prose that speaks of what only some versions have. */
const OF_SOME_VERSIONS = /listpack|ziplist|manifest|appendonlydir|rewrite buffer|压缩列表|紧凑列表|重写缓冲/i;

// Every lesson is played on 7.0, or on the version that it names, beside this file.
describe.each(ALL.filter(({ en }) => !named(en)))(
  'the lesson $id, which names no version,',
  ({ id, en, zh }) => {
    const place = ALL.filter((each) => !named(each.en)).findIndex((each) => each.id === id);

    it.each(versionsFor(place, 2))('passes on %s, or says that it does not hold there', async (version) => {
      const opened = await lessons.open(en, version);
      expect(opened.problems ?? []).toEqual([]);
      expect(opened.lesson.run.header.profile.release).toMatch(
        excepted(en)?.includes(version) ? '7.0' : version,
      );
    });

    it('says nothing that is true of only some', () => {
      for (const text of [en, zh])
        expect(OF_SOME_VERSIONS.exec(text.replace(/^keywords:.*/m, ''))?.[0]).toBeUndefined();
    });
  },
);

it('a lesson names the same version in both languages', () => {
  expect(ALL.map(({ id, zh }) => [id, named(zh), excepted(zh)])).toEqual(
    ALL.map(({ id, en }) => [id, named(en), excepted(en)]),
  );
});

it('a lesson runs on the version that it names, or else the one asked for, or else 7.0', async () => {
  const runsOn = async (line, asked) =>
    (await lessons.open(`---\ntitle: Own\n${line}\n---\n\n## One\n\nText.`, asked)).lesson.head.version;
  expect([await runsOn('redis: 7.2', '6.2'), await runsOn('', '6.2'), await runsOn('')]).toEqual([
    '7.2',
    '6.2',
    '7.0',
  ]);
  const except = 'except: 8.6, valkey-9.1';
  expect([await runsOn(except, 'valkey-9.1'), await runsOn(except, '7.2')]).toEqual(['7.0', '7.2']);
});
