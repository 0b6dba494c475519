/** The whole lesson on one sheet, with every answer, reason and hint. */
import { CircleHelp, Flag, MessagesSquare } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type {
  Challenge,
  Lesson,
  LessonBlock,
  Prediction,
  Prose as Nodes,
} from '../../../../world/lessons/api';
import { useText } from '../../../kit/text/language';
import { Block } from '../panel/Block';
import { Card, Outcome } from '../panel/Card';
import { Value } from '../panel/Prediction';
import { Plain, Prose } from '../Prose';
import { Script, Setup } from '../panel/Script';
import { lessonText } from '../text';
import { editorText } from './text';

function AnswerKey({ block }: { block: Prediction }): ReactNode {
  const text = useText(lessonText);
  const { otherwise } = useText(editorText);
  const wrong = (key: string, heading: ReactNode, reason: Nodes): ReactNode =>
    reason.length > 0 && <Outcome key={key} kind="wrong" heading={heading} prose={reason} />;
  return (
    <Card kind="predict" icon={CircleHelp} title={text.predict}>
      <Prose prose={block.question} />
      <Outcome
        kind="answer"
        heading={<Value asking={block.asking} value={block.answer} />}
        prose={block.why}
      />
      {block.reasons.map(({ value, reason }) =>
        wrong(value, <Value asking={block.asking} value={value} />, reason),
      )}
      {wrong('', otherwise, block.otherwise)}
    </Card>
  );
}

function Solution({ block }: { block: Challenge }): ReactNode {
  const text = useText(lessonText);
  return (
    <Card kind="challenge" icon={Flag} title={text.challenge}>
      <Prose prose={block.task} />
      {block.hint.length > 0 && <p className="panel-title">{text.hint}</p>}
      <Prose prose={block.hint} />
      <p className="panel-title">{text.solution}</p>
      <Script script={block.script} />
      <Prose prose={block.why} />
    </Card>
  );
}

function Piece({ block }: { block: LessonBlock }): ReactNode {
  if (block.kind === 'predict') return <AnswerKey block={block} />;
  if (block.kind === 'challenge') return <Solution block={block} />;
  // It has no stage to act on.
  return (
    <div inert={block.kind === 'show'}>
      <Block block={block} />
    </div>
  );
}

export const Preview = memo(function Preview({ lesson: { head, pages } }: { lesson: Lesson }): ReactNode {
  const text = useText(lessonText);
  return (
    <>
      <div data-line={1}>
        <h3>{head.title}</h3>
        <p className="soft">
          {text.minutes(head.minutes)} {head.summary && '·'} <Plain text={head.summary} />
        </p>
      </div>
      {pages.map((page, number) => (
        <section key={number} className="preview-page" data-line={page.line}>
          <h3>{text.page(number + 1, page.title)}</h3>
          <Setup script={page.setup} />
          {page.blocks.map((block, index) => (
            <div key={index} data-line={block.line}>
              <Piece block={block} />
            </div>
          ))}
        </section>
      ))}
      {head.interview && (
        <Card kind="interview" icon={MessagesSquare} title={text.interview}>
          <p className="interview-question">
            <Plain text={head.interview.question} />
          </p>
          <p>
            <Plain text={head.interview.answer} />
          </p>
        </Card>
      )}
    </>
  );
});
