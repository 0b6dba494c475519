/** A prediction's question and answers, as plain text for a report. */
import { printable } from '../../homework/names';
import type { Inline, Prediction, Prose } from '../lessons/api';
import { typedNumber } from '../lessons/blocks/predict';
import { same } from '../lessons/query/value';

const LONGEST_GUESS = 60;

function inlineText(nodes: Inline[]): string {
  return nodes
    .map((node) => ('text' in node ? node.text : 'children' in node ? inlineText(node.children) : ' '))
    .join('');
}

export function proseText(prose: Prose): string {
  const pieces = prose.map((node) => {
    if (node.kind === 'paragraph' || node.kind === 'heading') return inlineText(node.children);
    if (node.kind === 'list') return proseText(node.items.flat());
    if (node.kind === 'quote') return proseText(node.children);
    return node.kind === 'listing' ? node.text : '';
  });
  return printable(pieces.join(' '));
}

/** In the words in which it was offered. A number has one spelling, however it was typed. */
export function valueText({ asking }: Prediction, value: string): string {
  if (asking.by === 'choice') {
    const choice = asking.choices.find((it) => same(it.value, value));
    if (choice) return printable(inlineText(choice.label));
  }
  const typed = asking.by === 'number' ? typedNumber(value) : value;
  const plain = String(Number(typed));
  return printable(same(plain, typed) ? plain : typed).slice(0, LONGEST_GUESS);
}
