/** CodeMirror, for editing a script and for showing the line in hand. It is fetched when the view is opened. */
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, StreamLanguage } from '@codemirror/language';
import { lua } from '@codemirror/legacy-modes/mode/lua';
import { Annotation, Compartment, EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { codeColours } from '../../kit/code-colours';
import styles from './script.module.css';

const IN_HAND = Decoration.line({ attributes: { 'aria-current': 'location' } });
/** Marks a change that came from outside, and not from typing. */
const FROM_PROPS = Annotation.define<true>();
const varying = new Compartment();

interface Props {
  text: string;
  label: string;
  /** The number of the first line, and of the one in hand. */
  firstLine?: number;
  line?: number | null;
  /** Without this it is read-only. */
  onChange?: (text: string) => void;
}

export function Code({ text, label, firstLine = 1, line = null, onChange }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const typed = useEffectEvent((next: string) => onChange?.(next));
  const readOnly = !onChange;

  useEffect(() => {
    const view = new EditorView({
      parent: host.current!,
      extensions: [
        history(),
        // Mod-Enter runs the script.
        keymap.of([...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...historyKeymap]),
        StreamLanguage.define(lua),
        codeColours,
        bracketMatching(),
        EditorView.lineWrapping,
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(FROM_PROPS)))
            typed(state.doc.toString());
        }),
        varying.of([]),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const view = editor.current!;
    if (text !== view.state.doc.toString()) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        annotations: FROM_PROPS.of(true),
      });
    }
    const { doc } = view.state;
    const index = line === null ? 0 : line - firstLine + 1;
    const from = index >= 1 && index <= doc.lines ? doc.line(index).from : null;
    const extensions: Extension = [
      lineNumbers({ formatNumber: (number) => String(number + firstLine - 1) }),
      EditorState.readOnly.of(readOnly),
      EditorView.editable.of(!readOnly),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.decorations.of(from === null ? Decoration.none : Decoration.set(IN_HAND.range(from))),
    ];
    const scroll = from === null ? [] : [EditorView.scrollIntoView(from, { yMargin: 40 })];
    view.dispatch({ effects: [varying.reconfigure(extensions), ...scroll] });
  }, [text, label, firstLine, line, readOnly]);

  return <div ref={host} className={styles.code} data-code={readOnly ? 'listing' : 'editor'} />;
}
