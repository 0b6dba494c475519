import { describe, expect, it } from 'vitest';
import { UNITS } from '../lessons/units';
import { openLesson } from '../world/lessons/open';
import { Lessons } from '../world/lessons/service';
import { Pacer } from '../world/common/pacer';
import { Session } from '../world/session';
import { printed } from '../world/session.test-helpers';
import { lessonId, lessonText, trialsOf } from './lesson';
import { CLAIMS, TOPICS } from './topics';
import { versionsFor } from '../lessons/share.test-helpers';

const host = { now: () => 0, pause: async () => {} };
const figuresOf = (text) => (text.match(/\{\{.*?\}\}/g) ?? []).toSorted();

function textsOf(data) {
  if (typeof data !== 'object' || data === null) return [];
  return data.kind === 'text' ? [data.text] : Object.values(data).flatMap(textsOf);
}

describe.each(CLAIMS.flatMap(trialsOf).map((trial) => [lessonId(trial), trial]))('%s', (id, trial) => {
  const { parts } = trial.claim.on[trial.version];

  it('shows what it says, and can be put on the stage', async () => {
    const opened = await openLesson(lessonText(id, 'zh'), new Pacer(host));
    expect(opened.problems ?? []).toEqual([]);
    const { head, pages, run } = opened.lesson;
    expect(head.version).toBe(trial.version);
    expect(textsOf(pages).filter((text) => /\*\*|`/.test(text))).toEqual([]);

    // The reader gets a replay, so what is quoted must be in that.
    const session = new Session(host);
    const { after, show } = pages[0].blocks.findLast(({ kind }) => kind === 'run');
    const entered = await new Lessons(session, host).enter(run, after);
    expect(entered).toMatchObject({ ok: true, diverged: null });
    for (const quoted of parts.flatMap(({ prints = [] }) => prints))
      expect(printed(entered)).toContain(quoted);
    expect(show.view).not.toBeNull();
    if (show.step)
      expect((await session.trace(show.step.trace)).steps.length).toBeGreaterThan(show.step.index);
  });

  it('checks each part, by the same figures in both languages', () => {
    for (const { says, assert = [], prints = [] } of parts) {
      expect(figuresOf(says.en)).toEqual(figuresOf(says.zh));
      const compared = figuresOf(says.en).filter((figure) => / [<>=]=? /.test(figure));
      expect([...compared, ...assert, ...prints]).not.toEqual([]);
    }
  });
});

const ELSEWHERE = CLAIMS.flatMap((claim, place) =>
  versionsFor(place, 1).flatMap((version) => (version in claim.on ? [] : [[claim.id, version, claim]])),
);

it.each(ELSEWHERE)('%s holds on %s, or says that it does not', async (_, version, claim) => {
  const text = lessonText(lessonId({ claim, version: '7.0' }), 'en').replace(
    /^redis: .*/m,
    `redis: ${version}`,
  );
  const { lesson, problems } = await openLesson(text, new Pacer(host));
  const quoted = claim.on['7.0'].parts.flatMap(({ prints = [] }) => prints);
  let missing = [];
  if (lesson && quoted.length > 0) {
    const { after } = lesson.pages[0].blocks.findLast(({ kind }) => kind === 'run');
    const output = printed(await new Lessons(new Session(host), host).enter(lesson.run, after));
    missing = quoted.filter((line) => !output.includes(line));
  }
  const faults = [...(problems ?? []), ...missing];
  if (claim.except?.includes(version)) expect(faults).not.toEqual([]);
  else expect(faults).toEqual([]);
});

describe('the claims', () => {
  it('are fifty-two, each with an id of its own and a lesson that exists', () => {
    expect(new Set(CLAIMS.map(({ id }) => id)).size).toBe(52);
    const shipped = UNITS.flatMap(({ lessons }) => lessons);
    expect(CLAIMS.filter(({ lesson }) => !shipped.includes(lesson))).toEqual([]);
  });

  it('say until when they were true, and run on 6.2 if it was then', () => {
    for (const { answer, until, on } of CLAIMS) {
      expect(until !== undefined).toBe(answer === 'once');
      expect('6.2' in on).toBe(until === '6.2');
    }
  });

  it('say what is right about them if, and only if, they are partly true', () => {
    for (const { id, answer, holds } of CLAIMS) expect(holds !== undefined, id).toBe(answer === 'partly');
  });

  it('are mixed, so that neither a topic nor a place in it tells of a true one', () => {
    const marks = TOPICS.map(({ claims }) =>
      claims.map(({ answer }) => (answer === 'true' ? 'T' : '-')).join(''),
    );
    for (const topic of marks) expect(topic.replaceAll('-', '').length).toBeGreaterThanOrEqual(2);
    expect(marks.join('')).not.toMatch(/TTT|-{13}/);
    for (const end of [0, -1]) expect(marks.filter((topic) => topic.at(end) === 'T').length).toBeLessThan(3);
  });

  it('have no experiment on a version that they do not name', () => {
    expect(lessonText('claim-geo-6-2', 'en')).toBeNull();
  });
});
