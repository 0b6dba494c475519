/** A lesson's front matter: what the catalogue says of it, and the world that it starts in. */
import { TOPOLOGIES } from '../run/prepare';
import { MODEL } from '../run/story';
import { buildOf, RELEASES, type Version } from '../../engine/machine/profile';
import type { RunHeader } from '../api';
import type { LessonHead } from './api';
import { type Excerpt, type Field, Fields, rowOf, wholeNumber } from './blocks/fields';
import { LESSON_LIMITS } from './mistakes/limits';
import { FIELD, TEXT } from './mistakes/messages';
import { Mistake, type Problems } from './mistakes/problems';

const NAMES = [
  'title',
  'summary',
  'language',
  'minutes',
  'keywords',
  'question',
  'answer',
  'experiment',
  'seed',
  'seeds',
  'date',
  'topology',
  'redis',
  'except',
];
const LANGUAGES = { en: 'en', zh: 'zh' } as const;
const VERSIONS = Object.keys(RELEASES) as Version[];
const DEFAULTS = { minutes: 5, seed: 1, date: Date.UTC(2024, 0, 1) };

/** A byte-order mark, and the colours of text that was copied from a terminal. */
const INVISIBLE = /^\ufeff|\x1b\[[\d;]*m/g;

interface Opening {
  head: LessonHead;
  header: RunHeader;
  body: Excerpt;
  /** Whether there is such a page is known only once the body has been read. */
  experiment: Field | null;
}

function readDate({ text, line }: Field): number {
  const date = /^\d{4}-\d\d-\d\d(T[\d:.]+Z)?$/.test(text) ? Date.parse(text) : NaN;
  // `Date.parse` takes the 30th of February for a day in March.
  if (date >= 0 && new Date(date).toISOString().startsWith(text.slice(0, 10))) return date;
  throw new Mistake(FIELD.date(text), line);
}

/** On one line, and without the quotes that YAML would want around it. */
function plain({ text }: Excerpt): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/^"([^"]*)"$|^'([^']*)'$/, '$1$2')
    .replace(/\p{Cc}/gu, '');
}

function oneOf<T extends string>(choices: T[], field: Field): T {
  return rowOf(Object.fromEntries(choices.map((choice) => [choice, choice])), {
    ...field,
    text: plain(field),
  });
}

function readKeywords({ text, line }: Field): string[] {
  return text
    .replace(/^\[|\]$/g, '')
    .split(/[,，、\n]/)
    .map((word) => plain({ text: word.trim().replace(/^- /, ''), line }))
    .filter(Boolean);
}

/** Throws a `Mistake` only if there is no front matter. */
export async function readOpening(
  text: string,
  problems: Problems,
  version: Version = '7.0',
): Promise<Opening> {
  const lines = text.replace(INVISIBLE, '').split(/\r\n|\r|\n/);
  const start = lines.findIndex((line) => line.trim() !== '');
  const end = lines.findIndex((line, index) => index > start && line.trim() === '---');
  if (lines[start]?.trim() !== '---' || end < 0) throw new Mistake(TEXT.noHead, Math.max(1, start + 1));

  const fields = new Fields(
    { text: lines.slice(start + 1, end).join('\n'), line: start + 2 },
    NAMES,
    problems,
  );
  const attempt = <T>(work: () => T): Promise<T | null> => problems.attempt(start + 1, work);
  const read = <T>(name: string, as: (field: Field) => T): Promise<T | null> =>
    attempt(() => {
      const field = fields.optional(name);
      return field ? as(field) : null;
    });

  const experiment = await read('experiment', (field) => field);
  const page = experiment && (await attempt(() => wholeNumber(experiment, 1, LESSON_LIMITS.pages)));
  const except = await read('except', (field) =>
    readKeywords(field).map((word) =>
      oneOf(
        VERSIONS.filter((each) => each !== '7.0'),
        { ...field, text: word },
      ),
    ),
  );
  const head: LessonHead = {
    title: (await attempt(() => plain(fields.required('title')))) ?? '',
    summary: (await read('summary', plain)) ?? '',
    language: (await read('language', (field) => rowOf(LANGUAGES, field))) ?? 'en',
    minutes: (await read('minutes', (field) => wholeNumber(field, 1, 240))) ?? DEFAULTS.minutes,
    keywords: (await read('keywords', readKeywords)) ?? [],
    interview: await attempt(() =>
      (fields.optional('question') ?? fields.optional('answer'))
        ? { question: plain(fields.required('question')), answer: plain(fields.required('answer')) }
        : null,
    ),
    experiment: (page ?? 1) - 1,
    topology: (await read('topology', (field) => oneOf(TOPOLOGIES, field))) ?? 'single',
    version:
      (await read('redis', (field) => oneOf(VERSIONS, field))) ??
      (except?.some((each) => each === version) ? '7.0' : version),
    ...(except && { except }),
    anySeed: (await read('seeds', (field) => oneOf(['own', 'any'], field))) === 'any',
  };
  const header: RunHeader = {
    format: 1,
    model: MODEL,
    seed: (await read('seed', (field) => wholeNumber(field, 0, Number.MAX_SAFE_INTEGER))) ?? DEFAULTS.seed,
    startDate: (await read('date', readDate)) ?? DEFAULTS.date,
    profile: buildOf(head.version),
    topology: head.topology,
  };
  return { head, header, experiment, body: { text: lines.slice(end + 1).join('\n'), line: end + 2 } };
}
