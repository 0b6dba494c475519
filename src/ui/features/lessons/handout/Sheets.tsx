import type { ReactNode } from 'react';
import type { LessonHead, Prediction } from '../../../../world/lessons/api';
import { useText } from '../../../kit/text/language';
import { letterOf } from '../beats';
import { Value } from '../panel/Prediction';
import { Label, Plain, Prose } from '../Prose';
import { lessonText } from '../text';
import { Picture, Pieces, Transcript } from './Pieces';
import type { Question, Sheet } from './plan';
import type { Taken } from './take';
import { handoutText } from './text';

interface QuestionProps {
  question: Question;
  taken: Taken;
}

function Heading({ question: { number, block } }: Pick<QuestionProps, 'question'>): ReactNode {
  const text = useText(handoutText);
  return (
    <>
      <h3>{(block.kind === 'predict' ? text.question : text.challenge)(number)}</h3>
      <Prose prose={block.kind === 'predict' ? block.question : block.task} />
    </>
  );
}

function Choices({ block: { asking, script, mask } }: { block: Prediction }): ReactNode {
  const text = useText(handoutText);
  return (
    <>
      {script !== '' && !mask.parts.includes('commands') && <pre className="handout-script">{script}</pre>}
      {asking.by === 'click' && <p className="soft">{text.circle}</p>}
      {asking.by === 'choice' && (
        <ul className="handout-choices">
          {asking.choices.map(({ value, label }, index) => (
            <li key={value}>
              <b>{letterOf(index)}</b>
              <Label label={label} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function Asking({ question, taken }: QuestionProps): ReactNode {
  const text = useText(handoutText);
  const { block, before } = question;
  const listing = taken.listings.get(before);
  const blank = block.kind === 'predict' ? text.yours : listing ? text.code : text.commands;
  return (
    <div className="handout-asking">
      {listing ? (
        <pre className="handout-script">{listing}</pre>
      ) : (
        <Picture print={taken.prints.get(before)} />
      )}
      <div className="handout-question">
        <Heading question={question} />
        {block.kind === 'predict' && <Choices block={block} />}
        <p className="handout-blank" data-code={Boolean(listing)}>
          {blank}
        </p>
      </div>
    </div>
  );
}

function Answer({ question, taken }: QuestionProps): ReactNode {
  const text = useText(handoutText);
  const { block, after, sequel } = question;
  const choice = (value: string, { asking }: Prediction): string =>
    asking.by === 'choice' ? `${letterOf(asking.choices.findIndex((it) => it.value === value))}. ` : '';
  return (
    <div className="handout-answer">
      <div className="handout-asking">
        <div className="handout-question">
          <Heading question={question} />
          <p className="handout-verdict">
            {block.kind === 'predict' ? (
              <>
                {text.answer} {choice(block.answer, block)}
                <Value asking={block.asking} value={block.answer} />
              </>
            ) : (
              text.solution
            )}
          </p>
          <Transcript action={block} taken={taken} />
          <Prose prose={block.why} />
        </div>
        <Picture print={taken.prints.get(after)} />
      </div>
      <Pieces pieces={sequel} beside={after} taken={taken} />
    </div>
  );
}

interface Props {
  head: LessonHead;
  sheets: Sheet[];
  taken: Taken;
  answered: boolean;
}

export function Sheets({ head, sheets, taken, answered }: Props): ReactNode {
  const text = useText(handoutText);
  const { interview } = head;
  const questions = sheets.flatMap(({ question }) => question ?? []);
  const asked = interview && (
    <>
      <h3>{lessonText[head.language].interview}</h3>
      <p>
        <Plain text={interview.question} />
      </p>
    </>
  );
  return (
    <article lang={head.language === 'zh' ? 'zh-CN' : 'en'}>
      {sheets.map(({ pieces, question }, index) => (
        <section key={index} className="handout-sheet">
          {index === 0 && (
            <header>
              <h1>{head.title}</h1>
              <p className="handout-name">{text.name}</p>
              <p className="soft">{text.about(head.version)}</p>
            </header>
          )}
          <Pieces
            pieces={pieces}
            beside={question?.before}
            taken={taken}
            withoutReplies={
              question?.block.kind === 'predict' && question.block.mask.parts.includes('console')
            }
          />
          {question && <Asking question={question} taken={taken} />}
          {asked && index === sheets.length - 1 && (
            <div className="handout-question">
              {asked}
              <p className="handout-blank">{text.yours}</p>
            </div>
          )}
        </section>
      ))}
      {answered && (questions.length > 0 || interview) && (
        <section className="handout-sheet" data-answers>
          <h1>{text.answers}</h1>
          {questions.map((question) => (
            <Answer key={question.number} question={question} taken={taken} />
          ))}
          {interview && (
            <div className="handout-question">
              {asked}
              <p>
                <Plain text={interview.answer} />
              </p>
            </div>
          )}
        </section>
      )}
    </article>
  );
}
