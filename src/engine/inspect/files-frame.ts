/** The disk's files, and a rewrite's old and new ones side by side. */
import { bytes, toArray } from '../data/bytes';
import { label } from '../data/display';
import type { Disk } from '../machine/disk';
import { FileError, formatManifest, isRdb, readAof } from '../persistence/formats';
import { commandLine } from '../persistence/propagation';
import { EXCERPT_BYTES } from '../persistence/snapshot-writer';
import type { RewriteBuffer } from '../releases/6.2/rewrite-buffer';
import type { Server } from '../server/server';
import type { FileRow, FilesFrame, LogExcerpt, RewriteFrame } from './disk-frames';
import { frameHistories } from './histories';

const MAX_FILES = 32;
const MAX_OLD_FILES = 4;
const MAX_LINES = 12;
const NOTHING = new Uint8Array(0);

const ROLES: [RegExp, FileRow['role']][] = [
  [/(^|\/)temp-|\.tmp$/, 'temporary'],
  [/\.manifest$/, 'manifest'],
  [/\.incr\.aof$/, 'increment'],
  [/\.base\.rdb$|\.aof$/, 'base'],
  [/\.rdb$/, 'rdb'],
  [/\.conf$/, 'config'],
];

export function frameFiles(disk: Disk): FilesFrame {
  const paths = [...disk.files.keys()].sort();
  const files = paths.slice(0, MAX_FILES).map((path): FileRow => {
    const { size, synced } = disk.files.get(path)!;
    const role = ROLES.find(([pattern]) => pattern.test(path))?.[1] ?? 'other';
    return { path, name: label(bytes(path)), role, size, synced };
  });
  const { used, capacity, speed } = disk;
  return { view: 'files', files, more: paths.length - files.length, used, capacity, speed: { ...speed } };
}

/** Null until a rewrite has been started. */
export function frameRewrite({ machine, persistence: { aof, rewriter } }: Server): RewriteFrame | null {
  if (!rewriter.latest) return null;
  const { base, buffer, increment, old, oldFile, outcome, preamble, snapshot } = rewriter.latest;
  const { keys, keysWritten, firstKeys, written } = snapshot;
  const shown = excerpt(base.name, written, snapshot.head.subarray(0, written));
  const listed = {
    format: 'rdb',
    lines: firstKeys.slice(0, keysWritten).map(label),
    more: keysWritten > firstKeys.length,
  } as const;
  const oldSize = old.reduce((sum, { size }) => sum + size, 0);
  const single = machine.profile.traits.aof === 'singleFile';
  const failed = !machine.alive || snapshot.state === 'failed';
  return {
    view: 'rewrite',
    state: outcome ?? (failed ? 'failed' : snapshot.state === 'done' ? 'written' : 'writing'),
    old: old.slice(-MAX_OLD_FILES).map(({ name, size, head }) => excerpt(name, size, head)),
    oldSize,
    histories: frameHistories(rewriter.latest),
    base: preamble ? { ...shown, ...listed } : shown,
    keys,
    keysWritten,
    increment: increment && excerpt(increment.name, increment.file.size, increment.file.data),
    single: single
      ? { oldGrownBy: (oldFile?.size ?? 0) - oldSize, diff: buffer ? frameDiff(buffer) : null }
      : undefined,
    manifest: single
      ? []
      : formatManifest(aof.files.manifest)
          .split('\n')
          .slice(-MAX_LINES - 1, -1)
          .map((line) => label(bytes(line))),
  };
}

function frameDiff(buffer: RewriteBuffer): NonNullable<RewriteFrame['single']>['diff'] {
  const { total, text, piped, pipeCapacity, received, byChild, byParent, stopped } = buffer;
  const { lines, more } = excerpt('', total, toArray(buffer.head));
  const places = { buffered: text.length, piped: piped.length, received: received.length, byChild, byParent };
  return { lines, more, total, pipeCapacity, stopped, ...places };
}

function excerpt(name: string, size: number, head: Uint8Array): LogExcerpt {
  const rdb = isRdb(head);
  const lines: string[] = [];
  let shown = 0;
  try {
    for (const entry of readAof(rdb ? NOTHING : head.subarray(0, EXCERPT_BYTES))) {
      if (lines.length === MAX_LINES) break;
      if (entry.kind === 'command') lines.push(label(commandLine(entry.args)));
      shown = entry.end;
    }
  } catch (thrown) {
    // A damaged file shows as far as it can be read.
    if (!(thrown instanceof FileError)) throw thrown;
  }
  return { name: label(bytes(name)), size, format: rdb ? 'rdb' : 'commands', lines, more: shown < size };
}
