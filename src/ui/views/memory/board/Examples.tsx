import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { Popover } from '../../../controls/Popover';
import { MEMORY_EXAMPLES, memoryExampleText } from '../../../examples/memory-library';
import { startExample } from '../../../examples/start';
import { exampleText } from '../../../examples/text';
import { useText } from '../../../text/language';
import { TrafficPanel } from '../../traffic/TrafficPanel';
import { type BoardView, showPicture } from './pictures';
import { boardText } from './text';

function Choices(props: { view: BoardView; className: string; onChosen?: () => void }): ReactNode {
  const text = useText(memoryExampleText);
  return MEMORY_EXAMPLES.filter(({ view }) => view === props.view).map((example) => (
    <button
      key={example.id}
      type="button"
      className={props.className}
      data-example={example.id}
      onClick={() => {
        props.onChosen?.();
        showPicture(example.view, example.picture);
        startExample(example);
      }}
    >
      <span className="two-lines">
        <strong>{text[example.id][0]}</strong>
        <span className="soft">{text[example.id][1]}</span>
      </span>
    </button>
  ));
}

export function ExamplesMenu({ view }: { view: BoardView }): ReactNode {
  const { examples } = useText(boardText);
  const { note } = useText(exampleText);
  return (
    <Popover button={{ label: examples, icon: Lightbulb, look: 'quiet' }}>
      {(close) => (
        <>
          <Choices view={view} className="menu-item" onChosen={close} />
          <p className="menu-note">{note}</p>
        </>
      )}
    </Popover>
  );
}

interface Props {
  view: BoardView;
  text: { emptyTitle: string; emptyBody: string };
  onRun: (line: string) => void;
}

export function EmptyBoard({ view, text, onRun }: Props): ReactNode {
  return (
    <div className="invitation" data-view={view}>
      <h2>{text.emptyTitle}</h2>
      <p>{text.emptyBody}</p>
      <div className="example-cards">
        <Choices view={view} className="example-card" />
      </div>
      <div style={{ marginTop: 10 }}>
        <TrafficPanel onRun={onRun} />
      </div>
    </div>
  );
}
