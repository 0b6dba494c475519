/** Before Redis 7.0, the writes made during an AOF rewrite (its "diff") had to be carried into the new file. */
export interface DiffSteps {
  /** A write has been copied into the rewrite buffer, which now holds `buffered` bytes. */
  'diff.buffer': { bytes: number; buffered: number };
  /** The parent has moved `bytes` into the pipe. The rest stays `buffered`, since the pipe is full. */
  'diff.send': { bytes: number; buffered: number };
  /** The child has emptied the pipe, and holds `received` bytes in its own memory. */
  'diff.receive': { bytes: number; received: number };
  /** The child has asked for no more, having heard nothing for a while or else having waited long enough. */
  'diff.stop': { quiet: boolean; waitedMs: number };
  'diff.append': { bytes: number };
  /** The parent has appended what the child never got. No client was served meanwhile. */
  'diff.residue': { bytes: number };
  /** The new file has taken the old one's name. `before` and `after` are their sizes. */
  'diff.rename': { file: string; before: number; after: number };
}
