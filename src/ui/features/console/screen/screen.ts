/** The terminal: a transcript that only grows, over a live area that is erased and drawn again. */
import { FitAddon } from '@xterm/addon-fit';
import { type IMarker, Terminal } from '@xterm/xterm';
import type { Entry } from '../../../../world/api';
import type { Language } from '../../../kit/text/language';
import { TEXT } from './text';
import { paint, type Span, THEME } from './ink';
import { type Drawing, drawPrompt, erase, type Prompt } from './prompt';
import { entryLines } from './transcript';
import { adoptWidths } from './widths';

const SCROLLBACK = 10_000;
/** In pixels, unless the page sets `--console-font-size`. */
const FONT_SIZE = 13.5;
const TAG_COLUMNS = 10;
const RESET = '\x1b[H\x1b[J\x1b[3J';

/** Where an entry is on the screen, in pixels from the terminal's top. */
export interface Spot {
  /** The same after a redraw, so that a button over the entry keeps the focus. */
  id: number;
  entry: Entry;
  top: number;
  height: number;
  /** Whether its top row leaves room at the right for a tag. */
  roomy: boolean;
}

interface Opening {
  welcome: boolean;
  /** Leaves the first row empty, for the bar that lies over it. */
  margin: boolean;
  /** Starts scrolled to the top. */
  top: boolean;
}

export class Screen {
  readonly terminal = new Terminal({
    allowProposedApi: true,
    altClickMovesCursor: false,
    cursorStyle: 'bar',
    cursorWidth: 2,
    cursorInactiveStyle: 'outline',
    fontFamily: 'monospace',
    fontSize: FONT_SIZE,
    lineHeight: 1.15,
    scrollback: SCROLLBACK,
    theme: THEME,
  });
  private readonly fitter = new FitAddon();
  private readonly observer = new ResizeObserver(() => this.fit());
  /** Each entry's first row, for as long as that is in the scrollback. */
  private markers: { entry: Entry; marker: IMarker }[] = [];
  private readonly ids = new WeakMap<Entry, number>();
  private live: Drawing | null = null;
  /** While a redraw is on its way: its last part, and the spots from before it. */
  private redrawing: { last: Drawing | null; spots: Spot[] } | null = null;
  /** The buffer row where the live area begins. */
  private end = 0;
  private closingGap = false;
  private disposed = false;

  constructor(private readonly host: HTMLElement) {
    this.terminal.loadAddon(this.fitter);
    adoptWidths(this.terminal);
    this.terminal.open(host);
    this.fit();
    this.observer.observe(host);
    void this.adoptFont(getComputedStyle(host).getPropertyValue('--mono'));
  }

  private fit(): void {
    const size = Number.parseFloat(getComputedStyle(this.host).getPropertyValue('--console-font-size'));
    this.terminal.options.fontSize = size || FONT_SIZE;
    this.fitter.fit();
  }

  /** The terminal measures its cells when the font is set, so the font has to have arrived by then. */
  private async adoptFont(family: string): Promise<void> {
    await Promise.allSettled([document.fonts.load(`${FONT_SIZE}px ${family}`)]);
    if (this.disposed) return;
    this.terminal.options.fontFamily = family;
    this.fitter.fit();
  }

  /** Starts afresh, with as many of the last entries as the scrollback holds. */
  redraw(entries: Entry[], prompt: Prompt, { welcome, margin, top }: Opening): void {
    const spots = this.spots();
    this.live = null;
    this.write(RESET, () => {
      for (const { marker } of this.markers.splice(0)) marker.dispose();
    });
    if (welcome) this.writeLines([[{ text: TEXT[prompt.language].welcome, ink: 'quiet' }]]);
    if (margin) this.writeLines([[]]);
    this.draw(entries, prompt);
    this.redrawing = { last: this.live, spots };
    if (top) this.write('', () => this.terminal.scrollToTop());
  }

  /** Adds entries to the transcript, and draws the live area under them. */
  draw(added: Entry[], prompt: Prompt): void {
    const live = drawPrompt(prompt, this.terminal);
    if (added.length === 0 && live.text === this.live?.text) return;
    if (this.live) this.terminal.write(erase(this.live));
    for (const { entry, lines } of lastThatFit(added, prompt.language, this.terminal.cols)) {
      this.write('', () => this.markers.push({ entry, marker: this.terminal.registerMarker() }));
      this.writeLines(lines);
    }
    this.live = live;
    this.write(live.text, () => {
      const { baseY, cursorY } = this.terminal.buffer.active;
      this.end = baseY + cursorY - live.cursor.row;
      if (this.redrawing?.last === live) this.redrawing = null;
      queueMicrotask(() => this.closeGap(live));
      if (added.length === 0) return;
      this.markers = this.markers.filter(({ marker }) => !marker.isDisposed);
      if (added.some((entry) => entry.client !== null)) this.terminal.scrollToBottom();
    });
  }

  /**
   * A live area that has shrunk leaves blank rows, while the rows that it pushed up stay out of sight. No escape
   * code brings those back, but a terminal that grows does.
   */
  private closeGap(live: Drawing): void {
    if (this.disposed || live !== this.live || live.rowsUnderCursor > 0) return;
    const { cols, rows, buffer } = this.terminal;
    const { baseY, cursorY, viewportY } = buffer.active;
    if (baseY === 0 || viewportY < baseY || cursorY === rows - 1) return;
    this.closingGap = true;
    this.terminal.resize(cols, cursorY + 1);
    this.terminal.resize(cols, rows);
    this.terminal.scrollToBottom();
    this.closingGap = false;
  }

  onResize(listener: () => void): void {
    this.terminal.onResize(() => {
      if (!this.closingGap) listener();
    });
  }

  /** The terminal takes its time over a write, and may have left the page by then. */
  private write(text: string, then: () => void): void {
    this.terminal.write(text, () => this.disposed || then());
  }

  private writeLines(lines: Span[][]): void {
    this.terminal.write(lines.map((line) => `${paint(line)}\r\n`).join(''));
  }

  /** The entries in view. One that begins above the top is cut there. */
  spots(): Spot[] {
    if (this.redrawing) return this.redrawing.spots;
    const { rows, cols, buffer, element } = this.terminal;
    // The height that the terminal has set: measuring it would lay the page out in the middle of a frame.
    const screen = element?.querySelector<HTMLElement>('.xterm-screen');
    const rowHeight = Number.parseFloat(screen?.style.height ?? '0') / rows;
    const { viewportY } = buffer.active;
    return this.markers.flatMap(({ entry, marker }, index) => {
      const top = Math.max(marker.line - viewportY, 0);
      const bottom = Math.min((this.markers[index + 1]?.marker.line ?? this.end) - viewportY, rows);
      const tail = buffer.active.getLine(viewportY + top)?.translateToString(true, cols - TAG_COLUMNS);
      const id = this.ids.get(entry) ?? marker.id;
      this.ids.set(entry, id);
      return bottom > top
        ? [
            {
              id,
              entry,
              top: top * rowHeight,
              height: (bottom - top) * rowHeight,
              roomy: !tail?.trim(),
            },
          ]
        : [];
    });
  }

  /** The entries that can still be scrolled to. */
  entries(): Entry[] {
    return this.markers.map(({ entry }) => entry);
  }

  reveal(entry: Entry): void {
    const line = this.markers.find((known) => known.entry === entry)?.marker.line;
    if (line === undefined) return;
    const { viewportY } = this.terminal.buffer.active;
    if (line < viewportY || line >= viewportY + this.terminal.rows) this.terminal.scrollToLine(line);
  }

  dispose(): void {
    this.disposed = true;
    this.observer.disconnect();
    this.terminal.dispose();
  }
}

function lastThatFit(
  entries: Entry[],
  language: Language,
  columns: number,
): { entry: Entry; lines: Span[][] }[] {
  const kept = [];
  let rows = 0;
  for (const entry of entries.toReversed()) {
    if (rows >= SCROLLBACK) break;
    const lines = entryLines(entry, language, columns);
    rows += lines.length;
    kept.push({ entry, lines });
  }
  return kept.reverse();
}
