import type { ReactNode } from 'react';
import { useText } from '../../kit/text/language';
import { useRun } from '../../state/store';
import { type Choice, ChoiceCards, ChoiceMenu } from './Choices';
import { Glyph } from './Glyph';
import { type Example, EXAMPLES, MORE_EXAMPLES } from './library';
import { startExample } from './start';
import { exampleText } from './text';

function useChoices(examples: Example[]): Choice[] {
  const text = useText(exampleText).examples;
  const ziplists = useRun(({ status }) => status?.version === '6.2');
  const named = (title: string): string =>
    ziplists ? title.replace('Listpack', 'Ziplist').replace('listpack', 'ziplist') : title;
  return examples.map((example) => ({
    id: example.id,
    title: named(text[example.id].title),
    about: text[example.id].about,
    glyph: <Glyph id={example.id} />,
    start: () => startExample(example),
  }));
}

export function ExampleCards(): ReactNode {
  return <ChoiceCards choices={useChoices(EXAMPLES)} />;
}

export function ExamplesMenu(): ReactNode {
  const text = useText(exampleText);
  const groups = [
    { title: text.groups.first, className: 'example-group', choices: useChoices(EXAMPLES) },
    { title: text.groups.more, className: 'example-group', choices: useChoices(MORE_EXAMPLES) },
  ];
  return <ChoiceMenu label={text.menu} groups={groups} />;
}
