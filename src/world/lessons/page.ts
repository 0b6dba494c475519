import type { LessonBlock, LessonPage, Prose } from './api';
import { readChallenge } from './blocks/challenge';
import { readPlot } from './blocks/plot';
import { readPrediction } from './blocks/predict';
import { readShow } from './blocks/show';
import { LESSON_LIMITS } from './mistakes/limits';
import { TEXT } from './mistakes/messages';
import type { Fenced, PageOutline, Section } from './outline';
import { Mistake } from './mistakes/problems';
import { figure, parseComparison } from './query/evaluate';
import type { Rehearsal } from './rehearsal';

const ACTIONS: Section['kind'][] = ['run', 'predict', 'challenge'];

const onlyProse = (page: LessonPage): boolean => page.blocks.every((block) => block.kind === 'prose');

async function setUp({ body, errors }: Fenced, page: LessonPage, rehearsal: Rehearsal): Promise<null> {
  if (!onlyProse(page)) throw new Mistake(TEXT.lateSetup);
  const { script, after } = await rehearsal.act(body, errors);
  page.setup += page.setup ? `\n:client 1\n${script}` : script;
  page.start = after;
  return null;
}

/** It belongs to the script just above it, or to the start of its page. Anywhere else it is a button. */
async function placeShow(
  section: Fenced,
  page: LessonPage,
  rehearsal: Rehearsal,
): Promise<LessonBlock | null> {
  const show = await readShow(section, rehearsal);
  const last = page.blocks.at(-1);
  if (last && 'script' in last) last.show = show;
  else if (onlyProse(page)) page.show = show;
  else return { kind: 'show', line: section.line, at: rehearsal.moment, show };
  return null;
}

async function assertAll({ body }: Fenced, rehearsal: Rehearsal): Promise<null> {
  for (const [index, line] of body.text.split('\n').entries()) {
    const text = line.trim();
    if (text === '' || text.startsWith('#')) continue;
    await rehearsal.problems.attempt(
      body.line + index,
      () => parseComparison(text) && figure(text, rehearsal),
    );
  }
  return null;
}

async function readSection(
  section: Section,
  page: LessonPage,
  rehearsal: Rehearsal,
): Promise<LessonBlock | null> {
  const { line } = section;
  switch (section.kind) {
    case 'prose':
      return { kind: 'prose', line, prose: await rehearsal.prose.blocks(section.nodes) };
    case 'remember':
      return { kind: 'remember', line, prose: await rehearsal.prose.text(section.body) };
    case 'run':
      return { kind: 'run', line, ...(await rehearsal.act(section.body, section.errors)) };
    case 'predict':
      return { line, ...(await readPrediction(section, rehearsal)) };
    case 'challenge':
      return { line, ...(await readChallenge(section, rehearsal)) };
    case 'plot': {
      const plot = await readPlot(section, rehearsal);
      return plot && { line, ...plot };
    }
    case 'setup':
      return setUp(section, page, rehearsal);
    case 'show':
      return placeShow(section, page, rehearsal);
    case 'scripts':
      return rehearsal.side.define(section);
    case 'assert':
      return assertAll(section, rehearsal);
    case 'projector':
      return null;
  }
}

export async function readPage(
  { title, line, sections }: PageOutline,
  rehearsal: Rehearsal,
): Promise<LessonPage> {
  const { problems, moment: start, show } = rehearsal;
  const page: LessonPage = { title, line, setup: '', start, show, blocks: [] };
  let cue: { line: number; prose: Prose } | null = null;
  for (const section of sections) {
    if (problems.count >= LESSON_LIMITS.problems) break;
    const block = await problems.attempt(section.line, () => readSection(section, page, rehearsal));
    if (block) page.blocks.push(block);
    if (section.kind === 'projector') {
      if (cue) problems.add(cue.line, TEXT.strayCue);
      cue = { line: section.line, prose: await rehearsal.prose.text(section.body) };
    } else if (cue && ACTIONS.includes(section.kind)) {
      if (block && 'script' in block) block.cue = cue.prose;
      cue = null;
    }
  }
  if (cue) problems.add(cue.line, TEXT.strayCue);
  return page;
}
