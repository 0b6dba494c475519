import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { Popover } from '../controls/Popover';
import { useText } from '../text/language';
import { SERVER_EXAMPLES, serverExampleText, type ServerView } from './server-library';
import { startExample } from './start';
import { exampleText } from './text';

function Choices(props: { view: ServerView; className: string; onChosen?: () => void }): ReactNode {
  const text = useText(serverExampleText);
  return SERVER_EXAMPLES.filter(({ view }) => view === props.view).map((example) => (
    <button
      key={example.id}
      type="button"
      className={props.className}
      data-example={example.id}
      onClick={() => {
        props.onChosen?.();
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

export function ServerExampleCards({ view }: { view: ServerView }): ReactNode {
  return (
    <div className="example-cards">
      <Choices view={view} className="example-card" />
    </div>
  );
}

/** These views are seldom empty, so their examples stay within reach. */
export function ServerExamplesMenu({ view, label }: { view: ServerView; label: string }): ReactNode {
  const text = useText(exampleText);
  return (
    <Popover button={{ label, icon: Lightbulb, look: 'quiet' }}>
      {(close) => (
        <>
          <Choices view={view} className="menu-item" onChosen={close} />
          <p className="menu-note">{text.note}</p>
        </>
      )}
    </Popover>
  );
}
