import type { ReactNode } from 'react';
import { useText } from '../../kit/text/language';
import { useRun } from '../../state/store';
import { type Choice, ChoiceCards, ChoiceList } from './Choices';
import { Glyph } from './Glyph';
import { type StructureId, structureText } from './library/structure-text';
import { exampleText } from './text';

const ALL = Object.keys(structureText.en) as StructureId[];
/** Only the menu has room for more. */
const CARDS = 9;
/** The menu's first group. */
const BASICS = 11;

function useChoices(ids: StructureId[]): Choice[] {
  const text = useText(structureText);
  const ziplists = useRun(({ status }) => status?.version === '6.2');
  const named = (words: string): string =>
    ziplists ? words.replace('Listpack', 'Ziplist').replace('listpack', 'ziplist') : words;
  return ids.map((id) => ({ id, text: text[id].map(named), glyph: <Glyph id={id} /> }));
}

export function ExampleCards(): ReactNode {
  return <ChoiceCards choices={useChoices(ALL.slice(0, CARDS))} />;
}

export function ExampleList({ close }: { close: () => void }): ReactNode {
  const text = useText(exampleText);
  const groups = [
    { title: text.groups.first, className: 'example-group', choices: useChoices(ALL.slice(0, BASICS)) },
    { title: text.groups.more, className: 'example-group', choices: useChoices(ALL.slice(BASICS)) },
  ];
  return <ChoiceList groups={groups} close={close} />;
}
