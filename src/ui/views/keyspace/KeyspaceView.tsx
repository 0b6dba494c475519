import { type ReactNode, useCallback } from 'react';
import type { KeyRef, KeyspaceFrame } from '../../../world/api';
import { Canvas } from '../../kit/canvas/Canvas';
import { Legend } from '../../kit/canvas/Legend';
import { Pager } from '../../kit/chrome/Pager';
import { address, count } from '../../kit/drawing/format';
import type { Room } from '../../kit/drawing/shapes';
import { useLanguage, useText } from '../../kit/text/language';
import { Term } from '../../narration/glossary/Term';
import { SLOTS } from '../dict/wide-rows';
import { layoutKeyspace } from './layout';
import { keyspaceText } from './text';
import styles from '../../kit/chrome/chrome.module.css';

interface Props {
  frame: KeyspaceFrame;
  details: boolean;
  /** Part 0 is the keys and part 1 the expires. Absent while a recorded step is shown. */
  onPage?: (part: number, offset: number) => void;
  onOpenKey: (ref: KeyRef) => void;
}

export function KeyspaceView({ frame, details, onPage, onOpenKey }: Props): ReactNode {
  const text = useText(keyspaceText);
  const language = useLanguage((state) => state.language);
  const layout = useCallback(
    (room: Room) => layoutKeyspace(frame, { ...room, language, details }, onOpenKey),
    [frame, language, details, onOpenKey],
  );
  const { db, keys, expires, slots } = frame;
  const [first, second] = keys.tables;
  return (
    <div className={styles.frame} data-view="keyspace">
      <div className={styles.view}>
        <div className={styles.row}>
          <h2 className={styles.title}>{text.database(db)}</h2>
          <p className={styles.facts}>
            <span>
              <Term id="keyspace">{text.keys(slots?.keys.total ?? keys.used)}</Term>
            </span>
            {slots && slots.keys.slot !== null && (
              <span className={styles.notable} data-fact="slot">
                {text.slot(slots.keys.slot, slots.keys.tables)}
              </span>
            )}
            {expires.used > 0 && (
              <span>
                <Term id="expires">{text.expiring(slots?.expires.total ?? expires.used)}</Term>
                {slots &&
                  slots.expires.slot !== null &&
                  slots.expires.slot !== slots.keys.slot &&
                  text.otherSlot(slots.expires.slot)}
              </span>
            )}
            {first && !second && keys.wide && <span>{text.filled(first.used / first.size / SLOTS)}</span>}
            {first && !second && !keys.wide && (
              <span>
                <Term id="loadFactor">{text.load}</Term> {(first.used / first.size).toFixed(2)}
              </span>
            )}
            {first && second && (
              <span className={styles.notable} data-fact="rehashing">
                <Term id="rehash">{text.rehashing}</Term> {count(first.size)} → {count(second.size)}
              </span>
            )}
            {details && (
              <code>
                {keys.wide ? 'hashtable' : 'dict'} {address(keys.block)}
              </code>
            )}
          </p>
        </div>
        <Canvas layout={layout} scene={`${db}`} steady={!onPage} label={text.diagram(db, keys.used)}>
          {onPage && <Pager name={text.pages.keys} page={keys.page} onMove={(offset) => onPage(0, offset)} />}
          {onPage && (
            <Pager name={text.pages.expires} page={expires.page} onMove={(offset) => onPage(1, offset)} />
          )}
          <Legend />
        </Canvas>
      </div>
    </div>
  );
}
