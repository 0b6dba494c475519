import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { Popover } from '../../controls/Popover';
import { DISK_EXAMPLES, type DiskExample, diskExampleText } from '../../examples/disk-library';
import { startExample } from '../../examples/start';
import { exampleText } from '../../examples/text';
import { stepAgain } from '../../player/past';
import { useSession } from '../../session/store';
import { work } from '../../session/work';
import { useText } from '../../text/language';
import styles from './disk.module.css';
import { type Pane, showPane } from './panes';
import { diskText } from './text';

function start(example: DiskExample): void {
  showPane(example.pane);
  startExample({ ...example, view: 'disk' });
  if (!example.command.startsWith(':wait')) return;
  // A child's steps outlast every command, and are an entry of their own.
  void work('command', async () => {
    const story = useSession.getState().entries.findLast(({ client }) => client === null)?.trace;
    if (story) stepAgain(story);
  });
}

function Choices(props: { examples: DiskExample[]; className: string }): ReactNode {
  const text = useText(diskExampleText);
  return props.examples.map((example) => (
    <button
      key={example.id}
      type="button"
      className={props.className}
      data-example={example.id}
      onClick={() => start(example)}
    >
      <span className="two-lines">
        <strong>{text[example.id][0]}</strong>
        <span className="soft">{text[example.id][1]}</span>
      </span>
    </button>
  ));
}

export function DiskExampleCards({ pane }: { pane: Pane }): ReactNode {
  return (
    <div className={styles.cards}>
      <Choices examples={DISK_EXAMPLES.filter((example) => example.pane === pane)} className="example-card" />
    </div>
  );
}

export function DiskExamplesMenu(): ReactNode {
  const text = useText(exampleText);
  const label = useText(diskText).examples;
  return (
    <Popover button={{ label, icon: Lightbulb, look: 'quiet', title: label }}>
      {(close) => (
        <>
          <div className={styles.menu} onClick={close}>
            <Choices examples={DISK_EXAMPLES} className="menu-item" />
          </div>
          <p className="menu-note">{text.note}</p>
        </>
      )}
    </Popover>
  );
}
