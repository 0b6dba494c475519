/** One of the disk's files, a page at a time. Only that page is asked of the worker, whatever the file's size. */
import { ChevronLeft, ChevronRight, Download } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useCallback, useEffect, useMemo, useState } from 'react';
import type { FileRow, FileWindow, KeyRef } from '../../../world/api';
import { Canvas } from '../../kit/canvas/Canvas';
import { Button } from '../../kit/controls/Button';
import { byteSize } from '../../kit/drawing/format';
import type { Room } from '../../kit/drawing/shapes';
import { useLanguage, useText } from '../../kit/text/language';
import { frameNow } from '../../state/frames';
import { useRun } from '../../state/store';
import { roomFor } from '../board/marks';
import { downloadFile } from './download';
import { layoutInspector } from './inspector-layout';
import { type Line, linesOf, PAGE_LINES } from './inspector-lines';
import { inspectorText } from './inspector-text';
import { PAGE_SECTIONS, sectionsOf } from './sections';
import { layoutSections } from './sections-layout';
import chrome from '../../kit/chrome/chrome.module.css';
import styles from './disk.module.css';

/** More than a page can show, unless its strings are long. */
const WINDOW_BYTES = 4096;
const FIRST_CHOICES: FileRow['role'][] = ['rdb', 'increment', 'base'];

async function read(name: string, from: number, until: number): Promise<FileWindow | null> {
  return (await frameNow({ fileWindow: { name, from, until } })).fileWindow ?? null;
}

/** The last window stays until the next has come, so that paging does not blink. */
function useWindow({ path, size }: FileRow, from: number): FileWindow | null {
  const [window, setWindow] = useState<FileWindow | null>(null);
  // A command may replace a file with another of the same size.
  const place = useRun(({ lineCount, framed, status }) =>
    JSON.stringify([lineCount, framed.moment, status?.node]),
  );
  useEffect(() => {
    let wanted = true;
    void read(path, from, from + WINDOW_BYTES).then((next) => wanted && setWindow(next));
    return () => void (wanted = false);
  }, [path, size, from, place]);
  return window;
}

async function startBefore(name: string, offset: number, hex: boolean): Promise<number> {
  const before = await read(name, Math.max(0, offset - WINDOW_BYTES), offset);
  if (before && !hex) return sectionsOf(before).slice(-PAGE_SECTIONS)[0]?.start ?? 0;
  const [first] = before ? linesOf(before).slice(-PAGE_LINES) : [];
  return first?.fields[0]?.span?.start ?? first?.start ?? 0;
}

interface Props {
  files: FileRow[];
  details: boolean;
  onOpenKey: (key: KeyRef) => void;
}

export function Inspector({ files, details, onOpenKey }: Props): ReactNode {
  const text = useText(inspectorText);
  const language = useLanguage((state) => state.language);
  const [place, setPlace] = useState({ path: '', offset: 0 });
  const [at, setAt] = useState<number | null>(null);
  const file =
    files.find(({ path }) => path === place.path) ??
    FIRST_CHOICES.map((role) => files.findLast((each) => each.role === role && each.size > 0)).find(
      Boolean,
    ) ??
    files[0]!;
  const last = Math.max(0, file.size - 1);
  const offset = file.path === place.path ? Math.min(place.offset, last) : 0;
  const moveTo = (to: number): void =>
    setPlace({ path: file.path, offset: Math.max(0, Math.floor(to) || 0) });

  const window = useWindow(file, offset);
  const [asked, setAsked] = useState(false);
  const plain = window?.format === 'text';
  const hex = asked || details || plain;
  const pageBefore = (end: number): void => void startBefore(file.path, end, hex).then(moveTo);
  const slideTo = (to: number): void => (to < last ? moveTo(to) : pageBefore(file.size));
  const sections = useMemo(
    () => (window && !hex ? sectionsOf(window).slice(0, PAGE_SECTIONS) : []),
    [window, hex],
  );
  const lines = useMemo(() => (window ? linesOf(window).slice(0, PAGE_LINES) : []), [window]);
  const next = (hex ? lines.at(-1)?.fields.at(-1) : sections.at(-1))?.end ?? file.size;
  const layout = useCallback(
    (room: Room) => {
      const open = (start: number): void => {
        setPlace({ path: window!.name, offset: start });
        setAsked(true);
      };
      if (!hex)
        return layoutSections(window!, sections, open, roomFor({ ...room, language, details: false }));
      const opener = ({ record }: Line): (() => void) | undefined => {
        const { db = null, name = null } = record ?? {};
        return db === null || name === null ? undefined : () => onOpenKey({ db, key: name });
      };
      return layoutInspector(window!, lines, { at, opener }, { ...room, language, details: false });
    },
    [window, lines, sections, hex, at, language, onOpenKey],
  );
  const point = ({ target }: SyntheticEvent): void => {
    const field = (target as Element).closest('[data-field]')?.getAttribute('data-field');
    if (field) setAt(Number(field));
  };

  if (!window) return null;
  return (
    <div className={styles.inspector} onPointerMove={point} onFocus={point}>
      <Canvas layout={layout} scene={hex ? 'bytes' : 'sections'} steady label={text.diagram(file.name)}>
        <select
          className={styles.file}
          aria-label={text.file}
          value={file.path}
          onChange={({ target }) => setPlace({ path: target.value, offset: 0 })}
        >
          {files.map(({ path, name, size }) => (
            <option key={path} value={path}>
              {name.split('/').at(-1)} · {byteSize(size)}
            </option>
          ))}
        </select>
        <button
          type="button"
          title={text.download(file.name)}
          aria-label={text.download(file.name)}
          onClick={() => void downloadFile(file.path)}
        >
          <Download size="1.2em" />
        </button>
        {!details && !plain && (
          <span className={styles.machine}>
            <Button
              label={text.bytes}
              aria-pressed={asked}
              data-urged={asked}
              onClick={() => setAsked(!asked)}
            />
          </span>
        )}
        <span className={chrome.pager}>
          <button
            type="button"
            aria-label={text.previous}
            disabled={offset === 0}
            onClick={() => pageBefore(offset)}
          >
            <ChevronLeft size="1.2em" />
          </button>
          <input
            type="range"
            aria-label={text.position}
            min={0}
            max={last}
            value={offset}
            onChange={({ target }) => slideTo(target.valueAsNumber)}
          />
          <button
            type="button"
            aria-label={text.next}
            disabled={next >= file.size}
            onClick={() => moveTo(next)}
          >
            <ChevronRight size="1.2em" />
          </button>
        </span>
        {hex && (
          <label className={styles.offset}>
            {text.offset}
            <input
              type="number"
              min={0}
              max={last}
              value={offset}
              onChange={({ target }) => moveTo(target.valueAsNumber)}
            />
          </label>
        )}
      </Canvas>
    </div>
  );
}
