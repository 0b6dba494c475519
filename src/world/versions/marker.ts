import type { Entry, Output, Version } from '../api';
import type { Both, Difference, KeyDifference } from './api';

/** What Redis said, or why the line did not run. */
function answerOf({ output }: Entry): Output[] {
  return output.filter(({ kind }) => kind === 'reply' || kind === 'error' || kind === 'refused');
}

/** With what Redscope remarked, such as why a server did not start. */
function accountOf({ output }: Entry): Output[] {
  return output.filter(({ kind }) => kind !== 'tidied');
}

const isRefused = ({ output }: Entry): boolean => output.some(({ kind }) => kind === 'refused');

function textOf(outputs: Output[]): string {
  const texts = outputs.map((output) => ('text' in output ? output.text : ''));
  return texts.map((text) => `${typeof text === 'string' ? text : text.en}\n`).join('');
}

function unlike(answers: Both<Output[]>): Difference['replies'] {
  return textOf(answers.own) === textOf(answers.other) ? null : answers;
}

export function differ({ own, other }: Both<unknown>): boolean {
  return JSON.stringify(own) !== JSON.stringify(other);
}

/** Replies that came after their line was over, by `CLIENT.LINE`. */
class LateReplies {
  private readonly lastLines = new Map<number, number>();

  group(entries: Entry[]): Map<string, Entry[]> {
    const groups = new Map<string, Entry[]>();
    for (const entry of entries) {
      const { client, line, prompt } = entry;
      if (client === null) continue;
      if (line !== null) this.lastLines.set(client, line);
      else if (prompt === '') {
        const name = `${client}.${this.lastLines.get(client)}`;
        if (!groups.get(name)?.push(entry)) groups.set(name, [entry]);
      }
    }
    return groups;
  }
}

/** Holds the run's transcript against its twin's, one stretch after another. */
export class Marker {
  private readonly late = { own: new LateReplies(), other: new LateReplies() };
  /** What was last told of a key. A read that changes nothing need not tell it again. */
  private told: KeyDifference | null = null;

  constructor(
    private readonly versions: Both<Version>,
    private readonly ofKeys: boolean,
  ) {}

  /** After the lines in `apart`, a node is up in one version only, or has another role. */
  mark({ own, other }: Both<Entry[]>, apart: ReadonlySet<number | null>): Entry[] {
    const twins = new Map(other.map((entry) => [entry.line, entry]));
    const late = this.lateDifferences({ own, other });
    return own.map((entry) => {
      const twin = entry.line === null ? undefined : twins.get(entry.line);
      const oneRefused = twin && isRefused(entry) !== isRefused(twin);
      const read = oneRefused || apart.has(entry.line) ? accountOf : answerOf;
      const replies = twin ? unlike({ own: read(entry), other: read(twin) }) : (late.get(entry) ?? null);
      const key = twin && this.ofKeys ? this.key({ own: entry, other: twin }) : null;
      return replies || key ? { ...entry, differs: { versions: this.versions, replies, key } } : entry;
    });
  }

  private key({ own: { left: own }, other: { left: other } }: Both<Entry>): KeyDifference | null {
    if (!own || own.label !== other?.label) return null;
    const key = { label: own.label, own: own.facts, other: other.facts };
    if (!differ(key) || !differ({ own: key, other: this.told })) return null;
    return (this.told = key);
  }

  /** Messages arrive in batches of any size, so a side that is only behind the other does not differ. */
  private lateDifferences(entries: Both<Entry[]>): Map<Entry, Both<Output[]>> {
    const twins = this.late.other.group(entries.other);
    const found = new Map<Entry, Both<Output[]>>();
    for (const [name, group] of this.late.own.group(entries.own)) {
      const answers = { own: group.flatMap(answerOf), other: (twins.get(name) ?? []).flatMap(answerOf) };
      const [own, other] = [textOf(answers.own), textOf(answers.other)];
      if (!own.includes(other) && !other.includes(own)) found.set(group.at(-1)!, answers);
    }
    return found;
  }
}
