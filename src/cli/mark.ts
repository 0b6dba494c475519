import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { eastAsianWidth } from 'get-east-asian-width';
import { csvOf } from '../homework/csv';
import { type Assignment, readAssignmentFile, readHandInFile } from '../homework/formats';
import { gathered } from '../homework/gathering';
import { HOMEWORK_LIMITS } from '../homework/limits';
import { isClutter, printable } from '../homework/names';
import { COLUMNS, MARKING, whyUnread } from '../homework/messages';
import { COUNTS, type Report, reportOn } from '../homework/report';
import type { Localized } from '../world/api';
import type { Result } from '../world/homework/api';
import { Marker } from '../world/homework/marker';
import { EXIT, Failure } from './failure';
import { reading } from './files';

function parseOptions(args: string[]): { assignment: string; paths: string[]; csv?: string } {
  const options = { csv: { type: 'string' } } as const;
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of tokens)
    if (token.kind === 'option' && token.name !== 'csv')
      throw new Failure(`unknown option ${token.rawName}; see redscope --help`);
  const [assignment, ...paths] = positionals;
  if (assignment === undefined || paths.length === 0)
    throw new Failure('mark needs an ASSIGNMENT file, and then hand-ins or a folder or zip of them');
  // `--csv *.json` would otherwise write over a student's work.
  if (values.csv !== undefined && !/\.csv$/i.test(String(values.csv)))
    throw new Failure('--csv needs the name of a file that ends in .csv');
  return { assignment, paths, csv: values.csv?.toString() };
}

const textIn = async (path: string): Promise<string> => new TextDecoder().decode(await readFile(path));

async function openAssignment(path: string): Promise<Assignment> {
  const read = readAssignmentFile(await reading(path, () => textIn(path)));
  if ('cause' in read) throw new Failure(`${path}: ${whyUnread(read, 'assignment').en}`, EXIT.failed);
  return read;
}

/** A folder stands for the files in it and in its folders. A path that cannot be read is named when its turn comes. */
async function filesAt(path: string): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true }).catch(() => null);
  if (!entries) return [path];
  const files: string[] = [];
  for (const entry of entries.filter(({ name }) => !isClutter(name))) {
    const inner = join(path, entry.name);
    files.push(...(entry.isDirectory() ? await filesAt(inner) : [inner]));
  }
  return files;
}

/** A zip stands for the files in it. */
async function handInsAt(path: string): Promise<File[] | Localized> {
  try {
    const content = await reading('it', async () => {
      const about = await stat(path);
      if (!about.isFile()) throw new Error('it is not a file');
      return about.size > HOMEWORK_LIMITS.zipBytes ? null : readFile(path);
    });
    if (!content) return whyUnread({ cause: 'large' }, 'handIn');
    return (await gathered(({ take }) => take(new File([content], path), path))) ?? MARKING.crowded;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const why = printable(error.message);
    return { en: why, zh: why };
  }
}

async function markPath(marker: Marker, path: string): Promise<Result[]> {
  const found = await handInsAt(path);
  if (!Array.isArray(found)) return [{ file: printable(path), problem: found }];
  const results: Result[] = [];
  for (const given of found) {
    const [file, read] = [printable(given.name), await readHandInFile(given)];
    results.push(
      'cause' in read ? { file, problem: whyUnread(read, 'handIn') } : await marker.mark(file, read),
    );
  }
  return results;
}

const widthOf = (text: string): number =>
  Array.from(text).reduce((sum, character) => sum + eastAsianWidth(character.codePointAt(0)!), 0);

function tableOf({ rows }: Report): string[] {
  const table = [
    (['student', 'score', ...COUNTS] as const).map((column) => COLUMNS[column].en),
    ...rows.map((row) => [row.student, `${row.score}/${row.outOf}`, ...COUNTS.map((it) => String(row[it]))]),
  ];
  const widths = table[0]!.map((_, at) => Math.max(...table.map((cells) => widthOf(cells[at]!))));
  const padded = (cell: string, at: number): string => {
    const room = ' '.repeat(widths[at]! - widthOf(cell));
    return at === 0 ? cell + room : room + cell;
  };
  return table.map((cells) => cells.map(padded).join('  '));
}

function describe(report: Report, titles: string[]): string {
  const notes = report.rows.flatMap(({ student, notes }) => notes.map(({ en }) => `  ${student}: ${en}`));
  const mistakes = report.mistakes.flatMap(({ lesson, page, asked, said, answer, count, answered }) => [
    `  ${titles[lesson]}, page ${page + 1}: ${asked}`,
    `    ${count} of ${answered} said: ${said}. The answer: ${answer}`,
  ]);
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', title, ...lines] : [];
  const lines = [...section('Notes', notes), ...section('Commonest wrong answers', mistakes)];
  return `${[...tableOf(report), ...lines].join('\n')}\n`;
}

async function shippedLesson(id: string, language: string): Promise<string | null> {
  return (await import('../lessons/files')).lessonText(id, language);
}

/** Prints the marks, and returns the exit status. */
export async function markHandIns(args: string[]): Promise<number> {
  const { assignment, paths, csv } = parseOptions(args);
  const marker = new Marker({ now: () => performance.now(), pause: () => setImmediate() }, shippedLesson);
  const prepared = await marker.prepare(await openAssignment(assignment), 'en');
  if ('problem' in prepared) throw new Failure(prepared.problem.en, EXIT.failed);

  const results: Result[] = [];
  // The assignment and the table of an earlier marking often lie in the folder.
  const own = [assignment, csv ?? assignment].map((path) => resolve(path));
  for (const path of (await Promise.all(paths.map(filesAt))).flat())
    if (!own.includes(resolve(path))) results.push(...(await markPath(marker, path)));
  if (results.length === 0) throw new Failure(`there are no hand-ins in ${paths.join(', ')}`, EXIT.failed);
  const report = reportOn(results);
  if (report.rows.length > 0) process.stdout.write(describe(report, prepared.titles));
  for (const { file, problem } of report.refused) console.error(`${file}: not marked. ${problem.en}`);
  if (csv !== undefined) {
    await writeFile(csv, csvOf(report, prepared.titles, 'en')).catch((error: Error) => {
      throw new Failure(`cannot write ${csv}: ${error.message}`, EXIT.failed);
    });
  }
  return report.refused.length > 0 ? EXIT.failed : EXIT.ok;
}
