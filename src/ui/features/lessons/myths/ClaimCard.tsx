import { FlaskConical, Link } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type Answer, ANSWERS, type Claim } from '../../../../myths/claim';
import { trialsOf } from '../../../../myths/lesson';
import { CLAIMS } from '../../../../myths/topics';
import { Button } from '../../../kit/controls/Button';
import { useLanguage, useText } from '../../../kit/text/language';
import { useAddress } from '../../../kit/address';
import { CopyField } from '../../../kit/controls/CopyField';
import { Plain } from '../Prose';
import { fragmentFor, useSought } from '../../../state/claims';
import { addNote, useNote } from '../kept/notes';
import type { Note } from '../kept/notes-record';
import { Ruling } from './Ruling';
import { runTrial } from './run';
import { claimText } from './text';

function Address({ id }: { id: string }): ReactNode {
  const text = useText(claimText);
  return <CopyField label={text.link} action={text.copy} value={`${useAddress().base}#${fragmentFor(id)}`} />;
}

function Guess({ id, guess }: Pick<Note, 'id' | 'guess'>): ReactNode {
  const text = useText(claimText);
  function choose(answer: Answer): void {
    addNote({ id, guess: answer, seen: false });
    if (useSought.getState().id === id) useSought.setState({ afresh: false });
  }
  return (
    <div className="claim-choices" role="group" aria-label={text.guess}>
      {ANSWERS.map((answer) => (
        <button key={answer} type="button" aria-pressed={answer === guess} onClick={() => choose(answer)}>
          {text.answers[answer]}
        </button>
      ))}
    </div>
  );
}

export function ClaimCard({ claim }: { claim: Claim }): ReactNode {
  const { id, says } = claim;
  const text = useText(claimText);
  const language = useLanguage((state) => state.language);
  const stored = useNote(id);
  const sought = useSought((state) => state.id === id);
  const afresh = useSought((state) => sought && state.afresh);
  const note = afresh && stored?.seen ? undefined : stored;
  const [linking, setLinking] = useState(false);
  const ref = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (!sought) return;
    // The dialog around it opens in a later effect.
    const frame = requestAnimationFrame(() => {
      ref.current?.scrollIntoView({ block: 'center' });
      ref.current?.focus({ preventScroll: true });
    });
    return () => cancelAnimationFrame(frame);
  }, [sought]);
  // A button for an older version would give the answer away.
  const trials = trialsOf(claim).slice(0, note?.seen ? undefined : 1);
  return (
    <li ref={ref} className="claim" data-claim={id} data-sought={sought} tabIndex={-1}>
      <span className="claim-number">{CLAIMS.indexOf(claim) + 1}</span>
      <p className="claim-says">
        <Plain text={says[language]} />
      </p>
      <Button
        look="quiet"
        icon={Link}
        iconOnly
        label={text.link}
        aria-expanded={linking}
        onClick={() => setLinking(!linking)}
      />
      <div className="claim-row">
        {note?.seen ? <Ruling claim={claim} /> : <Guess id={id} guess={note?.guess} />}
        {trials.map((trial) => (
          <Button
            key={trial.version}
            look={note?.guess && !note.seen ? 'primary' : undefined}
            icon={FlaskConical}
            label={trials.length > 1 ? text.runOn(trial.version) : text.run}
            onClick={() => runTrial(trial)}
          />
        ))}
      </div>
      {linking && <Address id={id} />}
    </li>
  );
}
