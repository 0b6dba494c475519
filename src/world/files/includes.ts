/** `include`, followed among the files that were given. They have lost their folders, so only names are compared. */
import { type Bytes, bytes, encodeUtf8, fromArray } from '../../engine/data/bytes';
import { matchGlob } from '../../engine/data/glob';
import { MAX_CONFIG_BYTES, splitLines } from '../../engine/server/config/file';
import type { GivenFile } from './api';
import { isConfig } from './kinds';

/** Where a line of a joined config came from. `file` is null for the config itself. */
export interface Origin {
  file: string | null;
  line: number;
}

export interface Joined {
  text: Bytes;
  origins: Origin[];
}

const BOM = /^\xef\xbb\xbf/;

const textOf = ({ data }: GivenFile): Bytes => fromArray(data.subarray(0, MAX_CONFIG_BYTES + 1));

/** By line number, what each `include` names, in the order in which Redis would read them. */
function includesOf(own: GivenFile, files: readonly GivenFile[]): Map<number, GivenFile[]> {
  const others = files.filter((file) => file !== own).sort((a, b) => (a.name < b.name ? -1 : 1));
  const found = new Map<number, GivenFile[]>();
  splitLines(textOf(own)).forEach(({ name, args }, index) => {
    if (name !== 'include' || args?.length !== 1) return;
    const base = bytes(args[0]!.split('/').at(-1)!);
    // The page adds `.conf` to a config that goes by another name. A pattern must not take in the data.
    const named = /[*?[]/.test(base)
      ? others.filter((file) => isConfig(file) && matchGlob(base, encodeUtf8(file.name), false))
      : others.filter((file) => [base, `${base}.conf`].includes(encodeUtf8(file.name)));
    if (named.length > 0) found.set(index + 1, named);
  });
  return found;
}

/** The configs among some files, and what includes what. */
export class Configs {
  readonly all: GivenFile[];
  /** Those that no other includes. */
  readonly tops: GivenFile[];
  private readonly includes = new Map<GivenFile, Map<number, GivenFile[]>>();

  constructor(files: readonly GivenFile[]) {
    const all = new Set(files.filter(isConfig));
    const included = new Set<GivenFile>();
    for (const file of all) {
      this.includes.set(file, includesOf(file, files));
      for (const other of this.includedBy(file)) {
        included.add(other);
        all.add(other);
      }
    }
    this.all = [...all];
    this.tops = this.all.filter((file) => !included.has(file));
  }

  /** A config and all that it leads to. */
  reachedFrom(top: GivenFile): GivenFile[] {
    const reached = new Set([top]);
    for (const file of reached) for (const other of this.includedBy(file)) reached.add(other);
    return [...reached];
  }

  /**
   * One text, in which each `include` is a comment followed by its files. It stops just past the limit of size.
   * Null if a file includes itself, by way of others.
   */
  join(top: GivenFile): Joined | null {
    const lines: string[] = [];
    const origins: Origin[] = [];
    let size = 0;
    const add = (file: GivenFile, within: GivenFile[]): boolean => {
      if (within.includes(file)) return false;
      const text = file === top ? textOf(file) : textOf(file).replace(BOM, '');
      return withEndings(text).every((raw, index) => {
        if (size > MAX_CONFIG_BYTES) return true;
        const named = this.includes.get(file)!.get(index + 1) ?? [];
        const ended = /[\r\n]$/.test(raw) || (file === top && named.length === 0) ? raw : `${raw}\n`;
        lines.push(named.length > 0 ? commentOut(ended) : ended);
        origins.push({ file: file === top ? null : file.name, line: index + 1 });
        size += ended.length;
        return named.every((other) => size > MAX_CONFIG_BYTES || add(other, [...within, file]));
      });
    };
    return add(top, []) ? { text: bytes(lines.join('')), origins } : null;
  }

  private includedBy(file: GivenFile): GivenFile[] {
    return [...this.includes.get(file)!.values()].flat();
  }
}

/** The lines as `splitLines` counts them, each with its own line ending. */
export function withEndings(text: string): string[] {
  return text.split(/(?<=\n|\r(?!\n))/);
}

export function commentOut(line: string): string {
  return line.replace(/^(\xef\xbb\xbf)?/, '$&# ');
}
