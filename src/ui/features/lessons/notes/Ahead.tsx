/** What the class has not seen yet: the open question's answer, and what comes after it. */
import type { ReactNode } from 'react';
import type { LessonBlock } from '../../../../world/lessons/api';
import { useText } from '../../../kit/text/language';
import { beatsOf } from '../beats';
import { Outcome } from '../panel/Card';
import { Value } from '../panel/Prediction';
import { Lines } from '../panel/Script';
import { Plain, Prose } from '../Prose';
import { lessonText } from '../text';
import type { Place } from '../notes-messages';
import { notesText } from './text';

/** A block as the class first meets it. */
export function Opening({ block }: { block: LessonBlock }): ReactNode {
  switch (block.kind) {
    case 'prose':
    case 'remember':
      return <Prose prose={block.prose} />;
    case 'run':
      return <Lines script={block.script} />;
    case 'predict':
      return <Prose prose={block.question} />;
    case 'challenge':
      return <Prose prose={block.task} />;
    case 'plot':
      return <Prose prose={block.caption} />;
    case 'show':
      return null;
  }
}

/** It stays up once it is revealed, with the reasons for the wrong choices, which the class is not shown. */
function answerAt({ head, pages, page, beat }: Place): ReactNode {
  if (page === pages.length) return head.interview && <Plain text={head.interview.answer} />;
  const beats = beatsOf(pages[page]);
  const block = [beats[beat], beats[beat - 1]].find(
    (it) => it?.kind === 'act' && it.block.kind !== 'run',
  )?.block;
  if (block?.kind === 'challenge') {
    return (
      <>
        <Outcome kind="answer" heading={<Lines script={block.script} />} prose={block.why} />
        <Prose prose={block.hint} />
      </>
    );
  }
  if (block?.kind !== 'predict') return null;
  const named = (value: string): ReactNode => <Value asking={block.asking} value={value} lettered />;
  return (
    <>
      <Outcome kind="answer" heading={named(block.answer)} prose={block.why} />
      {block.reasons.map(({ value, reason }) => (
        <Outcome key={value} kind="wrong" heading={named(value)} prose={reason} />
      ))}
      <Prose prose={block.otherwise} />
    </>
  );
}

function Next({ place: { head, pages, page, beat, answerShown, onward } }: { place: Place }): ReactNode {
  const text = useText(notesText);
  const { interview } = useText(lessonText);
  if (page === pages.length)
    return <p>{head.interview && !answerShown ? text.reveal : (onward ?? text.end)}</p>;
  const [next, later] = beatsOf(pages[page]).slice(beat);
  const following = pages[page + 1];
  const turn = <p>{following ? text.nextPage(following.title) : head.interview ? interview : text.end}</p>;
  if (!next) return turn;
  if (next.kind !== 'act') return <Opening block={next.block} />;
  const { block } = next;
  return (
    <>
      <p>{{ run: text.run, predict: text.reveal, challenge: text.solve }[block.kind]}</p>
      {block.kind === 'run' && <Opening block={block} />}
      <div className="soft">{later ? <Opening block={later.block} /> : turn}</div>
    </>
  );
}

export function Ahead({ place }: { place: Place }): ReactNode {
  const text = useText(notesText);
  const answer = answerAt(place);
  return (
    <div className="notes-ahead" key={`${place.page}.${place.beat}`}>
      {answer && (
        <section aria-label={text.answer} tabIndex={0}>
          <h2 className="panel-title">{text.answer}</h2>
          {answer}
        </section>
      )}
      <section aria-label={text.next} tabIndex={0}>
        <h2 className="panel-title">{text.next}</h2>
        <Next place={place} />
      </section>
    </div>
  );
}
