import type { ReactNode } from 'react';
import { ChoiceCards, ChoiceMenu, choicesOf } from '../examples/Choices';
import { DISK_EXAMPLES, type DiskExample, diskExampleText } from '../examples/disk-library';
import { startExample } from '../examples/start';
import { stepAgain } from '../../features/player/past';
import { useSession } from '../../state/transcript';
import { work } from '../../state/work';
import { useText } from '../../kit/text/language';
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

export function DiskExampleCards({ pane }: { pane: Pane }): ReactNode {
  const examples = DISK_EXAMPLES.filter((example) => example.pane === pane);
  return (
    <ChoiceCards className={styles.cards} choices={choicesOf(examples, useText(diskExampleText), start)} />
  );
}

export function DiskExamplesMenu(): ReactNode {
  const choices = choicesOf(DISK_EXAMPLES, useText(diskExampleText), start);
  return <ChoiceMenu label={useText(diskText).examples} groups={[{ className: styles.menu, choices }]} />;
}
