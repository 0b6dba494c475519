/**
 * The `name: value` lines of front matter and blocks. They look like YAML, but a value is all the rest of its
 * line, so colons, quotes, `#` and backticks need no escaping. Indented lines continue it.
 */
import { FIELD } from '../mistakes/messages';
import { Mistake, type Problems } from '../mistakes/problems';

/** A piece of the lesson's text, and the line on which it starts. */
export interface Excerpt {
  text: string;
  line: number;
}

export interface Field extends Excerpt {
  name: string;
}

/** From such a line on, a script keeps its indentation, since it holds code that learners read. */
const EDITS = /^:lab edit /im;

const indentOf = (line: string): number => line.search(/\S/);

export class Fields {
  private readonly fields: Field[] = [];
  private readonly line: number;

  constructor({ text, line }: Excerpt, known: readonly string[], problems: Problems) {
    this.line = line - 1;
    const lines = text.split('\n');
    const margin = indentOf(lines.find((source) => source.trim()) ?? '');
    const read: Field[] = [];
    let inner = Infinity;
    for (const [index, source] of lines.entries()) {
      const last = read.at(-1);
      const indent = indentOf(source);
      if (indent < 0 || (last && indent > margin)) {
        if (last)
          last.text += `\n${EDITS.test(last.text) ? source.slice(Math.min(indent, inner)).trimEnd() : source.trim()}`;
        if (/^\s*:lab edit /i.test(source)) inner = indent;
        continue;
      }
      if (source[indent] === '#') {
        if (last) last.text += '\n';
        continue;
      }
      const [, name, value] = /^([a-z]+)\s*[:：](.*)$/is.exec(source.trim()) ?? [];
      if (name) read.push({ name: name.toLowerCase(), text: value!.trim(), line: line + index });
      else problems.add(line + index, FIELD.notAField);
    }

    for (const field of read) {
      // Whoever knows YAML opens a long value with `|` or `>`.
      const opening = /^(?:[|>]-?)?\n+/.exec(field.text)?.[0] ?? '';
      const value = field.text.slice(opening.length).trimEnd();
      if (!known.includes(field.name)) problems.add(field.line, FIELD.unknown(field.name, known));
      else if (!value) problems.add(field.line, FIELD.empty(field.name));
      else this.fields.push({ ...field, text: value, line: field.line + opening.split('\n').length - 1 });
    }
  }

  optional(name: string): Field | undefined {
    const [first, second] = this.fields.filter((field) => field.name === name);
    if (second) throw new Mistake(FIELD.twice(name), second.line);
    return first;
  }

  required(name: string): Field {
    const field = this.optional(name);
    if (!field) throw new Mistake(FIELD.missing(name), this.line);
    return field;
  }

  /** Each `leader`, with the `followers` that come after it. */
  groups<F extends string>(
    leader: string,
    ...followers: F[]
  ): ({ head: Field } & Partial<Record<F, Field>>)[] {
    const groups: { head: Field; rest: Partial<Record<F, Field>> }[] = [];
    for (const field of this.fields) {
      const follower = followers.find((name) => name === field.name);
      if (field.name === leader) groups.push({ head: field, rest: {} });
      if (!follower) continue;
      const rest = groups.at(-1)?.rest;
      if (!rest || rest[follower]) throw new Mistake(FIELD.orphan(follower, leader), field.line);
      rest[follower] = field;
    }
    return groups.map(({ head, rest }) => ({ head, ...rest }));
  }
}

export function wholeNumber({ name, text, line }: Field, min: number, max: number): number {
  const value = /^\d+$/.test(text) ? Number(text) : NaN;
  if (value >= min && value <= max) return value;
  throw new Mistake(FIELD.number(name, min, max, text), line);
}

/** The row of `table` that the field names, in any letter case. */
export function rowOf<T>(
  table: Readonly<Record<string, T>>,
  { text, line }: { text: string; line?: number },
): T {
  const name = text.toLowerCase();
  if (Object.hasOwn(table, name)) return table[name]!;
  throw new Mistake(FIELD.unknown(text, Object.keys(table)), line);
}
