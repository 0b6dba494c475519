/** What was last typed for each version of each lab. It outlives the run and the page. */
import type { Choice } from '../../../../world/labs/api';
import { localText, tabText } from '../../../kit/web-storage';

type Version = Pick<Choice, 'lab' | 'version'>;

const nameOf = ({ lab, version }: Version): string => `redscope.lab-code.${lab}.${version}`;
/** For as long as the page lasts, even where storage is forbidden or full. */
const held = new Map<string, string>();

/** The tab's own copy comes first, since another tab may have a draft too. The other outlasts the tab. */
export function draftOf(version: Version): string | null {
  const name = nameOf(version);
  return held.get(name) ?? tabText.getItem(name) ?? localText.getItem(name);
}

export function keepDraft(version: Version, text: string): void {
  held.set(nameOf(version), text);
  for (const storage of [tabText, localText]) storage.setItem(nameOf(version), text);
}

export function dropDraft(version: Version): void {
  const [name, text] = [nameOf(version), draftOf(version)];
  held.delete(name);
  for (const storage of [tabText, localText]) if (storage.getItem(name) === text) storage.removeItem(name);
}
