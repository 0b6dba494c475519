/** One client's side of the console: its draft, and the requests that its keys make of the world. */
import type { Entry, Status, Waiting } from '../../../world/api';
import { ANSWER_PATIENCE_MS } from '../../kit/answer';
import { complete, hangUp, hint, submit } from '../../state/commands';
import { useRun } from '../../state/store';
import { stopWork } from '../../state/work';
import { applyCompletion, type Editor, EMPTY, press, type Request } from './editor/editor';
import type { Key } from './editor/keys';
import { history, remember } from './history';

/** How long later keys wait for a completion. A world that is busy must not hold up typing. */
const COMPLETION_PATIENCE_MS = 400;

/** Fires `change` when a tab has to be drawn again. */
export const tabEvents = new EventTarget();
const changed = (): boolean => tabEvents.dispatchEvent(new Event('change'));

/** Drafts outlive the terminal, which is built anew when the page changes its layout. */
const tabs = new Map<number, Tab>();

export function tabInUse(): Tab {
  const { client } = useRun.getState();
  const tab = tabs.get(client) ?? new Tab(client);
  tabs.set(client, tab);
  return tab;
}

export function waitingOf({ status, client }: { status: Status | null; client: number }): Waiting | null {
  return status?.clients.find(({ id }) => id === client)?.waiting ?? null;
}

export function discardTab(client: number): void {
  tabs.delete(client);
}

class Tab {
  editor: Editor = EMPTY;
  hint = '';
  /** Submitted and not yet answered. */
  readonly running: string[] = [];
  /** The last entry when Ctrl+L was pressed. */
  cleared: Entry | undefined;
  /** Keys typed after Tab, while its answer is on the way. */
  private held: Key[] | null = null;

  constructor(private readonly client: number) {}

  press(key: Key): void {
    if (this.held) {
      this.held.push(key);
    } else if (key === 'cancel' && (this.running.length > 0 || useRun.getState().busy)) {
      stopWork();
    } else if (key === 'cancel' && waitingOf(useRun.getState())) {
      void hangUp(this.client);
    } else {
      const { editor, request } = press(this.editor, key, history());
      if (request) void this.serve(request);
      this.edit(editor);
      if (request?.kind !== 'submit') changed();
    }
  }

  private edit(editor: Editor): void {
    const { text } = editor.line;
    const previous = this.editor.line.text;
    this.editor = editor;
    if (text !== previous) {
      // While a line is being typed its old hint stays until the new one comes, which avoids a flicker.
      if (!previous || !text.startsWith(previous)) this.hint = '';
      if (text) void this.fetchHint(text);
    }
  }

  private async fetchHint(text: string): Promise<void> {
    const answer = await hint(text);
    if (text !== this.editor.line.text || answer === this.hint) return;
    this.hint = answer;
    changed();
  }

  private async serve(request: Request): Promise<void> {
    switch (request.kind) {
      case 'submit':
        return this.run(request.text);
      case 'complete':
        return this.complete(request.text);
      case 'clear':
        this.cleared = useRun
          .getState()
          .entries.findLast(({ client }) => client === this.client || client === null);
    }
  }

  private async run(text: string): Promise<void> {
    if (isOneLine(text)) remember([text]);
    this.running.push(text);
    // A line that is answered sooner is drawn once, with its reply, and not first as running.
    const timer = setTimeout(changed, ANSWER_PATIENCE_MS);
    await submit(text);
    clearTimeout(timer);
    this.running.shift();
    changed();
  }

  /** Whether the entries that arrive now answer a typed line, which the history has already. */
  get awaitsTypedLine(): boolean {
    return this.running[0] !== undefined && isOneLine(this.running[0]);
  }

  private async complete(text: string): Promise<void> {
    const held: Key[] = (this.held = []);
    const release = (): void => {
      if (this.held !== held) return;
      this.held = null;
      for (const key of held) this.press(key);
    };
    const timer = setTimeout(release, COMPLETION_PATIENCE_MS);
    const completion = await complete(text);
    clearTimeout(timer);
    const { line } = this.editor;
    if (line.text.slice(0, line.cursor) === text) {
      this.edit(applyCompletion(this.editor, completion));
      changed();
    }
    release();
  }
}

function isOneLine(text: string): boolean {
  return !/[\r\n]/.test(text);
}
