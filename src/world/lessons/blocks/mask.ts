/** What would give a prediction's answer away. */
import type { Inline, Mask } from '../api';
import { BLOCK } from '../mistakes/messages';
import type { Rehearsal } from '../rehearsal';
import { type Fields, rowOf } from './fields';

const PARTS = { picture: 'picture', caption: 'caption', console: 'console', commands: 'commands' } as const;

function plain(nodes: Inline[]): string {
  return nodes
    .map((node) => ('children' in node ? plain(node.children) : 'text' in node ? node.text : ' '))
    .join('');
}

export async function readMask(fields: Fields, { prose, problems }: Rehearsal): Promise<Mask> {
  const mask: Mask = { words: [], parts: [] };
  for (const { head } of fields.groups('mask')) mask.words.push(plain(await prose.label(head)));
  for (const { head } of fields.groups('hide')) {
    const part = await problems.attempt(head.line, () => rowOf(PARTS, head));
    if (part === 'picture' && fields.optional('click')) problems.add(head.line, BLOCK.hiddenTargets);
    else if (part) mask.parts.push(part);
  }
  return mask;
}
