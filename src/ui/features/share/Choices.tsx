import type { ReactNode } from 'react';
import type { Disclosure, Redacted } from '../../../world/api';
import { formatSize } from '../../kit/text/format';
import { useText } from '../../kit/text/language';
import { SHARE_LIMITS } from './limits';
import { shareText } from './text';

interface Props {
  redacted: Redacted;
  choices: Disclosure;
  onChange: (choices: Disclosure) => void;
}

/** Asks whether the run's files, the lines that may quote them, and its passwords go with it. */
export function Choices({ redacted: { found, leftOut }, choices, onChange }: Props): ReactNode {
  const text = useText(shareText).own;
  const { files, later, passwords } = found;
  if (files.length === 0 && !leftOut && !passwords) return null;
  const size = files.reduce((sum, file) => sum + file.size, 0);
  const fits = size <= SHARE_LIMITS.enclosed;
  const choice = (name: keyof Disclosure, label: string): ReactNode => (
    <label className="share-row">
      <input
        type="checkbox"
        checked={choices[name]}
        onChange={({ target }) => onChange({ ...choices, [name]: target.checked })}
      />
      <span className={name === 'files' ? 'clip' : undefined}>{label}</span>
    </label>
  );
  const names = files.map(({ name }) => name).join(', ');
  return (
    <section className="share-own">
      {files.length > 0 && fits && choice('files', text.include(formatSize(size), names))}
      {later.count > 0 && (
        <>
          {choice('later', text.later(later.count))}
          <pre className="share-later" tabIndex={0}>
            {later.lines.join('\n')}
            {later.count > later.lines.length && '\n…'}
          </pre>
        </>
      )}
      {passwords && choice('passwords', text.passwords)}
      {leftOut && (
        <p className="soft">{fits ? text.left : text.tooLarge(SHARE_LIMITS.enclosed / 1_000_000)}</p>
      )}
      {choices.files && <p className="soft">{text.included}</p>}
    </section>
  );
}
