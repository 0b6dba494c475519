import Papa from 'papaparse';
import type { Language } from '../world/lessons/api';
import { COLUMNS } from './messages';
import { COUNTS, type Report } from './report';

/** Without it, Excel reads the file in the computer's own code page. */
const BYTE_ORDER_MARK = '\ufeff';

/** What Excel would take for a formula, and student numbers from which it would drop digits. */
const NEEDS_APOSTROPHE = /^\s*[-=+@－＝＋＠]|^0\d+$|^\d{12,}$/;

/** A row for each student, and then one with no marks for each file that was left out. */
export function csvOf({ rows, refused }: Report, titles: string[], language: Language): string {
  const names = (...columns: (keyof typeof COLUMNS)[]): string[] =>
    columns.map((column) => COLUMNS[column][language]);
  const head = [...names('student', 'score', 'outOf', ...COUNTS), ...titles];
  const table = [
    [...head, ...names('notes', 'file')],
    ...rows.map((row) => [
      row.student,
      row.score,
      row.outOf,
      ...COUNTS.map((count) => row[count]),
      ...row.scores,
      row.notes.map((note) => note[language]).join(' '),
      row.file,
    ]),
    ...refused.map(({ file, problem }) => [...head.map(() => ''), problem[language], file]),
  ];
  // Where Excel parts cells at semicolons, it would cut a name at one and could find a formula behind it.
  const safe = table.map((cells) =>
    cells.map((cell) => (typeof cell === 'string' ? cell.replace(/;(?=[\s"]*[-=+@])/g, ";'") : cell)),
  );
  return `${BYTE_ORDER_MARK}${Papa.unparse(safe, { escapeFormulae: NEEDS_APOSTROPHE })}\r\n`;
}
