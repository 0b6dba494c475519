/** The examples of one view. Only a view that is fetched on demand may import this, since it brings them all. */
import type { ReactNode } from 'react';
import type { ViewName } from '../../../world/api';
import { useLanguage, useText } from '../../kit/text/language';
import { type Choice, ChoiceCards, ChoiceMenu } from './Choices';
import { EXAMPLES } from './library';
import { exampleText } from './text';

interface Props {
  view: ViewName;
  /** Keeps to the examples of this picture. */
  picture?: string;
  className?: string;
}

function useChoices({ view, picture }: Props): Choice[] {
  const language = useLanguage((state) => state.language);
  const own = EXAMPLES.filter((each) => each.view === view && (!picture || each.picture === picture));
  return own.map(({ id, text }) => ({ id, text: text[language] }));
}

export function ViewExampleCards(props: Props): ReactNode {
  return <ChoiceCards className={props.className} choices={useChoices(props)} />;
}

export function ViewExamplesMenu(props: Props): ReactNode {
  const groups = [{ className: props.className, choices: useChoices(props) }];
  return <ChoiceMenu label={useText(exampleText).tryOne} groups={groups} />;
}
