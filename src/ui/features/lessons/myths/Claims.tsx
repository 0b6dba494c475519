import { type ReactNode, useEffect } from 'react';
import type { Claim } from '../../../../myths/claim';
import { CLAIMS, TOPICS } from '../../../../myths/topics';
import { Button } from '../../../kit/controls/Button';
import { useLanguage, useText } from '../../../kit/text/language';
import { useLibrary } from '../../../state/lesson';
import { useSought } from '../../../state/claims';
import { ClaimCard } from './ClaimCard';
import { forgetGuesses, useNotes } from '../kept/notes';
import { searchClaims } from './search';
import { claimText } from './text';
import './claims.css';

function List({ claims }: { claims: Claim[] }): ReactNode {
  return (
    <ol>
      {claims.map((claim) => (
        <ClaimCard key={claim.id} claim={claim} />
      ))}
    </ol>
  );
}

function Found({ query }: { query: string }): ReactNode {
  const text = useText(claimText);
  const found = searchClaims(query);
  return (
    <section className="review claims">
      <p className="soft claims-note" role="status">
        {found.length === 0 ? text.nothing(query) : text.count(found.length)}
      </p>
      <List claims={found} />
    </section>
  );
}

function Score(): ReactNode {
  const text = useText(claimText);
  const notes = useNotes((state) => state.notes);
  const seen = CLAIMS.flatMap(({ id, answer }) =>
    notes.filter((note) => note.id === id && note.seen).map(({ guess }) => ({ guess, answer })),
  );
  const guessed = seen.filter(({ guess }) => guess);
  const right = guessed.filter(({ guess, answer }) => guess === answer);
  return (
    seen.length > 0 && <p className="claims-note">{text.score(seen.length, right.length, guessed.length)}</p>
  );
}

function All(): ReactNode {
  const text = useText(claimText);
  const language = useLanguage((state) => state.language);
  const unknown = useSought(({ id }) => id !== null && !CLAIMS.some((claim) => claim.id === id));
  const any = useNotes(({ notes }) => notes.some(({ guess, seen }) => guess ?? seen));
  return (
    <section className="shelf review claims">
      <div className="shelf-head">
        <h3>{text.title}</h3>
        <p className="soft">{text.body(CLAIMS.length)}</p>
      </div>
      <p className="soft claims-note">{text.rule}</p>
      {unknown && (
        <p className="claims-note" role="alert">
          {text.unknown}
        </p>
      )}
      <Score />
      {TOPICS.map(({ title, claims }) => (
        <section key={title.en}>
          <h4>{title[language]}</h4>
          <List claims={claims} />
        </section>
      ))}
      <div className="transfer">
        <p>{text.kept}</p>
        <Button label={text.forget} disabled={!any} onClick={forgetGuesses} />
      </div>
    </section>
  );
}

export function Claims({ query }: { query: string }): ReactNode {
  useEffect(() => useLibrary.subscribe(() => useSought.setState({ id: null })), []);
  return query ? <Found query={query} /> : <All />;
}
