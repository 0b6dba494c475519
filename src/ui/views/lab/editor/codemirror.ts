import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput, StreamLanguage } from '@codemirror/language';
import { javascript } from '@codemirror/legacy-modes/mode/javascript';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { codeColours } from '../../../kit/code-colours';

export interface CodeEditor {
  /** It can be undone. */
  replace(text: string): void;
  mark(problem: { line: number; message: string } | null): void;
  goToLine(line: number): void;
  destroy(): void;
}

interface Options {
  parent: HTMLElement;
  text: string;
  label: string;
  onChange: (text: string) => void;
  onRun: () => void;
}

export function createEditor({ parent, text, label, onChange, onRun }: Options): CodeEditor {
  const run = (): boolean => (onRun(), true);
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      lineNumbers(),
      lintGutter(),
      history(),
      keymap.of([{ key: 'Mod-Enter', run }, ...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(javascript),
      codeColours,
      bracketMatching(),
      indentOnInput(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0', 'data-autofocus': '' }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
    ],
  });
  const range = (line: number): { from: number; to: number } => {
    const { from, to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    return { from, to };
  };
  return {
    replace: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    mark(problem) {
      const marks = problem && [
        { ...range(problem.line), severity: 'error' as const, message: problem.message },
      ];
      view.dispatch(setDiagnostics(view.state, marks ?? []));
    },
    goToLine(line) {
      view.dispatch({ selection: { anchor: range(line).to }, scrollIntoView: true });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}
