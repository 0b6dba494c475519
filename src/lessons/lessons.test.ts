import { readdirSync } from 'node:fs';
import { build } from 'vite';
import { describe, expect, it } from 'vitest';
import { beatsOf, sceneAt } from '../ui/features/lessons/beats';
import { Lessons } from '../world/lessons/service';
import { Session } from '../world/session';
import { lessonFrontMatter } from './front-matter-plugin';
import { UNITS } from './units';

const host = { now: () => 0, pause: async () => {} };
const session = new Session(host);
const lessons = new Lessons(session, host);
const IDS = UNITS.flatMap((unit) => unit.lessons);

const opened = new Map();
async function open(id, language) {
  const name = `${id}.${language}`;
  if (!opened.has(name)) opened.set(name, await lessons.open(await lessons.source(id, language)));
  expect(opened.get(name).problems ?? []).toEqual([]);
  return opened.get(name).lesson;
}

const blocksOf = (lesson) => lesson.pages.flatMap((page) => page.blocks);

function collect(data, kind) {
  if (typeof data !== 'object' || data === null) return [];
  return data.kind === kind ? [data] : Object.values(data).flatMap((inner) => collect(inner, kind));
}

/** All of a lesson but its words. */
function skeleton(lesson) {
  const { head, pages, run } = lesson;
  const block = ({ kind, script, show, answer, asking, reasons, goals, chart, ...rest }) => ({
    kind,
    script,
    moments: [rest.before, rest.after],
    show,
    answer,
    cued: 'cue' in rest,
    masked: rest.mask && [rest.mask.parts, rest.mask.words.length],
    offered: (asking?.choices ?? asking?.targets)?.map(({ value }) => value),
    foreseen: reasons?.map(({ value }) => value),
    goals: goals?.map(({ check }) => check),
    points: chart?.series.map(({ points }) => points),
    figures: collect([rest, reasons], 'figure')
      .map(({ query }) => query)
      .sort(),
  });
  return {
    minutes: head.minutes,
    experiment: head.experiment,
    run,
    pages: pages.map((page) => [page.start, page.show, page.blocks.map(block)]),
    places: pages.map((page, index) => beatsOf(page).map((_, done) => sceneAt(lesson, index, done + 1))),
  };
}

describe.each(IDS)('the lesson %s', (id) => {
  // The next test holds the Chinese to the same run, scripts, goals and moments.
  it('can be played from any page', async () => {
    const { pages, run } = await open(id, 'en');
    for (const page of pages) {
      expect(await lessons.enter(run, page.start)).toMatchObject({ ok: true, diverged: null });
      for (const block of page.blocks.filter((block) => 'script' in block)) {
        const met = async () => (await lessons.progress(block.goals)).every((goal) => goal.met);
        expect(await lessons.isAt(run, block.before)).toBe(true);
        if (block.goals) expect(await met()).toBe(false);
        await session.submit(1, block.script);
        if (block.goals) expect(await met()).toBe(true);
        expect(await lessons.isAt(run, block.after)).toBe(true);
        const { step } = block.show;
        if (step) expect((await session.trace(step.trace)).steps.length).toBeGreaterThan(step.index);
      }
    }
  });

  it('has the same scripts and checks in both languages', async () => {
    for (const language of ['en', 'zh']) expect((await open(id, language)).head.language).toBe(language);
    expect(skeleton(await open(id, 'zh'))).toEqual(skeleton(await open(id, 'en')));
    const checks = async (language) => {
      const body = (await lessons.source(id, language)).split('\n---\n')[1];
      return body.match(/^(answer|measure|repeat): .*|^```assert[^`]*/gm);
    };
    expect(await checks('zh')).toEqual(await checks('en'));
  });

  it.each(['en', 'zh'])('can be presented in %s', async (language) => {
    const { pages, run } = await open(id, language);
    expect(blocksOf({ pages }).filter(({ kind, cue }) => kind === 'run' && !cue)).toEqual([]);
    const names = new Map();
    for (const { start } of run.header.topology === 'single' ? [] : pages) {
      await lessons.enter(run, start);
      for (const { port, name } of (await session.frame(null, { status: true })).status.nodes)
        names.set(String(port), name);
    }
    const words = [...collect(pages, 'text'), ...collect(pages, 'figure')].map(({ text }) => text);
    const mentions = words.flatMap((text) => [...text.matchAll(/(?:(\w+) \()?\b(\d{4,5})\b/g)]);
    const misnamed = mentions.filter(([, name, port]) => names.has(port) && names.get(port) !== name);
    expect(misnamed.map(({ input }) => input)).toEqual([]);
  });

  it.each(['en', 'zh'])('has all that a lesson should in %s', async (language) => {
    const lesson = await open(id, language);
    const kinds = blocksOf(lesson).map(({ kind }) => kind);
    expect(kinds.filter((kind) => kind === 'predict').length).toBeGreaterThanOrEqual(2);
    expect(kinds).toContain('challenge');
    expect(kinds.at(-1)).toBe('remember');
    expect(lesson.head.interview).not.toBeNull();
    // Markdown leaves the stars in where emphasis meets Chinese punctuation.
    expect(collect(lesson.pages, 'text').filter(({ text }) => /\*\*|`/.test(text))).toEqual([]);
    for (const link of collect(lesson.pages, 'lesson'))
      expect((await open(link.id, language)).pages.length).toBeGreaterThan(link.page);
  });
});

describe('the catalogue', () => {
  it('lists every file', () => {
    const files = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.md'));
    const own = IDS.filter((id) => !id.startsWith('lab-'));
    expect(files.sort()).toEqual(own.flatMap((id) => [`${id}.en.md`, `${id}.zh.md`]).sort());
  });

  it('has each lesson’s own front matter', async () => {
    for (const entry of (await lessons.catalogue()).flatMap((unit) => unit.lessons)) {
      expect(entry.en).toEqual((await open(entry.id, 'en')).head);
      expect(entry.zh).toEqual((await open(entry.id, 'zh')).head);
    }
    expect(await lessons.source('../units', 'en')).toBeNull();
  });

  it('is built without the lessons’ bodies', async () => {
    const entry = `${import.meta.dirname}/front-matter.ts`;
    const [{ output }] = await build({
      configFile: false,
      logLevel: 'silent',
      plugins: [lessonFrontMatter()],
      build: { write: false, lib: { entry, formats: ['es'] } },
    });
    expect(output[0].code).toContain('title: Intsets');
    expect(output[0].code).not.toContain('otherwise:');
  });
});
