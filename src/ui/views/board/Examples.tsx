import type { ReactNode } from 'react';
import { useText } from '../../kit/text/language';
import { administer } from '../../state/administer';
import { type Choice, ChoiceCards, ChoiceMenu, choicesOf } from '../examples/Choices';
import { MEMORY_EXAMPLES, memoryExampleText } from '../examples/memory-library';
import { startExample } from '../examples/start';
import { TrafficPanel } from '../traffic/TrafficPanel';
import type { BoardView } from './pictures';
import { boardText } from './text';

function useChoices(view: BoardView): Choice[] {
  const examples = MEMORY_EXAMPLES.filter((example) => example.view === view);
  return choicesOf(examples, useText(memoryExampleText), startExample);
}

export function ExamplesMenu({ view }: { view: BoardView }): ReactNode {
  return <ChoiceMenu label={useText(boardText).examples} groups={[{ choices: useChoices(view) }]} />;
}

interface Props {
  view: BoardView;
  text: { emptyTitle: string; emptyBody: string };
}

export function EmptyBoard({ view, text }: Props): ReactNode {
  return (
    <div className="invitation" data-view={view}>
      <h2>{text.emptyTitle}</h2>
      <p>{text.emptyBody}</p>
      <ChoiceCards choices={useChoices(view)} />
      <div style={{ marginTop: 10 }}>
        <TrafficPanel onRun={administer} />
      </div>
    </div>
  );
}
