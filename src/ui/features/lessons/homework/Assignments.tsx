/** Homework as a student sees it, at the top of the library. */
import { Download, Upload, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Assignment, isCommitted, readHandInFile, type Sheet } from '../../../../homework/formats';
import { HOMEWORK_LIMITS } from '../../../../homework/limits';
import { printable, studentKey } from '../../../../homework/names';
import { seedOf } from '../../../../homework/identity';
import { MARKING, whyUnread } from '../../../../homework/messages';
import type { Localized } from '../../../../world/api';
import { Button } from '../../../kit/controls/Button';
import { saveFile } from '../../../kit/save-file';
import { useLanguage, useText } from '../../../kit/text/language';
import { useHeads } from '../catalogue';
import { addWork, forgetAssignment, nameStudent, useHomework, workOf } from '../kept/homework';
import { handInFile, handInOf, type Work } from '../kept/work';
import { start } from '../opening';
import { lessonText } from '../text';
import { chooseFiles } from './choose';
import { homeworkText } from './text';
import './homework.css';

const answeredIn = (sheet: Sheet | undefined): number => sheet?.answers.filter(isCommitted).length ?? 0;
const isDone = (sheet: Sheet | undefined): boolean => answeredIn(sheet) === sheet?.questions;

function Naming({ assignment }: { assignment: Assignment }): ReactNode {
  const text = useText(homeworkText);
  const language = useLanguage((state) => state.language);
  const [typed, setTyped] = useState('');
  const [problem, setProblem] = useState<Localized | null>(null);
  const empty = studentKey(typed) === '';
  async function resume(file: File): Promise<void> {
    const read = await readHandInFile(file);
    if ('cause' in read) return setProblem(whyUnread(read, 'handIn'));
    if (read.assignment !== assignment.id) return setProblem(MARKING.otherAssignment);
    addWork(read);
    nameStudent(assignment, read.student);
  }
  return (
    <form
      className="homework-card"
      onSubmit={(event) => {
        event.preventDefault();
        if (!empty) nameStudent(assignment, printable(typed));
      }}
    >
      <p>{text.rules}</p>
      <div className="homework-row">
        <input
          className="field"
          aria-label={text.name}
          placeholder={text.name}
          maxLength={HOMEWORK_LIMITS.name}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button type="submit" look="primary" label={text.begin} disabled={empty} />
        <Button
          look="quiet"
          icon={Upload}
          label={text.resume}
          onClick={() => chooseFiles(false, ([file]) => void resume(file!))}
        />
      </div>
      {problem && (
        <p role="alert" className="homework-problem">
          {problem[language]}
        </p>
      )}
    </form>
  );
}

function Doing({ assignment, work }: { assignment: Assignment; work: Work }): ReactNode {
  const text = useText(homeworkText);
  const { minutes, missing } = useText(lessonText);
  const { id, title, lessons } = assignment;
  const heads = useHeads(lessons);
  const handIn = handInOf(work);
  const sheets = lessons.map((_, at) => handIn.sheets.find(({ lesson }) => lesson === at));
  const done = sheets.filter(isDone).length;
  const next = sheets.findIndex((sheet) => !isDone(sheet));
  function open(lesson: number): void {
    // The lesson goes no further than its first open question.
    const page = answeredIn(sheets[lesson]) > 0 && !isDone(sheets[lesson]) ? Infinity : 0;
    start(
      { ...lessons[lesson]!, seed: seedOf(id, work.student), homework: { assignment: id, lesson } },
      { page },
    );
  }
  function save(): void {
    const file = handInFile(work, title);
    saveFile(file.name, 'application/json', file.text);
  }
  return (
    <>
      <ol className="lesson-tiles">
        {sheets.map((sheet, at) => (
          <li key={at}>
            <button
              type="button"
              className="lesson-tile"
              data-state={isDone(sheet) ? 'finished' : at === next ? 'next' : undefined}
              onClick={() => open(at)}
            >
              <span className="tile-number">{at + 1}</span>
              <strong>{heads[at] === null ? missing : heads[at]?.title}</strong>
              <span className="tile-foot">
                <span className="soft">{heads[at] && minutes(heads[at].minutes)}</span>
                {sheet ? text.answered(answeredIn(sheet), sheet.questions) : text.notBegun}
              </span>
            </button>
          </li>
        ))}
      </ol>
      <div className="transfer">
        <p role="status">{text.standing(work.student, done, lessons.length)}</p>
        <Button look="quiet" label={text.notMe} onClick={() => nameStudent(assignment, undefined)} />
        <Button look={next === -1 ? 'primary' : undefined} icon={Download} label={text.save} onClick={save} />
      </div>
    </>
  );
}

export function Assignments(): ReactNode {
  const text = useText(homeworkText);
  const { kept, works } = useHomework();
  return kept
    .filter(({ received }) => received)
    .map((it) => {
      const { assignment } = it;
      const work = workOf(works, it);
      return (
        <section key={assignment.id} className="shelf" data-shelf="homework">
          <div className="shelf-head">
            <h3>{text.titled(assignment.title)}</h3>
            <Button look="quiet" icon={X} label={text.forget} onClick={() => forgetAssignment(assignment)} />
          </div>
          {work ? <Doing assignment={assignment} work={work} /> : <Naming assignment={assignment} />}
        </section>
      );
    });
}
