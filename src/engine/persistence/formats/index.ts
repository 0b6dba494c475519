/**
 * Redis's files as bytes: writing them, reading them, and saying what they mean. Nothing here knows of disks,
 * forks or time. A reader takes a whole file as a `Uint8Array`, and a writer gives `Chunk`s.
 *
 *     write      rdbChunks, commandChunks, timestampLine, formatManifest
 *     load       loadRdb; parseManifest and, for each file, loadRdb if isRdb, then readAof from `Loaded.end`
 *     inspect    indexFile once, then annotate for each window
 */
export { type Annotation, MAX_WINDOW, annotate } from './annotate';
export { type AofFile, type Manifest, formatManifest, parseManifest } from './aof-manifest';
export { type AofEnd, readAof } from './aof-read';
export { commandChunks, timestampLine } from './aof-write';
export { type Cause, FILE_LIMITS, type Fault, FileError } from './fault';
export { type FileIndex, indexFile } from './file-index';
export type { OpcodeName, TypeName } from './rdb-codes';
export { type Loaded, loadRdb } from './rdb-load';
export { isRdb } from './rdb-records';
export { rdbChunks } from './rdb-write';
export type { Chunk } from './snapshot';
export type { FileRecord, Form, Role, Span } from './spans';
