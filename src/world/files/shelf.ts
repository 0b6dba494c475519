import { FILE_LIMITS } from '../../engine/persistence/formats';
import type { FileSource, GivenFile } from './api';

export const sizeOf = (files: readonly GivenFile[]): number =>
  files.reduce((sum, { data }) => sum + data.length, 0);

/** The files that `:load` lines name, by their hash. Those used last stay at hand, and the source has the rest. */
export class Shelf {
  source: FileSource = () => Promise.resolve(null);
  /** Oldest first. */
  private readonly held = new Map<string, GivenFile[]>();

  put(hash: string, files: GivenFile[]): void {
    this.held.delete(hash);
    this.held.set(hash, files);
    for (const oldest of this.held.keys()) {
      if (sizeOf([...this.held.values()].flat()) <= 2 * FILE_LIMITS.file) break;
      this.held.delete(oldest);
    }
  }

  async find(hash: string): Promise<GivenFile[] | null> {
    const files = this.held.get(hash) ?? (await this.source(hash));
    if (files) this.put(hash, files);
    return files;
  }
}
