import { ChevronLeft, Download, Play, Share2 } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { Button } from '../../../kit/controls/Button';
import { saveFile } from '../../../kit/save-file';
import { useLanguage, useText } from '../../../kit/text/language';
import { showShare } from '../../../state/sharing';
import { start } from '../opening';
import { Problems } from '../panel/Problems';
import type { LessonPlace } from '../../../state/lesson-place';
import { lessonText } from '../text';
import { stopAside } from '../workers';
import { createEditor, type TextEditor } from './codemirror';
import { changeText, type Draft, edit, useDrafts } from '../kept/drafts';
import { Preview } from './Preview';
import { type Snippet, snippets } from './snippets';
import { editorText } from './text';
import { useChecked } from './useChecked';
import '../panel/panel.css';
import './editor.css';

/** Keeps the preview at what is being written. */
function follow(preview: HTMLElement | null, line: number): void {
  const pieces = [...(preview?.querySelectorAll<HTMLElement>('[data-line]') ?? [])];
  const piece = pieces.findLast(({ dataset }) => Number(dataset.line) <= line);
  if (piece) preview?.scrollTo({ top: piece.offsetTop - preview.clientHeight / 4 });
}

function fileName(title: string | undefined): string {
  return `${
    title
      ?.match(/[\p{L}\p{N}]+/gu)
      ?.join('-')
      .slice(0, 60) || 'lesson'
  }.md`;
}

export function Editor({ draft }: { draft: Draft }): ReactNode {
  const text = useText(editorText);
  const { stop } = useText(lessonText);
  const language = useLanguage((state) => state.language);
  const failing = useDrafts((state) => state.failing);
  const { state, problems, lesson } = useChecked(draft.text);
  const host = useRef<HTMLDivElement>(null);
  const preview = useRef<HTMLDivElement>(null);
  const editor = useRef<TextEditor>(null);

  const mount = useEffectEvent((parent: HTMLElement) =>
    createEditor({
      parent,
      text: draft.text,
      label: text.source,
      onChange: changeText,
      onLine: (line) => follow(preview.current, line),
    }),
  );
  useEffect(() => {
    const made = (editor.current = mount(host.current!));
    return () => made.destroy();
  }, []);
  useEffect(
    () => editor.current?.mark(problems.map(({ line, message }) => ({ line, message: message[language] }))),
    [problems, language],
  );

  const source = { text: draft.text };
  const unsound = state === 'checked' && problems.length > 0;
  const verdict = problems.length > 0 ? text.problems(problems.length) : text.sound;
  const pieces = snippets(lesson?.head.language ?? language);
  return (
    <div className="editor">
      <div className="editor-bar">
        <Button look="quiet" icon={ChevronLeft} label={text.back} onClick={() => edit(null)} />
        <select
          className="field"
          aria-label={text.insert}
          value=""
          onChange={({ target }) => editor.current?.insert(pieces[target.value as Snippet])}
        >
          <option value="" disabled>
            {text.insert}
          </option>
          {Object.entries(text.blocks).map(([name, label]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
        <p role="status" data-state={unsound ? 'faulty' : state}>
          {state === 'checked' ? verdict : text[state]}
        </p>
        {state === 'checking' && (
          <span className="slow">
            <Button label={stop} onClick={stopAside} />
          </span>
        )}
        <span className="editor-actions">
          <Button
            icon={Download}
            label={text.save}
            onClick={() => saveFile(fileName(lesson?.head.title), 'text/markdown', draft.text)}
          />
          <Button
            icon={Share2}
            label={text.share}
            disabled={unsound}
            onClick={() => showShare({ lesson: { kind: 'lesson', source } satisfies LessonPlace })}
          />
          <Button
            look="primary"
            icon={Play}
            label={text.tryIt}
            disabled={unsound}
            onClick={() => start(source)}
          />
        </span>
      </div>
      {failing && (
        <p className="banner" data-tone="error" role="alert">
          {text.notKept}
        </p>
      )}
      <div className="editor-panes">
        <div className="editor-source">
          <div ref={host} />
          {problems.length > 0 && (
            <Problems problems={problems} onLine={(line) => editor.current?.goToLine(line)} />
          )}
        </div>
        <div
          ref={preview}
          className="lesson-body editor-preview"
          role="group"
          aria-label={text.preview}
          tabIndex={0}
        >
          {lesson && <Preview lesson={lesson} />}
        </div>
      </div>
    </div>
  );
}
