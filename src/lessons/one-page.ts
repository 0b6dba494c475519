/** Writes compact data as the text of a lesson of one page. */
type Fields = Record<string, string | number | undefined>;

/** Some console lines, and what they have shown. */
export interface Passage {
  run: string[];
  /** Whether error replies are the point. */
  errors?: true;
  /** The fields of a `show` block. */
  show?: Fields;
  /** Comparisons that must hold afterwards. */
  assert?: string[];
  /** Markdown. */
  says?: string;
}

const fence = (name: string, lines: string[], errors?: true): string[] =>
  lines.length > 0 ? [['```' + name + (errors ? ' errors' : ''), ...lines, '```'].join('\n')] : [];

const fields = (values: Fields): string[] =>
  Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}`));

export function onePage(head: Fields, setup: Pick<Passage, 'run' | 'errors'>, passages: Passage[]): string {
  return [
    ['---', ...fields(head), '---'].join('\n'),
    ...fence('setup', setup.run, setup.errors),
    ...passages.flatMap(({ run, errors, show = {}, assert = [], says }) => [
      ...fence('run', run, errors),
      ...fence('show', fields(show)),
      ...fence('assert', assert),
      ...(says === undefined ? [] : [says]),
    ]),
  ].join('\n\n');
}
