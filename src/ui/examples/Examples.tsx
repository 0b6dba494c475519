import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { Popover } from '../controls/Popover';
import { useText } from '../text/language';
import { Glyph } from './Glyph';
import { type Example, EXAMPLES, MORE_EXAMPLES } from './library';
import { startExample } from './start';
import { exampleText } from './text';
import './examples.css';

const GROUPS = [
  ['first', EXAMPLES],
  ['more', MORE_EXAMPLES],
] as const;

interface ChoicesProps {
  examples: Example[];
  className: string;
  onChosen?: () => void;
}

function Choices({ examples, className, onChosen }: ChoicesProps): ReactNode {
  const text = useText(exampleText);
  return examples.map((example) => (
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
      <Choices examples={EXAMPLES} className="example-card" />
    </div>
  );
}

export function ExamplesMenu(): ReactNode {
  const text = useText(exampleText);
  return (
    <Popover button={{ label: text.menu, icon: Lightbulb, look: 'quiet' }}>
      {(close) => (
        <>
          {GROUPS.map(([name, examples]) => (
            <section key={name} className="example-group">
              <h2 className="panel-title">{text.groups[name]}</h2>
              <Choices examples={examples} className="menu-item" onChosen={close} />
            </section>
          ))}
          <p className="menu-note">{text.note}</p>
        </>
      )}
    </Popover>
  );
}
