/** The text editor, and as much of the lesson format as it takes to colour it. */
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const format = StreamLanguage.define({
  startState: () => ({ fenced: false, begun: false }),
  token(stream, state) {
    const first = !state.begun;
    state.begun = true;
    if (stream.sol()) {
      if (stream.match(/^```.*/) || ((first || state.fenced) && stream.match(/^---\s*$/))) {
        state.fenced = !state.fenced;
        return 'keyword';
      }
      if (stream.match(/^#.*/)) return state.fenced ? 'comment' : 'heading';
      if (state.fenced && stream.match(/^[a-z]+[:：]/i)) return 'propertyName';
    }
    if (stream.match(/^\{\{.*?\}\}/)) return 'string';
    if (!stream.match(/^[^{]+/)) stream.next();
    return null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--structure-ink)', fontWeight: '650' },
  { tag: tags.propertyName, color: 'var(--structure-ink)' },
  { tag: tags.heading, fontWeight: '750' },
  { tag: tags.comment, color: 'var(--ink-soft)' },
  { tag: tags.string, color: 'var(--new-ink)' },
]);

const theme = EditorView.theme({
  '&': { height: '100%' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: '13px/1.6 var(--mono)' },
  '.cm-content': { padding: '12px 0', caretColor: 'var(--ink)' },
  '.cm-gutters': { border: '0', background: 'var(--surface)', color: 'var(--ink-soft)' },
  '.cm-activeLine': { background: 'color-mix(in srgb, var(--structure) 7%, transparent)' },
  '.cm-tooltip': { border: '1px solid var(--border)', background: 'var(--surface)', maxWidth: '420px' },
});

/** It counts as handled, or the dialog around the editor would close. */
function leave(view: EditorView): boolean {
  view.contentDOM.blur();
  return true;
}

export interface TextEditor {
  mark(problems: { line: number; message: string }[]): void;
  goToLine(line: number): void;
  /** As a paragraph of its own after the cursor's line or, if there is no cursor yet, at the end. */
  insert(text: string): void;
  destroy(): void;
}

interface Options {
  parent: HTMLElement;
  text: string;
  label: string;
  onChange: (text: string) => void;
  onLine: (line: number) => void;
}

export function createEditor({ parent, text, label, onChange, onLine }: Options): TextEditor {
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      lineNumbers(),
      lintGutter(),
      history(),
      highlightActiveLine(),
      keymap.of([{ key: 'Escape', run: leave }, ...defaultKeymap, ...historyKeymap]),
      format,
      syntaxHighlighting(colours),
      theme,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (docChanged) onChange(state.doc.toString());
        if (selectionSet) onLine(state.doc.lineAt(state.selection.main.head).number);
      }),
    ],
  });
  const range = (line: number): { from: number; to: number } => {
    const { from, to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    return { from, to };
  };
  return {
    mark(problems) {
      const marks = problems.map(({ line, message }) => ({
        ...range(line),
        severity: 'error' as const,
        message,
      }));
      view.dispatch(setDiagnostics(view.state, marks));
    },
    goToLine(line) {
      view.dispatch({ selection: { anchor: range(line).to }, scrollIntoView: true });
      view.focus();
    },
    insert(piece) {
      const { doc, selection } = view.state;
      const from = selection.main.head === 0 ? doc.length : doc.lineAt(selection.main.head).to;
      const insert = `\n\n${piece}\n`;
      view.dispatch({
        changes: { from, insert },
        selection: { anchor: from + insert.length },
        scrollIntoView: true,
      });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}
