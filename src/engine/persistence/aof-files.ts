/** The AOF's directory: a base file, incremental files after it, and the manifest that says which of them count. */
import { bytes, fromArray } from '../data/bytes';
import type { DiskFile } from '../machine/disk';
import type { Server } from '../server/server';
import { type AofFile, type Manifest, formatManifest, parseManifest } from './formats';
import { NO_SPACE, type Waiting, replaceFile } from './waits';

export class AofFiles {
  manifest: Manifest = { base: null, history: [], increments: [] };
  private lastIncrement = 0;

  constructor(private readonly server: Server) {}

  get manifestName(): string {
    return `${this.prefix}.manifest`;
  }

  /** Takes the writes during the first rewrite, when there is no base for them to follow yet. */
  get temporaryIncrement(): string {
    return `temp-${this.prefix}.incr`;
  }

  /** In the order in which they are loaded. */
  get parts(): AofFile[] {
    const { base, increments } = this.manifest;
    return base ? [base, ...increments] : increments;
  }

  pathOf(name: string): string {
    return `${this.server.config.values.appenddirname}/${name}`;
  }

  find(name: string): DiskFile | undefined {
    return this.server.machine.disk.files.get(this.pathOf(name));
  }

  nextBase(preamble: boolean): AofFile {
    const sequence = (this.manifest.base?.sequence ?? 0) + 1;
    return { name: bytes(`${this.prefix}.${sequence}.base.${preamble ? 'rdb' : 'aof'}`), sequence };
  }

  nextIncrement(): AofFile {
    const sequence = this.lastIncrement + 1;
    return { name: bytes(`${this.prefix}.${sequence}.incr.aof`), sequence };
  }

  /** Throws a `FileError`. */
  readManifest(): void {
    const file = this.find(this.manifestName);
    this.adopt(file ? parseManifest(fromArray(file.data)) : { base: null, history: [], increments: [] });
  }

  /** The rename at the end of this is the one instant at which the log changes its files. */
  *commit(manifest: Manifest): Waiting<boolean> {
    const { machine } = this.server;
    const temporary = `temp-${this.manifestName}`;
    const text = formatManifest(manifest);
    const done = yield* replaceFile(machine, this.pathOf(this.manifestName), this.pathOf(temporary), text);
    if (done) this.adopt(manifest);
    else machine.warn(`Error trying to write the temporary AOF manifest file ${temporary}: ${NO_SPACE}`);
    return done;
  }

  *deleteHistory(): Waiting<void> {
    const { config, machine } = this.server;
    if (this.manifest.history.length === 0 || config.values['aof-disable-auto-gc']) return;
    for (const { name } of this.manifest.history) {
      machine.notice(`Removing the history file ${name} in the background`);
      machine.disk.remove(this.pathOf(name));
    }
    yield* this.commit({ ...this.manifest, history: [] });
  }

  /** `aofUpgradePrepare`: the single file of Redis 6 becomes the base. */
  *adoptSingleFile(): Waiting<boolean> {
    const { config, machine } = this.server;
    const { prefix: name, parts } = this;
    const halfDone = parts.length === 1 && parts[0]!.name === name && !this.find(name);
    if (!machine.disk.files.has(name) || (parts.length > 0 && !halfDone)) return true;
    if (!(yield* this.commit({ ...this.manifest, base: { name: bytes(name), sequence: 1 } }))) return false;
    machine.disk.rename(name, this.pathOf(name));
    machine.notice(
      `Successfully migrated an old-style AOF file (${name}) into the AOF directory (${config.values.appenddirname}).`,
    );
    return true;
  }

  /** A line of the log about loading, as this kind of AOF has it. */
  reword(line: string): string {
    return line;
  }

  protected get prefix(): string {
    return this.server.config.values.appendfilename;
  }

  private adopt(manifest: Manifest): void {
    this.manifest = manifest;
    this.lastIncrement = manifest.increments.at(-1)?.sequence ?? this.lastIncrement;
  }
}
