import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Page } from '../../../world/api';
import { count } from '../drawing/format';
import { useText } from '../text/language';
import { chromeText } from './text';
import styles from './chrome.module.css';

/** Moves the window over a structure that is larger than it. */
export function Pager(props: { name: string; page: Page; onMove: (offset: number) => void }): ReactNode {
  const { name, page, onMove } = props;
  const text = useText(chromeText);
  const last = page.total - page.size;
  if (last <= 0) return null;
  return (
    <span className={styles.pager} data-pager={name}>
      {name}
      <button
        type="button"
        aria-label={text.previous(name)}
        disabled={page.offset <= 0}
        onClick={() => onMove(Math.max(0, page.offset - page.size))}
      >
        <ChevronLeft size="1.2em" />
      </button>
      <input
        type="range"
        aria-label={text.position(name)}
        title={`${count(page.offset)} / ${count(page.total)}`}
        min={0}
        max={last}
        value={page.offset}
        onChange={(event) => onMove(event.target.valueAsNumber)}
      />
      <button
        type="button"
        aria-label={text.next(name)}
        disabled={page.offset >= last}
        onClick={() => onMove(Math.min(last, page.offset + page.size))}
      >
        <ChevronRight size="1.2em" />
      </button>
    </span>
  );
}
