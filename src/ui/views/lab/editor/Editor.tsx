import { Play, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Fault, LabFrame } from '../../../../world/labs/api';
import { Button } from '../../../kit/controls/Button';
import { Dialog } from '../../../kit/controls/Dialog';
import { useLanguage, useText } from '../../../kit/text/language';
import { look } from '../../../state/connection';
import { type CodeEditor, createEditor } from './codemirror';
import { draftOf, dropDraft, keepDraft } from './drafts';
import styles from './editor.module.css';
import { Reference } from './Reference';
import { editorText } from './text';

/** The code is checked once typing has paused for this long. */
const PAUSE_MS = 600;

interface Props {
  /** The lab as it was when the editor opened. */
  frame: LabFrame;
  /** With the console line that runs the code. */
  onSubmit: (line: string) => void;
  onClose: () => void;
}

export function Editor({ frame, onSubmit, onClose }: Props): ReactNode {
  const text = useText(editorText);
  const language = useLanguage((state) => state.language);
  const { card, lab, version, controls, byHand } = frame;
  const running = frame.code[language];
  // The code that ran may have more after it: what it left out.
  const isRunning = (code: string): boolean => [running, frame.source].includes(code.trimEnd());
  const [source, setSource] = useState(() => {
    const draft = draftOf(frame);
    return draft === null || isRunning(draft) ? running : draft;
  });
  const [checked, setChecked] = useState<{ source: string; fault: Fault | null } | null>(null);
  const fault = isRunning(source) ? frame.fault : checked?.source === source ? checked.fault : null;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<CodeEditor>(null);

  async function check(): Promise<{ line: string; fault: Fault | null } | null | undefined> {
    const answer = await look((world) => world.labEdit({ lab, version, controls, byHand, source }));
    if (answer) setChecked({ source, fault: answer.fault });
    return answer;
  }

  async function run(): Promise<void> {
    const answer = await check();
    if (!answer) return;
    if (answer.fault) return editor.current?.goToLine(answer.fault.line ?? 1);
    onClose();
    onSubmit(answer.line);
  }

  const onRun = useEffectEvent(() => void run());
  const onPause = useEffectEvent(() => void check());
  const onChange = useEffectEvent((next: string) => {
    setSource(next);
    if (next === running && frame.source === undefined) dropDraft(frame);
    else keepDraft(frame, next);
  });
  const open = useEffectEvent(() => {
    const made = createEditor({ parent: host.current!, text: source, label: text.editor, onChange, onRun });
    made.goToLine(fault?.line ?? 1);
    return made;
  });
  useEffect(() => {
    const made = (editor.current = open());
    return () => made.destroy();
  }, []);

  useEffect(() => {
    const timer = setTimeout(onPause, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [source]);

  const line = fault?.line ?? null;
  const message = fault ? fault.cause[language] : '';
  useEffect(() => editor.current!.mark(line === null ? null : { line, message }), [line, message]);

  const { label } = card.versions.find(({ id }) => id === version)!;
  return (
    <Dialog
      title={text.title(card.title[language], label[language])}
      className={styles.dialog!}
      onClose={onClose}
    >
      <div className={styles.body} onKeyDown={(event) => event.stopPropagation()}>
        <div ref={host} className={styles.editor} />
        <Reference lab={lab} />
        <footer className={styles.foot}>
          <Button
            look="primary"
            icon={Play}
            label={text.run}
            title={text.runHint}
            onClick={() => void run()}
          />
          <p role="status" data-fault={fault !== null}>
            {fault ? text.atLine(line, message) : isRunning(source) ? text.running : text.draft}
          </p>
          {!isRunning(source) && (
            <Button
              look="quiet"
              icon={Undo2}
              label={text.discard}
              onClick={() => editor.current!.replace(running)}
            />
          )}
        </footer>
      </div>
    </Dialog>
  );
}
