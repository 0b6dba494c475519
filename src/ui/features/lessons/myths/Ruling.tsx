import { Check, Info, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Claim } from '../../../../myths/claim';
import { useLanguage, useText } from '../../../kit/text/language';
import { Plain } from '../Prose';
import { useNote } from '../kept/notes';
import { claimText } from './text';

const ICONS = { right: Check, wrong: X, none: Info };

/** The answer, and how the reader's guess fared. */
export function Ruling({ claim: { id, answer, until, holds } }: { claim: Claim }): ReactNode {
  const text = useText(claimText);
  const language = useLanguage((state) => state.language);
  const guess = useNote(id)?.guess;
  const outcome = !guess ? 'none' : guess === answer ? 'right' : 'wrong';
  const Icon = ICONS[outcome];
  return (
    <p className="claim-ruling" data-outcome={outcome}>
      <Icon size="1.15em" aria-hidden />
      <span>
        <strong>{until ? text.until(until) : text.verdicts[answer]}</strong>{' '}
        {holds && <Plain text={`${holds[language]} `} />}
        {guess && <span>{guess === answer ? text.guessedRight : text.guessed(text.answers[guess])}</span>}
      </span>
    </p>
  );
}
