/** The virtual disk's files, and what their bytes mean. Reading them changes nothing. */
import { bytes, fromArray } from '../../engine/data/bytes';
import type { Disk, DiskFile as StoredFile } from '../../engine/machine/disk';
import { annotate, type FileIndex, indexFile, isRdb, MAX_WINDOW } from '../../engine/persistence/formats';
import type { Pacer } from '../common/pacer';
import { maskInConfig } from '../passwords/passwords';
import type { DiskFile, FileWindow } from './api';
import { describeFileFault } from './messages';

const NEWLINE = 0x0a;

/** Files only grow or are cut, so an index holds for as long as the size stays. */
const indexes = new WeakMap<StoredFile, FileIndex>();

function formatOf(name: string, { data }: StoredFile): DiskFile['format'] {
  if (/\.(manifest|conf)$/.test(name)) return 'text';
  return name.endsWith('.rdb') || (isRdb(data) && !name.includes('.aof')) ? 'rdb' : 'aof';
}

export function listFiles({ files }: Disk): DiskFile[] {
  return [...files].map(([name, file]) => ({ name, size: file.size, format: formatOf(name, file) }));
}

async function indexOf(file: StoredFile, format: 'rdb' | 'aof', pacer: Pacer): Promise<FileIndex | null> {
  const known = indexes.get(file);
  if (known?.size === file.size) return known;
  const indexing = indexFile(file.data, format);
  for (let step = indexing.next(); !pacer.stopped; step = indexing.next()) {
    if (step.done) {
      indexes.set(file, step.value);
      return step.value;
    }
    if (pacer.due) await pacer.pause({ task: 'file', fraction: step.value });
  }
  return null;
}

/** From the start of the first line, whose name tells whether it has a password. */
function linesOf(data: Uint8Array, from: number, until: number): FileWindow['lines'] {
  const first = from === 0 ? 0 : data.lastIndexOf(NEWLINE, from - 1) + 1;
  return Array.from(
    fromArray(data.subarray(first, until)).matchAll(/[^\n]+\n?|\n/g),
    ({ 0: line, index }) => ({
      start: Math.max(from, first + index),
      end: first + index + line.length,
      text: maskInConfig(bytes(line)),
    }),
  );
}

/** If it is stopped, the bytes come without their meaning. */
export async function readWindow(
  disk: Disk,
  query: { name: string; from: number; until: number },
  pacer: Pacer,
): Promise<FileWindow | null> {
  const { name } = query;
  const file = disk.files.get(name);
  if (!file) return null;
  const { data, size } = file;
  const from = Math.max(0, Math.min(query.from, size));
  const until = Math.max(from, Math.min(query.until, from + MAX_WINDOW));
  const format = formatOf(name, file);
  const index = format === 'text' ? null : await indexOf(file, format, pacer);
  const meaning = index ? annotate(data, index, from, until) : { spans: [], records: [] };
  const fault =
    index?.fault ??
    (index?.aof?.unfinished ? ({ code: 'truncated', offset: index.aof.goodUpTo, key: null } as const) : null);
  return {
    name,
    size,
    format,
    from,
    bytes: new Uint8Array(data.subarray(from, until)),
    lines: format === 'text' ? linesOf(data, from, until) : [],
    ...meaning,
    fault: fault && { offset: fault.offset, problem: describeFileFault(name, fault) },
  };
}
