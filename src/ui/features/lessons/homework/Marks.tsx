import { Download } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { csvOf } from '../../../../homework/csv';
import type { Assignment } from '../../../../homework/formats';
import { COLUMNS } from '../../../../homework/messages';
import { COUNTS, type Mistake, reportOn, type Row } from '../../../../homework/report';
import { Button } from '../../../kit/controls/Button';
import { saveFile } from '../../../kit/save-file';
import { useLanguage, useText } from '../../../kit/text/language';
import { NO_LESSON } from '../../../state/lesson';
import { beatId } from '../beats';
import { clearMarks, type Pile } from '../marking';
import { start, textOf } from '../opening';
import { placesOf } from '../sitting';
import { askAside, unavailable } from '../workers';
import { homeworkText } from './text';

/** Opens the lesson as a student saw it just after giving this answer. */
async function explain({ lessons }: Assignment, { lesson, question, seed, guess }: Mistake): Promise<void> {
  const source = lessons[lesson]!;
  const { version } = NO_LESSON;
  const text = (await textOf(source, useLanguage.getState().language)) ?? '';
  const opened = await askAside((worker) => worker.open(text, version, seed));
  const { page = 0, beat = 0 } = (opened.lesson && placesOf(opened.lesson)[question]) ?? {};
  start({ ...source, seed }, { version, page, beat: beat + 1, guesses: [[beatId(page, beat), guess]] });
}

function Table({ rows }: { rows: Row[] }): ReactNode {
  const text = useText(homeworkText);
  const language = useLanguage((state) => state.language);
  const noted = rows.some(({ notes }) => notes.length > 0);
  return (
    <div className="homework-table" role="group" aria-label={text.marks} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {(['student', 'score', ...COUNTS] as const).map((column) => (
              <th key={column}>{COLUMNS[column][language]}</th>
            ))}
            {noted && <th data-notes>{COLUMNS.notes[language]}</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.student}>
              <th scope="row" title={row.file}>
                {row.student}
              </th>
              <td>
                <strong>{row.score}</strong> / {row.outOf}
              </td>
              {COUNTS.map((count) => (
                <td key={count}>{row[count]}</td>
              ))}
              {noted && <td data-notes>{row.notes.map((note) => note[language]).join(' ')}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Marks({ assignment, pile }: { assignment: Assignment; pile: Pile }): ReactNode {
  const text = useText(homeworkText);
  const language = useLanguage((state) => state.language);
  const { results, titles, running } = pile;
  const report = useMemo(() => reportOn(results), [results]);
  const { rows, refused, mistakes } = report;
  const save = (): void =>
    saveFile(`${assignment.title || text.marks}.csv`, 'text/csv', csvOf(report, titles, language));
  return (
    <>
      <div className="homework-row">
        <h5>{text.marked(rows.length, refused.length)}</h5>
        <Button look="quiet" label={text.clear} disabled={running} onClick={() => clearMarks(assignment)} />
        <Button look="primary" icon={Download} label={text.csv} disabled={running} onClick={save} />
      </div>
      {refused.length > 0 && (
        <ul className="homework-refused" aria-label={text.refused}>
          {refused.map(({ file, problem }, at) => (
            <li key={at}>
              <strong className="homework-problem">{file}</strong> {problem[language]}
            </li>
          ))}
        </ul>
      )}
      {rows.length > 0 && <Table rows={rows} />}
      {mistakes.length > 0 && <h5>{text.commonest}</h5>}
      {mistakes.length > 0 && (
        <ol className="lesson-tiles">
          {mistakes.map((mistake, at) => (
            <li key={at}>
              <button
                type="button"
                className="lesson-tile"
                onClick={() => void explain(assignment, mistake).catch(unavailable)}
              >
                <strong>{text.said(mistake.count, mistake.answered, mistake.said)}</strong>
                <span className="tile-summary">{mistake.asked}</span>
                <span className="tile-summary">{text.answer(mistake.answer)}</span>
                <span className="soft">{text.where(titles[mistake.lesson]!, mistake.page + 1)}</span>
              </button>
            </li>
          ))}
        </ol>
      )}
    </>
  );
}
