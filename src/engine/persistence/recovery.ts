/** One loading of the data from the disk (`loadDataFromDisk`), and the account of how it went. */
import { twoDecimals } from '../data/decimal';
import type { DiskFile } from '../machine/disk';
import type { DiskSteps } from './steps';
import type { Suspension } from '../server/call';
import type { Server } from '../server/server';
import { replayAof } from './aof-replay';
import { type Fault, FileError, type Loaded, isRdb, loadRdb } from './formats';
import { type Waiting, seconds } from './waits';
import { fault } from '../protocol/errors';

export const LOADING = fault('loading');

/** While a slow disk is read, clients are answered this often. */
const READ_SLICE_MICROS = 10_000;
const CHECK_AOF = './redis-check-aof --fix <filename.manifest>';

const MANIFEST_PROBLEMS = {
  empty: 'Found an empty AOF manifest',
  format: 'Invalid AOF manifest file format',
  path: "File can't be a path, just a filename",
  type: 'Unknown AOF file type',
  twoBases: 'Found duplicate base file information',
  sequence: 'Found a non-monotonic sequence number',
};

interface LoadedFile {
  name: string;
  size: number;
  keys: number;
  commands: number;
  /** Bytes of an unfinished command or transaction that were taken off its end. */
  cut: number;
}

export class Recovery {
  source: 'aof' | 'rdb' | 'none' = 'none';
  state: 'loading' | 'done' | 'refused' = 'loading';
  ignoredRdb = false;
  readonly files: LoadedFile[] = [];
  loadedBytes = 0;
  totalBytes = 0;
  keys = 0;
  /** Keys whose deadline had passed, whatever became of them. */
  expired = 0;
  /** Of the RDB file or base, if there was one. */
  rdb: Loaded | null = null;
  refusal: (DiskSteps['load.refuse'] & { fault: Fault | null }) | null = null;
  /** Unix milliseconds. */
  readonly startedAt: number;
  /** The kind of file that a start-up with these settings looks for. */
  readonly wanted: 'aof' | 'rdb';

  constructor(private readonly server: Server) {
    this.startedAt = server.machine.date;
    this.wanted = server.config.values.appendonly ? 'aof' : 'rdb';
  }

  readManifest(): boolean {
    const { machine, persistence } = this.server;
    const { files } = persistence.aof;
    try {
      files.readManifest();
      return true;
    } catch (thrown) {
      if (!(thrown instanceof FileError) || thrown.fault.code !== 'manifest') throw thrown;
      machine.warn('*** FATAL AOF MANIFEST FILE ERROR ***');
      machine.warn(`Reading the manifest file, at line ${thrown.fault.line}`);
      machine.warn(MANIFEST_PROBLEMS[thrown.fault.problem]);
      return this.refuse(files.manifestName, 'corrupt', thrown.fault);
    }
  }

  /** Having no file is no failure. */
  *fromRdb(expired: 'drop' | 'keep'): Waiting<boolean> {
    const { config, machine } = this.server;
    const name = config.values.dbfilename;
    const file = machine.disk.files.get(name);
    this.choose(file ? 'rdb' : 'none', file?.size ?? 0);
    if (!file) return true;
    try {
      const { keys } = yield* this.attend(file, this.readRdb(file.data, expired));
      this.loaded({ name, size: file.size, keys, commands: 0, cut: 0 });
      return true;
    } catch (thrown) {
      if (!(thrown instanceof FileError)) throw thrown;
      machine.warn(rdbComplaint(thrown.fault));
      return this.refuse(name, 'corrupt', thrown.fault);
    }
  }

  /** `loadAppendOnlyFiles` */
  *fromAof(): Waiting<boolean> {
    const { config, machine, persistence } = this.server;
    const { aof } = persistence;
    const { files } = aof;
    if (!(yield* files.adoptSingleFile())) return this.refuse(files.manifestName, 'full');
    const { parts } = files;
    const sizes = parts.map(({ name }) => files.find(name)?.size ?? 0);
    this.ignoredRdb = machine.disk.files.has(config.values.dbfilename);
    this.choose(
      parts.length > 0 ? 'aof' : 'none',
      sizes.reduce((sum, size) => sum + size, 0),
    );
    const missing = parts.find(({ name }) => !files.find(name))?.name;
    if (missing !== undefined) {
      machine.warn(`Unable to obtain the AOF file ${missing} length. stat: No such file or directory`);
      return this.refuse(missing, 'missing');
    }
    for (const part of parts) {
      const file = files.find(part.name)!;
      const start = machine.cpu.now;
      if (file.size === 0) continue;
      if (!(yield* this.fromAofFile(part.name, file, part === parts.at(-1)))) return false;
      const kind = part === files.manifest.base ? 'base' : 'incr';
      if (machine.profile.traits.aof === 'multiPart')
        machine.notice(`DB loaded from ${kind} file ${part.name}: ${this.secondsSince(start)} seconds`);
    }
    aof.size = this.totalBytes;
    aof.baseSize = files.manifest.base ? sizes[0]! : 0;
    return true;
  }

  refuse(file: string, why: DiskSteps['load.refuse']['why'], fault: Fault | null = null): false {
    this.state = 'refused';
    this.refusal = { file, why, fault };
    this.server.machine.trace?.disk?.('load.refuse', { file, why });
    return false;
  }

  secondsSince(start: number): string {
    return ((this.server.machine.cpu.now - start) / 1e6).toFixed(3);
  }

  private *fromAofFile(name: string, file: DiskFile, last: boolean): Waiting<boolean> {
    const { config, machine, persistence } = this.server;
    const warn = (line: string): void => machine.warn(persistence.aof.files.reword(line));
    const { size } = file;
    let end;
    try {
      end = yield* this.attend(file, this.readAof(name, file.data));
    } catch (thrown) {
      if (!(thrown instanceof FileError)) throw thrown;
      warn(aofComplaint(name, thrown.fault));
      return this.refuse(name, 'corrupt', thrown.fault);
    }
    const { unfinished, goodUpTo, keys, commands } = end;
    this.loaded({ name, size, keys, commands, cut: 0 });
    if (!unfinished) return true;

    const fault: Fault = { code: 'truncated', offset: goodUpTo, key: null };
    if (unfinished === 'transaction') warn(`Revert incomplete MULTI/EXEC transaction in AOF file ${name}`);
    if (!config.values['aof-load-truncated']) {
      warn(
        `Unexpected end of file reading the append only file ${name}. You can: 1) Make a backup of your AOF ` +
          `file, then use ${CHECK_AOF}. 2) Alternatively you can set the 'aof-load-truncated' configuration ` +
          'option to yes and restart the server.',
      );
      return this.refuse(name, 'truncated', fault);
    }
    warn(`!!! Warning: short read while loading the AOF file ${name}!!!`);
    warn(`!!! Truncating the AOF ${name} at offset ${goodUpTo} !!!`);
    file.truncate(goodUpTo);
    this.files.at(-1)!.cut = size - goodUpTo;
    warn(`AOF ${name} loaded anyway because aof-load-truncated is enabled`);
    machine.trace?.disk?.('load.truncate', { file: name, offset: goodUpTo, bytes: size - goodUpTo });
    if (last) return true;
    warn('Fatal error: the truncated file is not the last file');
    return this.refuse(name, 'notLast', fault);
  }

  private *readAof(
    name: string,
    data: Uint8Array,
  ): Waiting<{ unfinished: string | null; goodUpTo: number; keys: number; commands: number }> {
    const { config, machine } = this.server;
    if (!isRdb(data)) return { keys: 0, ...(yield* replayAof(this.server, data, 0)) };
    const oldStyle = name === config.values.appendfilename;
    machine.notice(
      oldStyle ? 'Reading RDB preamble from AOF file...' : 'Reading RDB base file on AOF loading...',
    );
    // The commands that follow may still use a key that has expired by now.
    const { keys, end } = yield* this.readRdb(data, 'keep');
    if (oldStyle) machine.notice('Reading the remaining AOF tail...');
    return { keys, ...(yield* replayAof(this.server, data, end)) };
  }

  private *readRdb(data: Uint8Array, expired: 'drop' | 'keep'): Waiting<Loaded> {
    const { machine } = this.server;
    const loaded = (this.rdb = yield* loadRdb(this.server, data, { expired }));
    const aux = new Map<string, string>(loaded.aux);
    if (expired === 'drop') this.expired = loaded.expired;
    const writer = aux.get('valkey-ver') ?? aux.get('redis-ver');
    if (writer !== undefined) machine.notice(`Loading RDB produced by version ${writer}`);
    if (loaded.savedAt !== null)
      machine.notice(`RDB age ${Math.max(0, seconds(machine.date) - seconds(loaded.savedAt))} seconds`);
    const used = Number(aux.get('used-mem'));
    if (Number.isSafeInteger(used))
      machine.notice(`RDB memory usage when created ${twoDecimals(used / 2 ** 20)} Mb`);
    if (aux.get('aof-base') === '1') machine.notice('RDB is base AOF');
    if (loaded.leftOut.size > 0) machine.warn('Module data was left out, since Redscope has no modules');
    machine.notice(`Done loading RDB, keys loaded: ${loaded.keys}, keys expired: ${this.expired}.`);
    return loaded;
  }

  /** Sees one file read: its progress becomes that of the whole, and clients are told `LOADING` meanwhile. */
  private *attend<Result>(file: DiskFile, work: Waiting<Result>): Waiting<Result> {
    const before = this.loadedBytes;
    yield* this.waitForDisk(file.size);
    for (;;) {
      const step = this.server.machine.untraced(() => work.next());
      const share = step.done ? 1 : (step.value.progress ?? 0);
      this.loadedBytes = Math.max(this.loadedBytes, before + Math.floor(share * file.size));
      if (step.done) return step.value;
      yield { ...step.value, progress: this.loadedBytes / this.totalBytes, busy: LOADING };
    }
  }

  private *waitForDisk(size: number): Suspension {
    const progress = this.loadedBytes / Math.max(1, this.totalBytes);
    let micros = this.server.machine.disk.transferMicros(size);
    for (; micros > READ_SLICE_MICROS; micros -= READ_SLICE_MICROS)
      yield { micros: READ_SLICE_MICROS, progress, busy: LOADING };
    yield { micros, progress };
  }

  private choose(source: Recovery['source'], totalBytes: number): void {
    this.source = source;
    this.totalBytes = totalBytes;
    this.server.machine.trace?.disk?.('load.choose', { source, ignoredRdb: this.ignoredRdb });
  }

  private loaded(file: LoadedFile): void {
    this.files.push(file);
    this.server.machine.trace?.disk?.('load.file', {
      file: file.name,
      keys: file.keys,
      commands: file.commands,
    });
  }
}

function rdbComplaint(fault: Fault): string {
  if (fault.code === 'notRdb') return 'Wrong signature trying to load DB from file';
  if (fault.code === 'version')
    return `Can't handle RDB format version ${Number(fault.version.replace(/^\D+/, ''))}`;
  if (fault.code === 'checksum')
    return `Wrong RDB checksum expected: (${fault.stored}) got (${fault.computed}). Aborting now.`;
  return 'Short read or OOM loading DB. Unrecoverable error, aborting now.';
}

function aofComplaint(name: string, fault: Fault): string {
  if (fault.code === 'unknownCommand')
    return `Unknown command '${fault.name}' reading the append only file ${name}`;
  if (fault.code !== 'aofSyntax') return `Error reading the RDB base file ${name}, AOF loading aborted`;
  return `Bad file format reading the append only file ${name}: make a backup of your AOF file, then use ${CHECK_AOF}`;
}
