import type { ReactNode } from 'react';
import { useText } from '../../kit/text/language';
import { type Choice, ChoiceCards, ChoiceMenu, choicesOf } from './Choices';
import { SERVER_EXAMPLES, serverExampleText, type ServerView } from './server-library';
import { startExample } from './start';

function useChoices(view: ServerView): Choice[] {
  const examples = SERVER_EXAMPLES.filter((example) => example.view === view);
  return choicesOf(examples, useText(serverExampleText), startExample);
}

export function ServerExampleCards({ view }: { view: ServerView }): ReactNode {
  return <ChoiceCards choices={useChoices(view)} />;
}

/** These views are seldom empty, so their examples stay within reach. */
export function ServerExamplesMenu({ view, label }: { view: ServerView; label: string }): ReactNode {
  return <ChoiceMenu label={label} groups={[{ choices: useChoices(view) }]} />;
}
