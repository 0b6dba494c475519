import { Timer } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import type { KeyRow } from '../../../world/api';
import { formatCount, formatSize, roughDuration } from '../../kit/text/format';
import { revealIn } from '../../kit/reveal';
import { useText } from '../../kit/text/language';
import { openKey, sameKey, showDatabase } from '../../state/focus';
import { isSeveral } from '../../state/nodes';
import { seenStatus, useRun } from '../../state/store';
import { NodeMenu } from './NodeMenu';
import { rowsWith } from './rows';
import { keysText } from './text';
import './keys.css';

const DATABASES = Array.from({ length: 16 }, (_, db) => db);
/** A list that is taken in at a glance needs no filter. */
const FEW_KEYS = 5;

/** Waits for the frame, since scrolling at once would lay out a page that is still changing. */
function reveal(row: HTMLElement | null): void {
  if (row) requestAnimationFrame(() => revealIn(row.closest('.key-rows'), row));
}

/** While a command that has just run plays, the list stays as it was before it. */
function useBeforeBrisk<T>(value: T): T {
  const brisk = useRun(({ playing }) => playing === 'brisk');
  const [kept, keep] = useState(value);
  if (!brisk && kept !== value) keep(value);
  return brisk ? kept : value;
}

function DatabaseOption({ db }: { db: number }): ReactNode {
  const keys = useRun((state) => seenStatus(state)?.databases.find((other) => other.db === db)?.keys);
  return <option value={db}>{keys ? `db ${db} (${formatCount(keys)})` : `db ${db}`}</option>;
}

const Row = memo(function Row({ row, open }: { row: KeyRow; open: boolean }): ReactNode {
  const text = useText(keysText);
  const expired = row.ttlMs !== null && row.ttlMs < 0;
  return (
    <li ref={open ? reveal : undefined}>
      <button
        type="button"
        className="key-row"
        aria-current={open}
        title={row.label}
        onClick={() => openKey(row)}
      >
        <code className="clip">{row.label || '""'}</code>
        {row.ttlMs !== null && (
          <span className="key-ttl" data-expired={expired} title={expired ? text.expiredHint : text.ttl}>
            <Timer size={12} aria-hidden />
            {expired ? text.expired : text.left(roughDuration(row.ttlMs))}
          </span>
        )}
        <span className="key-kind clip">
          {row.type} · {row.encoding}
        </span>
        <span className="key-size" title={row.sampled ? text.sampled : undefined}>
          {row.sampled && '≈ '}
          {formatSize(row.memory)}
        </span>
      </button>
    </li>
  );
});

/** One running server with no keys has no list. */
export function KeyList(): ReactNode {
  const stopped = useRun((state) => seenStatus(state)?.running === false);
  const text = useText(keysText);
  const [db, key, filter] = [
    useRun((state) => state.db),
    useRun((state) => state.key),
    useRun((state) => state.filter),
  ];
  const bare = useRun((state) => {
    const status = seenStatus(state);
    return !stopped && !isSeveral(status) && !status?.databases.some(({ keys }) => keys > 0);
  });
  const onStage = useRun(({ view, past }) => view === 'key' && !past);
  const list = useBeforeBrisk(useRun(({ frames }) => frames.keys));
  const staged = useBeforeBrisk(useRun(({ frames }) => frames.key));
  const rows = list && rowsWith(list, filter === '' && staged?.name.db === db ? staged : null);
  if (bare && !rows?.length && filter === '') return null;
  return (
    <section className="keys">
      <header>
        <h2 className="panel-title">{text.keys}</h2>
        <NodeMenu />
        {(filter !== '' || (list?.total ?? 0) > FEW_KEYS) && (
          <input
            type="search"
            className="field"
            aria-label={text.filter}
            placeholder={text.filter}
            spellCheck={false}
            value={filter}
            onChange={({ target }) => useRun.setState({ filter: target.value })}
          />
        )}
        <select
          className="field"
          aria-label={text.database}
          value={db}
          onChange={({ target }) => showDatabase(Number(target.value))}
        >
          {DATABASES.map((option) => (
            <DatabaseOption key={option} db={option} />
          ))}
        </select>
      </header>
      <ul className="key-rows">
        {rows?.map((row) => (
          <Row key={row.key} row={row} open={onStage && sameKey(row, key)} />
        ))}
        {list?.complete && list.rows.length === 0 && (
          <li className="keys-note">{stopped ? text.stopped : filter ? text.noMatch : text.none}</li>
        )}
      </ul>
      {list && !list.complete && (
        <p className="keys-note">{filter ? text.moreMayMatch : text.partial(list.rows.length, list.total)}</p>
      )}
    </section>
  );
}
