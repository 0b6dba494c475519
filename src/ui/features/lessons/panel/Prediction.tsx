import { CircleHelp } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Asking, Prediction as Block, Verdict } from '../../../../world/lessons/api';
import { usePicking } from '../../../kit/canvas/picking';
import { Button } from '../../../kit/controls/Button';
import { useLanguage, useText } from '../../../kit/text/language';
import { useRun } from '../../../state/store';
import { letterOf } from '../beats';
import { useStanding } from '../sitting';
import { proceed } from '../teaching';
import { lessonText } from '../text';
import { Card, Outcome } from './Card';
import { Label, Prose } from '../Prose';
import { Lines } from './Script';
import { nameOf, targetOf } from './targets';

/** Digits, with a sign, a point or separators. A slip of the hand should not count as a wrong answer. */
const NUMBER = /^[-+−]?\.?\d[\d,. ]*$/;

function Targets({ asking: { show, targets } }: { asking: Extract<Asking, { by: 'click' }> }): ReactNode {
  const text = useText(lessonText);
  const language = useLanguage((state) => state.language);
  const onStage = useRun(
    ({ view, db, key }) =>
      view === show.view && db === show.db && (view !== 'key' || key?.key === show.key?.key),
  );
  useEffect(() => {
    if (!onStage) return;
    usePicking.setState({
      find(data) {
        const found = targetOf(targets, data);
        if (!found) return undefined;
        const { target, piece } = found;
        return {
          value: target.value,
          label: nameOf(target, language),
          piece,
          pick: () => proceed(target.value),
        };
      },
    });
    return () => usePicking.setState({ find: null });
  }, [onStage, targets, language]);
  const distinct = new Map(targets.map((target) => [target.value, target]));
  return (
    <>
      <p className="soft card-note">{text.clickIt}</p>
      <div className="targets">
        {[...distinct].map(([value, target]) => (
          <button
            key={value}
            type="button"
            className="choice"
            data-guess={value}
            onClick={() => proceed(value)}
          >
            <code>{nameOf(target, language)}</code>
          </button>
        ))}
      </div>
    </>
  );
}

type OnGuess = (guess: string) => void;

function NumberField({ onGuess }: { onGuess: OnGuess }): ReactNode {
  const text = useText(lessonText);
  const [typed, setTyped] = useState('');
  const [refused, setRefused] = useState(false);
  const guess = typed.trim();
  return (
    <form
      className="card-row"
      onSubmit={(event) => {
        event.preventDefault();
        if (NUMBER.test(guess.normalize('NFKC'))) onGuess(guess);
        else setRefused(true);
      }}
    >
      <input
        className="field"
        inputMode="decimal"
        maxLength={30}
        aria-label={text.yourNumber}
        placeholder={text.yourNumber}
        aria-invalid={refused}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <Button type="submit" look="primary" label={text.check} disabled={guess === ''} />
      {refused && (
        <p className="card-note" role="alert">
          {text.numberOnly}
        </p>
      )}
    </form>
  );
}

function Letter({ index }: { index: number }): ReactNode {
  return <span className="letter" data-letter={letterOf(index)} aria-hidden />;
}

/** A click is made on the stage, so only the open lesson can take it. */
export function Question({ asking, onGuess }: { asking: Asking; onGuess: OnGuess }): ReactNode {
  if (asking.by === 'click') return <Targets asking={asking} />;
  if (asking.by === 'number') return <NumberField onGuess={onGuess} />;
  return (
    <div className="choices">
      {asking.choices.map(({ value, label }, index) => (
        <button
          key={value}
          type="button"
          className="choice"
          data-guess={value}
          onClick={() => onGuess(value)}
        >
          <Letter index={index} />
          <Label label={label} />
        </button>
      ))}
    </div>
  );
}

/** A guess or an answer, in the words in which it was offered. */
export function Value({
  asking,
  value,
  lettered,
}: {
  asking: Asking;
  value: string;
  lettered?: boolean;
}): ReactNode {
  const language = useLanguage((state) => state.language);
  const choice = asking.by === 'choice' && asking.choices.find((it) => it.value === value);
  const target = asking.by === 'click' && asking.targets.find((it) => it.value === value);
  if (choice) {
    return (
      <>
        {lettered && <Letter index={asking.choices.indexOf(choice)} />}
        <Label label={choice.label} />
      </>
    );
  }
  return <code>{target ? nameOf(target, language) : value}</code>;
}

interface Props {
  block: Block;
  waiting: boolean;
  guess?: string;
  verdict?: Verdict;
}

export function Reveal({ block: { asking, answer, why }, guess, verdict }: Props): ReactNode {
  const text = useText(lessonText);
  const heading = (words: string, value: string): ReactNode => (
    <>
      {words} <Value asking={asking} value={value} lettered />
    </>
  );
  if (verdict?.right) return <Outcome kind="right" heading={heading(text.right, answer)} prose={why} />;
  return (
    <>
      {verdict && guess !== undefined && (
        <Outcome kind="wrong" heading={heading(text.youSaid, guess)} prose={verdict.reason} />
      )}
      <Outcome kind="answer" heading={heading(text.answer, answer)} prose={why} />
    </>
  );
}

/** In homework there is no way round a question, and no second try. */
function Answering({ block }: { block: Block }): ReactNode {
  const text = useText(lessonText);
  const standing = useStanding(block);
  if (standing?.guess !== undefined) {
    return (
      <div className="card-row">
        <p>
          {text.firstAnswer} <Value asking={block.asking} value={standing.guess} />
        </p>
        <Button label={text.showResult} data-next onClick={() => proceed()} />
      </div>
    );
  }
  return (
    <>
      <Question asking={block.asking} onGuess={proceed} />
      {!standing && (
        <button type="button" className="text-link card-skip" onClick={() => proceed()}>
          {text.reveal}
        </button>
      )}
    </>
  );
}

/** A question that quotes its one command has shown it already. */
export function Commands({ block: { script, question, mask } }: { block: Block }): ReactNode {
  const quoted = question.some(
    (node) =>
      node.kind === 'paragraph' && node.children.some((it) => it.kind === 'code' && it.text === script),
  );
  if (script === '' || quoted || mask.parts.includes('commands')) return null;
  return (
    <div className="script" data-commands>
      <Lines script={script} />
    </div>
  );
}

export function Prediction(props: Props): ReactNode {
  const text = useText(lessonText);
  const { block, waiting } = props;
  return (
    <Card kind="predict" icon={CircleHelp} title={text.predict} waiting={waiting}>
      <Prose prose={block.question} />
      {waiting && <Commands block={block} />}
      {waiting && <Answering block={block} />}
      <div className="card-result" role="status">
        {!waiting && <Reveal {...props} />}
      </div>
    </Card>
  );
}
