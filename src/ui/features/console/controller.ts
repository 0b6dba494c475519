/** Joins the terminal to the session: keys go to the tab in use, and its entries come to the screen. */
import { createStore } from 'zustand';
import type { Entry } from '../../../world/api';
import { useLanguage } from '../../kit/text/language';
import { differenceWords } from '../../narration/differences/code';
import { useRun } from '../../state/store';
import { MAX_ENTRIES } from '../../state/transcript';
import { showLatest } from './earlier';
import { decodeKey, type Key, ownerOf } from './editor/keys';
import { remember } from './history';
import { visible } from './screen/ink';
import type { Prompt } from './screen/prompt';
import { Screen, type Spot } from './screen/screen';
import { answerLines, clears, entriesOf } from './screen/transcript';
import { tabEvents, tabInUse, waitingOf } from './tab';
import { TEXT } from './screen/text';

const DEFAULT_PROMPT = '127.0.0.1:6379> ';
const RESIZE_SETTLES_MS = 80;
/** Of a long reply or a long paste, a screen reader hears only so much. */
const SPOKEN_LINES = 40;

interface ConsoleView {
  spots: Spot[];
  /** While the top of the scrollback is in view, the line of the run that it begins with. Otherwise 0. */
  firstLine: number;
  /** The command that the keyboard has gone to. */
  picked: Entry | null;
  /** For a screen reader. The count makes a reply that is repeated be spoken again. */
  spoken: { count: number; text: string };
}

/** What React draws over the terminal. */
export const consoleView = createStore<ConsoleView>(() => ({
  spots: [],
  firstLine: 0,
  picked: null,
  spoken: { count: 0, text: '' },
}));

export const hasActions = (entry: Entry): boolean => entry.trace !== null || entry.line !== null;

/** If all their lines have gone and only late replies are left, every line is an earlier one. */
function firstLineOf(entries: Entry[]): number {
  return (
    entries.find(({ line }) => line !== null)?.line ??
    (entries.some(({ client }) => client !== null) ? Infinity : 0)
  );
}

function speak(text: string): void {
  consoleView.setState(({ spoken }) => ({ spoken: { count: spoken.count + 1, text } }));
}

export class Controller {
  private readonly screen: Screen;
  private readonly lifetime = new AbortController();
  /** The `cleared` entry of the tab on the screen, when it was last drawn afresh. */
  private cleared: Entry | undefined;
  /** What is above the screen was cleared on purpose. */
  private wiped = false;
  private resizing: ReturnType<typeof setTimeout> | undefined;

  constructor(host: HTMLElement) {
    this.screen = new Screen(host);
    this.listenToKeys(host);
    this.listenToScreen();
    tabEvents.addEventListener('change', () => this.tabChanged(), { signal: this.lifetime.signal });
    const unsubscribe = [
      useRun.subscribe((now, before) => this.sessionChanged(now, before)),
      useLanguage.subscribe(() => this.redraw()),
    ];
    this.lifetime.signal.addEventListener('abort', () => unsubscribe.forEach((stop) => stop()));
    this.redraw();
  }

  focus(): void {
    this.screen.terminal.focus();
  }

  /** Goes to the command before or after the picked one. After the last comes the prompt. */
  pick(by: 1 | -1): void {
    const entries = this.screen.entries().filter(hasActions);
    const { picked } = consoleView.getState();
    const index = picked ? entries.indexOf(picked) : entries.length;
    const next = entries[Math.max(0, index + by)];
    if (next) {
      this.screen.reveal(next);
      consoleView.setState({ picked: next, spots: this.screen.spots() });
    } else {
      this.screen.terminal.scrollToBottom();
      this.focus();
    }
  }

  dispose(): void {
    this.lifetime.abort();
    clearTimeout(this.resizing);
    this.screen.dispose();
  }

  private listenToKeys(host: HTMLElement): void {
    const { terminal } = this.screen;
    const { signal } = this.lifetime;
    terminal.onData((data) => this.press(decodeKey(data)));
    terminal.attachCustomKeyEventHandler((event) => {
      const owner = ownerOf(event, terminal.hasSelection());
      if (event.type === 'keydown' && (owner === 'leave' || owner === 'transcript')) {
        event.preventDefault();
        event.stopPropagation();
        if (owner === 'leave') document.getElementById('stage')?.focus();
        else this.pick(-1);
      }
      return owner === 'editor';
    });

    // A key that took the focus away was released elsewhere, and the terminal drops inserted text while one is down.
    const release = (): void => void terminal.textarea?.dispatchEvent(new KeyboardEvent('keyup'));
    terminal.textarea?.addEventListener('focus', release, { signal });

    // Taken before the terminal sees it, so that nothing in a paste can pass for a key.
    const paste = (event: ClipboardEvent): void => {
      event.preventDefault();
      event.stopPropagation();
      terminal.scrollToBottom();
      this.press({ text: event.clipboardData?.getData('text/plain') ?? '' });
    };
    host.addEventListener('paste', paste, { capture: true, signal });
    const dropPick = ({ target }: FocusEvent): void => {
      if (target instanceof Element && !target.closest('.console-actions'))
        consoleView.setState({ picked: null });
    };
    document.addEventListener('focusin', dropPick, { signal });
    // Once it is copied the selection goes, and Ctrl+C cancels again.
    host.addEventListener('copy', () => terminal.clearSelection(), { signal });
  }

  private listenToScreen(): void {
    const { terminal } = this.screen;
    const locate = (): void => {
      const atTop = terminal.buffer.active.viewportY === 0 && !this.wiped;
      const firstLine = atTop ? firstLineOf(this.screen.entries()) : 0;
      consoleView.setState({ spots: this.screen.spots(), firstLine });
    };
    terminal.onRender(locate);
    this.screen.onResize(() => {
      clearTimeout(this.resizing);
      this.resizing = setTimeout(() => this.redraw(), RESIZE_SETTLES_MS);
    });
  }

  private press(key: Key | null): void {
    if (key === null) return;
    showLatest();
    const tab = tabInUse();
    tab.press(key);
    if (key === 'older' || key === 'newer' || tab.editor.search) speak(visible(tab.editor.line.text));
  }

  private tabChanged(): void {
    if (tabInUse().cleared === this.cleared) this.screen.draw([], this.prompt());
    else this.redraw();
  }

  private sessionChanged(now: Session, before: Session): void {
    if (now.epoch !== before.epoch || now.client !== before.client || now.page !== before.page)
      return this.redraw();
    const last = before.entries.at(-1);
    const added =
      now.entries === before.entries ? [] : now.entries.slice(last ? now.entries.lastIndexOf(last) + 1 : 0);
    const own = added.filter(({ client }) => client === now.client || client === null);
    if (now.page && own.some(({ prompt }) => prompt !== '')) showLatest();
    // So many may have pushed others out, and the screen must not close over the gap.
    else if (!now.page && own.length > 0) this.take(own, added.length >= MAX_ENTRIES);
    else if (
      now.busy !== before.busy ||
      promptOf(now) !== promptOf(before) ||
      waitingOf(now) !== waitingOf(before)
    )
      this.screen.draw([], this.prompt());
  }

  private take(entries: Entry[], afresh: boolean): void {
    // Lines from a paste, an example or a button can be recalled like typed ones, unless they are abridged.
    if (!tabInUse().awaitsTypedLine) {
      remember(
        entries.filter(({ line, input }) => line !== null && !input.endsWith('…')).map(({ input }) => input),
      );
    }
    if (entries.some(clears)) return this.redraw();
    const prompt = this.prompt();
    // A line that stayed under its own reply would scroll the screen by a row, and then back.
    const answered = entries.some(({ input }) => input === prompt.running[0]);
    if (afresh) this.redraw();
    else this.screen.draw(entries, answered ? { ...prompt, running: prompt.running.slice(1) } : prompt);
    const answers = entries.slice(-SPOKEN_LINES).flatMap((entry) => answerLines(entry, prompt.language));
    speak(
      answers
        .slice(0, SPOKEN_LINES)
        .map((line) => line.map(({ text }) => text).join(''))
        .join('\n'),
    );
  }

  private redraw(): void {
    const { client, entries, page, versus } = useRun.getState();
    if (versus && !differenceWords.peek()) void differenceWords.load().then((came) => came && this.redraw());
    const prompt = this.prompt();
    this.cleared = tabInUse().cleared;
    const shown = entriesOf(client, page?.entries ?? entries, this.cleared);
    this.wiped =
      !page && entries.some((entry) => entry === this.cleared || (entry.client === client && clears(entry)));
    this.screen.redraw(shown, prompt, {
      welcome: !entries.some((entry) => entry.client !== null),
      margin: page !== null || (!this.wiped && entries.length >= MAX_ENTRIES),
      top: page?.from === 'first',
    });
    this.screen.terminal.textarea?.setAttribute('aria-label', TEXT[prompt.language].input);
  }

  private prompt(): Prompt {
    const session = useRun.getState();
    const { editor, hint, running } = tabInUse();
    const { language } = useLanguage.getState();
    return {
      prompt: promptOf(session),
      editor,
      hint,
      running,
      waiting: waitingOf(session),
      busy: session.busy,
      language,
    };
  }
}

type Session = ReturnType<typeof useRun.getState>;

function promptOf({ status, client }: Session): string {
  return status?.clients.find(({ id }) => id === client)?.prompt ?? DEFAULT_PROMPT;
}
