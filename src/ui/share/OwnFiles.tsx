import type { ReactNode } from 'react';
import { formatSize } from '../text/format';
import { useText } from '../text/language';
import { type Choices, type OwnFiles as Files, secretsOf } from './enclosures';
import { SHARE_LIMITS } from './limits';
import { shareText } from './text';

interface Props {
  own: Files;
  choices: Choices;
  onChange: (choices: Choices) => void;
}

/** Asks whether the files that the run has opened go with it. */
export function OwnFiles({ own, choices, onChange }: Props): ReactNode {
  const text = useText(shareText).own;
  const files = [...own.values()].flat();
  if (files.length === 0) return null;
  const size = files.reduce((sum, { data }) => sum + data.length, 0);
  const fits = size <= SHARE_LIMITS.enclosed;
  const choice = (name: keyof Choices, label: string): ReactNode => (
    <label className="share-row">
      <input
        type="checkbox"
        checked={choices[name]}
        onChange={({ target }) => onChange({ ...choices, [name]: target.checked })}
      />
      <span className="clip">{label}</span>
    </label>
  );
  return (
    <section className="share-own">
      {fits && choice('files', text.include(formatSize(size), files.map(({ name }) => name).join(', ')))}
      {secretsOf(own).length > 0 && choice('passwords', text.passwords)}
      <p className="soft">
        {!fits ? text.tooLarge(SHARE_LIMITS.enclosed / 1_000_000) : choices.files ? text.included : text.left}
      </p>
    </section>
  );
}
