import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { csvOf } from '../../homework/csv';
import { readAssignmentFile, readHandIn, readHandInFile } from '../../homework/formats';
import { assign, editionOf, questionsOf, seedOf } from '../../homework/identity';
import { reportOn } from '../../homework/report';
import { lessonText } from '../../lessons/files';
import { Pacer } from '../common/pacer';
import { openOnSeed } from '../lessons/seeds';
import { Marker } from './marker';
import { proseText } from './wording';

const fixture = (name) => readFileSync(`${import.meta.dirname}/fixtures/${name}.json`, 'utf8');
const assignment = readAssignmentFile(fixture('assignment-1'));
const [{ text: CARTS }] = assignment.lessons;
const still = { now: () => 0, pause: async () => {} };
const open = async (text, seed) => (await openOnSeed(text, new Pacer(still), seed)).lesson;

async function mark(handIn, platform = still) {
  const marker = new Marker(platform, lessonText);
  await marker.prepare(assignment, 'en');
  return marker.mark('a.json', handIn);
}

/** The stored hand-in, with its answers changed. */
function edited(edit) {
  const handIn = readHandIn(fixture('hand-in-1'));
  edit(handIn.sheets[0].answers, handIn);
  return handIn;
}

async function handInBy(student, answers) {
  const edition = editionOf(await open(CARTS, seedOf(assignment.id, student)));
  return { ...edited(() => {}), student, sheets: [{ lesson: 0, edition, questions: 3, answers }] };
}

const outcomes = ({ lessons }) => lessons.flat().map(({ outcome }) => outcome);

describe('marking', () => {
  it('reads and marks the first formats', async () => {
    expect(assign(assignment)).toEqual(assignment);
    const marked = await mark(edited(() => {}));
    expect(outcomes(marked)).toEqual(['right', 'wrong', 'solved']);
    expect(reportOn([marked])).toMatchObject({
      rows: [{ student: '张三', score: 2, outOf: 3, hints: 1, notes: [] }],
      mistakes: [{ page: 0, asked: 'How many fields are there?', said: 'Six', answer: '3', count: 1 }],
    });
  });

  it.each([
    ['lines that do something else', (route) => (route.lines[0].text = 'HSET other oil 7')],
    ['the lesson’s own solution', (route) => Object.assign(route, { from: route.from + 1, lines: [] })],
    ['lines out of order', (route) => (route.lines[0].at = 0)],
    ['a client that cannot be', (route) => (route.lines[0].client = 1e6)],
  ])('gives nothing for %s', async (_, edit) => {
    const marked = await mark(edited((answers) => edit(answers[2].route)));
    expect(outcomes(marked)).toEqual(['right', 'wrong', 'unproven']);
    expect(marked.notes[0].en).toContain('page 2: the lines handed in do not meet');
  });

  it.each([
    [
      'a page added at its end',
      `${CARTS}\n## More\n\n\`\`\`run\nSET more 1\n\`\`\`\n`,
      ['right', 'wrong', 'solved'],
    ],
    ['a line added to a page', `${CARTS}\n\`\`\`run\nSET more 1\n\`\`\`\n`, ['blank', 'blank', 'blank']],
  ])('marks an earlier hand-in on a lesson with %s', async (_, text, marks) => {
    const marker = new Marker(still, lessonText);
    await marker.prepare({ ...assignment, lessons: [{ text }] }, 'en');
    expect(
      outcomes(
        await marker.mark(
          'a.json',
          edited(() => {}),
        ),
      ),
    ).toEqual(marks);
  });

  it('gives nothing for a challenge that was given up, whatever else is said', async () => {
    expect(outcomes(await mark(edited((answers) => (answers[2].gaveUp = true))))[2]).toBe('gaveUp');
  });

  it.each([
    ['repeats', { text: '1000000 INCR n' }, 0],
    ['an endless script', { text: 'EVAL "while true do end" 0' }, 1e12],
    ['days of traffic', { text: ':traffic rate 1000 keys 100' }, 2e11],
  ])('cuts off %s, and marks the rest', async (_, line, later) => {
    let now = 0;
    const handIn = edited(([, , { route }]) => {
      Object.assign(route.lines[0], line);
      route.now += later;
    });
    // Each look at the clock takes 10 ms, so the limit comes soon.
    const marked = await mark(handIn, { now: () => (now += 10), pause: async () => {} });
    expect(outcomes(marked)).toEqual(['right', 'wrong', 'unproven']);
    expect(marked.notes[0].en).toContain('too much time');
  });

  it('costs no marks on a computer so slow that the lesson alone passes the limit', async () => {
    let now = 0;
    const slow = { now: () => (now += 6000), pause: async () => {} };
    expect(
      outcomes(
        await mark(
          edited(() => {}),
          slow,
        ),
      ),
    ).toEqual(['right', 'wrong', 'solved']);
  });

  it('does not mark a neighbour’s file under a new name', async () => {
    const marked = await mark(edited((_, handIn) => (handIn.student = '李四')));
    expect(outcomes(marked)).toEqual(['blank', 'blank', 'blank']);
    expect(marked.notes[0].en).toContain('another name');
  });

  it('names a file for another assignment, and a lesson that is not there', async () => {
    const foreign = edited((_, handIn) => (handIn.assignment = '0'.repeat(16)));
    expect((await mark(foreign)).problem.en).toContain('another assignment');
    const lacking = assign({ title: '', lessons: [{ id: 'nothing' }] });
    expect((await new Marker(still, lessonText).prepare(lacking, 'en')).problem.en).toContain('Lesson 1');
  });

  it('says why a file cannot be read', async () => {
    const text = fixture('hand-in-1');
    expect(readHandIn(text.slice(0, 99))).toEqual({ cause: 'notJson' });
    expect(readHandIn(fixture('assignment-1'))).toEqual({ cause: 'foreign' });
    expect(readHandIn('{"redscopeHandIn":"1"}')).toEqual({ cause: 'damaged', path: 'redscopeHandIn' });
    expect(readHandIn('{"redscopeHandIn":2}')).toEqual({ cause: 'newer' });
    expect(await readHandInFile(new Blob([text, ' '.repeat(2e6)]))).toEqual({ cause: 'large' });
    const twice = edited((answers) => answers.push({ question: 1, guess: '3' }));
    expect(readHandIn(JSON.stringify(twice))).toEqual({ cause: 'damaged', path: 'sheets.0.answers' });
  });
});

describe('a class’s report', () => {
  it('counts a student’s fullest file, and notes first answers that changed', async () => {
    const full = await mark(edited(() => {}));
    const early = { ...(await mark(edited((answers) => answers.pop()))), file: '0.json' };
    const changed = {
      ...(await mark(await handInBy('张 三', [{ question: 1, guess: '3' }]))),
      file: 'z.json',
    };
    const { rows, refused } = reportOn([early, changed, full]);
    expect(rows).toMatchObject([{ file: 'a.json', notes: [{ en: expect.stringContaining('z.json') }] }]);
    expect(refused.map(({ file }) => file)).toEqual(['0.json', 'z.json']);
  });

  it('puts the commonest wrong answer first', async () => {
    const results = [await mark(await handInBy('a', [{ question: 0, guess: '９９' }]))];
    for (const [student, guess] of Object.entries({ b: '6', c: '06', d: '3' }))
      results.push(await mark(await handInBy(student, [{ question: 1, guess }])));
    expect(reportOn(results).mistakes).toMatchObject([
      { said: 'Six', count: 2, answered: 3 },
      { said: '99', count: 1, answered: 1 },
    ]);
  });

  it.each([
    ['张三', '张三'],
    ['=1+1', `"'=1+1"`],
    ['＠x', `"'＠x"`],
    ['-2,"', `"'-2,"""`],
    ['a;=1', "a;'=1"],
    ['007', `"'007"`],
    ['202400000000001', `"'202400000000001"`],
  ])('writes the name %s for Excel', async (student, cell) => {
    const refused = { file: '+x.json', problem: { en: 'Bad.' } };
    const csv = csvOf(reportOn([{ ...(await mark(edited(() => {}))), student }, refused]), ['Carts'], 'en');
    expect(csv.startsWith('\ufeffStudent,Score,')).toBe(true);
    expect(csv.split('\r\n').slice(1)).toEqual([
      `${cell},2,3,1,1,1,0,0,2,,a.json`,
      `,,,,,,,,,Bad.,"'+x.json"`,
      '',
    ]);
  });
});

describe('a student’s seed', () => {
  it('is the same however the name is typed, and differs by name and assignment', () => {
    for (const name of [' li  MING 07', 'LiMing07', 'Ｌｉ　Ｍｉｎｇ　０７', 'Li\u200bMing 07'])
      expect(seedOf('a', name)).toBe(seedOf('a', 'Li Ming 07'));
    expect(new Set([seedOf('a', '张三'), seedOf('a', '李四'), seedOf('b', '张三')]).size).toBe(3);
  });

  it('is used only by a lesson that allows it and holds on it', async () => {
    const seedFor = async (text) => (await open(text, 500)).run.header.seed;
    expect(await seedFor(CARTS)).toBe(500);
    expect(await seedFor(CARTS.replace('seeds: any', 'seed: 9'))).toBe(9);
    const hash = 'key cart dict.tables.0.buckets.chain.0.hash';
    const own = await open(`${CARTS}\n{{${hash}}}`);
    expect(await seedFor(`${CARTS}\n{{${hash} = ${proseText(own.pages[1].blocks[1].prose)}}}`)).toBe(1);
  });

  it('gives neighbours other causes in the mystery', async () => {
    const causes = new Set();
    for (const seed of [100, 200, 300]) {
      const lesson = await open(await lessonText('mystery', 'en'), seed);
      expect(lesson.run.header.seed).toBe(seed);
      causes.add(questionsOf(lesson)[1].block.answer);
    }
    expect(causes.size).toBeGreaterThan(1);
  }, 60_000);

  it('gives neighbours other buckets in the lesson on dicts, and true words in both languages', async () => {
    const answers = new Set();
    for (const seed of [100, 200, 300, 400]) {
      const lesson = await open(await lessonText('dicts', 'en'), seed);
      const [, first, second] = questionsOf(lesson).map(({ block }) => block);
      const [, bits] = /[01]{5}([01]{3})\b/.exec(proseText(second.question));
      expect(second.answer).toBe(String(parseInt(bits, 2)));
      expect(Number(first.answer)).toBeLessThan(parseInt(bits, 2) % 4);
      answers.add(`${first.answer} ${second.answer}`);
      if (seed === 100)
        expect(editionOf(await open(await lessonText('dicts', 'zh'), seed))).toBe(editionOf(lesson));
    }
    expect(answers.size).toBeGreaterThan(1);
  }, 60_000);
});
