/** Just enough of JavaScript and Lua to colour a lab's code. */

export interface Token {
  text: string;
  kind?: 'comment' | 'string' | 'keyword';
}

const KEYWORDS =
  'function|const|let|return|async|await|if|else|while|do|for|of|in|break|continue|throw|new|local(?= )|then|end|and|or|not';
const TOKEN = new RegExp(
  `(?<comment>//.*|-- .*)|(?<string>'.*?'|\`.*?\`)|(?<keyword>\\b(?:${KEYWORDS})\\b)`,
  'g',
);

export function highlight(line: string): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  for (const { 0: text, index, groups } of line.matchAll(TOKEN)) {
    const kind = Object.keys(groups!).find((name) => groups![name] !== undefined) as Token['kind'];
    tokens.push({ text: line.slice(at, index) }, { text, kind });
    at = index + text.length;
  }
  return [...tokens, { text: line.slice(at) }].filter(({ text }) => text !== '');
}
