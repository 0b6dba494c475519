/** A view's examples, as cards or in a menu. */
import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { Popover } from '../../kit/controls/Popover';
import { useText } from '../../kit/text/language';
import { startExample } from './start';
import { exampleText } from './text';
import './examples.css';

export interface Choice {
  id: string;
  /** A title and a second line. */
  text: string[];
  glyph?: ReactNode;
}

function Buttons(props: { choices: Choice[]; className: string; onChosen?: () => void }): ReactNode {
  return props.choices.map(({ id, text: [title, about], glyph }) => (
    <button
      key={id}
      type="button"
      className={props.className}
      data-example={id}
      onClick={() => {
        props.onChosen?.();
        startExample(id);
      }}
    >
      {glyph}
      <span className="two-lines">
        <strong>{title}</strong>
        <span className="soft">{about}</span>
      </span>
    </button>
  ));
}

export function ChoiceCards(props: { choices: Choice[]; className?: string }): ReactNode {
  return (
    <div className={props.className ?? 'example-cards'}>
      <Buttons choices={props.choices} className="example-card" />
    </div>
  );
}

interface Group {
  title?: string;
  className?: string;
  choices: Choice[];
}

export function ChoiceList({ groups, close }: { groups: Group[]; close: () => void }): ReactNode {
  const { note } = useText(exampleText);
  return (
    <>
      {groups.map(({ title, className, choices }) => (
        <section key={choices[0]!.id} className={className}>
          {title && <h2 className="panel-title">{title}</h2>}
          <Buttons choices={choices} className="menu-item" onChosen={close} />
        </section>
      ))}
      <p className="menu-note">{note}</p>
    </>
  );
}

export function ChoiceMenu({ label, groups }: { label: string; groups: Group[] }): ReactNode {
  return (
    <Popover button={{ label, icon: Lightbulb, look: 'quiet', title: label }}>
      {(close) => <ChoiceList groups={groups} close={close} />}
    </Popover>
  );
}
