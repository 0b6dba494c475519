import type { ReactNode } from 'react';
import type { KeyName, ValueFrame } from '../../../world/api';
import { Term } from '../../narration/glossary/Term';
import { useLanguage, useText } from '../../kit/text/language';
import styles from '../../kit/chrome/chrome.module.css';
import { byteSize, duration } from '../../kit/drawing/format';
import { keyText, whyConverted } from './text';

interface Props {
  name: KeyName;
  value: ValueFrame;
  details: boolean;
}

export function Heading({ name, value, details }: Props): ReactNode {
  const text = useText(keyText);
  const language = useLanguage((state) => state.language);
  const { type, encoding, ttlMs, converted, becoming } = value;

  const history = converted && text.was(converted.from, whyConverted(converted, text));
  return (
    <>
      <h2 className={styles.title} title={name.label}>
        <code>{name.label || '""'}</code>
      </h2>
      <p className={styles.facts}>
        <span data-fact="type">{text.types[type]}</span>
        <span data-fact="encoding" className={styles.notable}>
          <Term id={encoding}>{encoding}</Term>
          {becoming && (
            <>
              {' → '}
              <Term id={becoming}>{becoming}</Term>
            </>
          )}
        </span>
        <span data-fact="length">{text.lengths[type](value.length)}</span>
        <span data-fact="memory">{text.memory(`${value.sampled ? '≈ ' : ''}${byteSize(value.memory)}`)}</span>
        {ttlMs !== null && (
          <span data-fact="ttl" className={ttlMs < 0 ? styles.alarming : undefined}>
            {ttlMs < 0 ? (
              <Term id="lazyExpiry">{text.expired}</Term>
            ) : (
              <Term id="ttl">{text.left(duration(ttlMs, language))}</Term>
            )}
          </span>
        )}
        {details && converted && (
          <span
            data-fact="converted"
            title={'setting' in converted ? `${history} (${converted.setting})` : history}
          >
            {history}
          </span>
        )}
      </p>
    </>
  );
}
