import { FilePlus2, FolderOpen, SquareTerminal, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Localized } from '../../../../world/api';
import { Button } from '../../../kit/controls/Button';
import { useLanguage, useText } from '../../../kit/text/language';
import { ask } from '../../../state/connection';
import { useRun } from '../../../state/store';
import { useHeads } from '../catalogue';
import { openLessonFile } from '../entry';
import { FileButton } from './FileButton';
import { libraryText } from './text';
import { lessonText } from '../text';
import { unavailable, askAside, stopAside } from '../workers';
import { deleteDraft, type Draft, edit, editText, listDrafts, restoreDraft, useDrafts } from '../kept/drafts';
import { example } from '../editor/snippets';
import { editorText } from '../editor/text';

function Starters(): ReactNode {
  const text = useText(editorText);
  const { stop } = useText(lessonText);
  const language = useLanguage((state) => state.language);
  const hasRun = useRun((run) => run.lineCount > 0);
  const [state, setState] = useState<'drafting' | Localized | null>(null);
  const fromRun = async (): Promise<void> => {
    if (!hasRun || state === 'drafting') return;
    setState('drafting');
    try {
      // A lesson is written to be shared. Its author sees its commands, but not what a hash or a pause tells.
      const { run } = await ask((world) => world.redact({ files: false, later: true, passwords: false }, ''));
      const made = await askAside((lessons) => lessons.draft(run, language));
      if ('text' in made) await editText(made.text);
      else setState(made.problem);
    } catch (error) {
      setState(null);
      unavailable(error);
    }
  };
  return (
    <div className="starters">
      <div className="lesson-tiles">
        <button type="button" className="lesson-tile" aria-disabled={!hasRun} onClick={() => void fromRun()}>
          <SquareTerminal aria-hidden />
          <strong>{text.fromRun[0]}</strong>
          <span className="soft">{hasRun ? text.fromRun[1] : text.noRun}</span>
        </button>
        <button type="button" className="lesson-tile" onClick={() => void editText(example(language))}>
          <FilePlus2 aria-hidden />
          <strong>{text.fromExample[0]}</strong>
          <span className="soft">{text.fromExample[1]}</span>
        </button>
      </div>
      {state && (
        <div className="transfer">
          <p role="alert" data-refused={state !== 'drafting'}>
            {state === 'drafting' ? text.drafting : state[language]}
          </p>
          {state === 'drafting' && <Button label={stop} onClick={stopAside} />}
        </div>
      )}
    </div>
  );
}

export function DraftList(): ReactNode {
  const text = useText(editorText);
  const { untitled } = useText(libraryText);
  const language = useLanguage((state) => state.language);
  const { drafts, failing } = useDrafts();
  const heads = useHeads(drafts.map((draft) => ({ text: draft.text })));
  const [deleted, setDeleted] = useState<Draft | null>(null);
  useEffect(() => void listDrafts(), []);
  const when = new Intl.DateTimeFormat(language, { dateStyle: 'medium', timeStyle: 'short' });
  const remove = (draft: Draft): void => {
    deleteDraft(draft);
    setDeleted(draft);
  };
  const undo = (draft: Draft): void => {
    restoreDraft(draft);
    setDeleted(null);
  };
  return (
    <section className="shelf review">
      <div className="shelf-head">
        <h3>{text.title}</h3>
        <p className="soft">{text.body}</p>
      </div>
      <Starters />
      <h4 className="panel-title">{text.drafts}</h4>
      <ul className="rows">
        {drafts.map((draft, index) => {
          const title = heads[index]?.title || untitled;
          return (
            <li key={draft.id}>
              <button type="button" className="row-title" onClick={() => edit(draft)}>
                {title}
              </button>
              <span className="soft">{when.format(draft.savedAt)}</span>
              <Button
                look="quiet"
                icon={Trash2}
                iconOnly
                label={text.remove(title)}
                onClick={() => remove(draft)}
              />
            </li>
          );
        })}
      </ul>
      <div className="transfer">
        <p role="status" data-refused={failing}>
          {failing ? text.notKept : deleted ? text.deleted : drafts.length === 0 && text.noDrafts}
        </p>
        {deleted && <Button label={text.undo} onClick={() => undo(deleted)} />}
        <FileButton
          icon={FolderOpen}
          label={text.openFile}
          accept=".md,.markdown,.txt"
          onFile={(file) => void openLessonFile(file)}
        />
      </div>
    </section>
  );
}
