import type { ReactNode } from 'react';
import { useText } from '../../kit/text/language';
import { stepAgain } from '../../state/revisit';
import { useRun } from '../../state/store';
import { work } from '../../state/work';
import { ChoiceCards, ChoiceMenu, choicesOf } from '../examples/Choices';
import { DISK_EXAMPLES, type DiskExample, diskExampleText } from '../examples/disk-library';
import { startExample } from '../examples/start';
import type { Pane } from './panes';
import { diskText } from './text';
import styles from './disk.module.css';

function start(example: DiskExample): void {
  startExample({ ...example, view: 'disk', picture: example.pane });
  if (!example.command.startsWith(':wait')) return;
  // A child's steps outlast every command, and are an entry of their own.
  void work('command', async () => {
    const story = useRun.getState().entries.findLast(({ client }) => client === null)?.trace;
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
