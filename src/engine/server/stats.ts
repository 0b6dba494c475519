import { Durations } from './durations';
import { Rate } from './rate';

class CommandStats {
  calls = 0;
  nanos = 0;
  /** Refused before it ran. */
  rejected = 0;
  /** Ran, and answered with an error. */
  failed = 0;
  readonly durations = new Durations();

  constructor(readonly command: string) {}
}

class Counters {
  connections = 0;
  rejectedConnections = 0;
  commands = 0;
  readonly commandRate = new Rate();
  reads = 0;
  writes = 0;
  threadedReads = 0;
  threadedWrites = 0;
  inputBytes = 0;
  outputBytes = 0;
  /** From a master. The first is part of `inputBytes`, and the other two are not counted elsewhere. */
  streamInput = 0;
  snapshotInput = 0;
  replicationOutput = 0;
  readonly inputRate = new Rate();
  readonly outputRate = new Rate();
  readonly replicationInputRate = new Rate();
  readonly replicationOutputRate = new Rate();
  fullSyncs = 0;
  partialSyncs = 0;
  refusedPartialSyncs = 0;
  /** Errors in answer to a master or a replica. */
  unexpectedErrors = 0;
  hits = 0;
  misses = 0;
  expiredKeys = 0;
  /** Of those, the ones that a lookup found. */
  expiredLazily = 0;
  /** Of the active expire cycle: its time, how often that ran out, and the running share of expired samples. */
  expireNanos = 0;
  expireTimeCaps = 0;
  staleShare = 0;
  /** Of hashes: all that have expired, those that the cron found, and the running share of samples that had any. */
  expiredFields = 0;
  expiredFieldsActively = 0;
  staleFieldShare = 0;
  rdbSaves = 0;
  aofRewrites = 0;
  delayedSyncs = 0;
  forks = 0;
  /** Of the latest. */
  forkMicros = 0;
  evictedKeys = 0;
  evictedScripts = 0;
  evictedClients = 0;
  replyBufferShrinks = 0;
  replyBufferExpands = 0;
  overLimitMicros = 0;
  lazyFreed = 0;
  /** Sent to tracking clients. `INFO` has no field for them. */
  invalidations = 0;
  /** Allocations that defragmentation moved and left, keys of which it moved any and none, and its time. */
  defragHits = 0;
  defragMisses = 0;
  defragKeyHits = 0;
  defragKeyMisses = 0;
  defragMicros = 0;

  get allInput(): number {
    return this.inputBytes + this.snapshotInput;
  }

  get allOutput(): number {
    return this.outputBytes + this.replicationOutput;
  }

  get replicationInput(): number {
    return this.streamInput + this.snapshotInput;
  }

  readRates(ms: number): void {
    this.commandRate.read(this.commands, ms);
    this.inputRate.read(this.allInput, ms);
    this.outputRate.read(this.allOutput, ms);
    this.replicationInputRate.read(this.replicationInput, ms);
    this.replicationOutputRate.read(this.replicationOutput, ms);
  }
}

/** What `INFO` counts, and `CONFIG RESETSTAT` forgets. */
export class Stats {
  count = new Counters();
  readonly commands = new Map<string, CommandStats>();
  /** By their first word. */
  readonly errors = new Map<string, number>();
  private last: CommandStats | null = null;

  of(command: string): CommandStats {
    if (this.last?.command === command) return this.last;
    let stats = this.commands.get(command);
    if (!stats) this.commands.set(command, (stats = new CommandStats(command)));
    return (this.last = stats);
  }

  countError(text: string): void {
    const code = text.split(' ', 1)[0]!;
    this.errors.set(code, (this.errors.get(code) ?? 0) + 1);
  }

  reset(): void {
    this.count = new Counters();
    this.commands.clear();
    this.last = null;
    this.errors.clear();
  }
}
