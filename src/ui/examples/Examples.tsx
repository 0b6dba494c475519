import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { Popover } from '../controls/Popover';
import { useText } from '../text/language';
import { Glyph } from './Glyph';
import { EXAMPLES } from './library';
import { startExample } from './start';
import { exampleText } from './text';
import './examples.css';

function Choices({ className, onChosen }: { className: string; onChosen?: () => void }): ReactNode {
  const text = useText(exampleText);
  return EXAMPLES.map((example) => (
    <button
      key={example.id}
      type="button"
      className={className}
      data-example={example.id}
      onClick={() => {
        onChosen?.();
        startExample(example);
      }}
    >
      <Glyph id={example.id} />
      <span className="two-lines">
        <strong>{text.examples[example.id].title}</strong>
        <span className="soft">{text.examples[example.id].about}</span>
      </span>
    </button>
  ));
}

export function ExampleCards(): ReactNode {
  return (
    <div className="example-cards">
      <Choices className="example-card" />
    </div>
  );
}

export function ExamplesMenu(): ReactNode {
  const text = useText(exampleText);
  return (
    <Popover button={{ label: text.menu, icon: Lightbulb, look: 'quiet' }}>
      {(close) => (
        <>
          <Choices className="menu-item" onChosen={close} />
          <p className="menu-note">{text.note}</p>
        </>
      )}
    </Popover>
  );
}
