import { Pencil, Play } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect } from 'react';
import type { EvalCall, ScriptFrame, Step } from '../../../world/api';
import { isComposing } from '../../kit/composing';
import { Button } from '../../kit/controls/Button';
import { lazyComponent } from '../../kit/lazy';
import { useText } from '../../kit/text/language';
import { ServerFrame } from '../board/ServerFrame';
import { ViewExampleCards } from '../examples/ViewExamples';
import { adoptCall, editDraft, runDraft, useDraft } from './draft';
import { Poster, Running } from './Pictures';
import { scriptText } from './text';
import type { Waiters } from './waiters';
import { Watch } from './Watch';
import styles from './script.module.css';

const Code = lazyComponent(async () => (await import('./Code')).Code);

/** The player's keys must not fire while a script is being typed. */
function onKeyDown(event: KeyboardEvent): void {
  event.stopPropagation();
  if (isComposing(event.nativeEvent)) return;
  const inField = event.target instanceof HTMLInputElement;
  if (event.key === 'Enter' && (inField || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    void runDraft();
  } else if (event.key !== 'Escape') return;
  document.getElementById('stage')?.focus();
}

function Editor(): ReactNode {
  const text = useText(scriptText);
  const draft = useDraft();
  return (
    <>
      <div className={styles.sheet} onKeyDown={onKeyDown}>
        <Code text={draft.source} label={text.editor} onChange={(source) => editDraft({ source })} />
      </div>
      <Poster source={draft.source} />
      {draft.badQuote && (
        <p className={styles.problem} role="alert">
          {text.badQuote}
        </p>
      )}
      <div className={styles.inputs}>
        {(['keys', 'argv'] as const).map((field) => (
          <label key={field}>
            {field.toUpperCase()}
            <input
              value={draft[field]}
              placeholder={text.words}
              spellCheck={false}
              autoCapitalize="off"
              onKeyDown={onKeyDown}
              onChange={(event) => editDraft({ [field]: event.target.value })}
            />
          </label>
        ))}
        <Button
          look="primary"
          icon={Play}
          label={text.run}
          title={text.runHint}
          onClick={() => void runDraft()}
        />
      </div>
    </>
  );
}

function Listing({ frame, onEdit }: { frame: ScriptFrame; onEdit: () => void }): ReactNode {
  const text = useText(scriptText);
  return (
    <>
      <div className={styles.sheet}>
        <Code
          text={frame.lines.join('\n')}
          label={text.listing}
          firstLine={frame.firstLine}
          line={frame.line}
        />
      </div>
      <Poster source={frame.lines.join('\n')} />
      <div className={styles.inputs}>
        <code className={styles.name}>{frame.name}</code>
        <Button icon={Pencil} label={text.edit} onClick={onEdit} />
      </div>
    </>
  );
}

interface Props {
  /** Null until a script has run. */
  frame: ScriptFrame | null;
  live: boolean;
  /** Of the script on stage, up to the one in hand. */
  steps: Step[];
  waiters: Waiters | null;
  details: boolean;
  lastEval: EvalCall | null;
  onEdit: () => void;
}

export function ScriptView({ frame, live, steps, waiters, details, lastEval, onEdit }: Props): ReactNode {
  const text = useText(scriptText);
  useEffect(() => adoptCall(lastEval), [lastEval]);
  const stepped = live ? null : frame;
  if (stepped && waiters && !details)
    return (
      <ServerFrame view="script" text={text} facts={null}>
        <Running frame={stepped} {...{ steps, waiters, onEdit }} />
      </ServerFrame>
    );
  const facts = (
    <>
      <span>{text.about}</span>
      {stepped?.line && <span>{text.line(stepped.line, stepped.lineCount)}</span>}
    </>
  );
  return (
    <ServerFrame view="script" text={text} facts={facts}>
      <div className={styles.columns}>
        <div className={styles.source}>
          {stepped ? <Listing frame={stepped} onEdit={onEdit} /> : <Editor />}
        </div>
        <div className={styles.watch}>
          {frame ? (
            <Watch frame={frame} steps={steps} />
          ) : (
            <>
              <h3>{text.start}</h3>
              <ViewExampleCards view="script" />
            </>
          )}
        </div>
      </div>
    </ServerFrame>
  );
}
