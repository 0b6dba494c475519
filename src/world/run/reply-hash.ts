import { type Bytes, foldCase } from '../../engine/data/bytes';
import type { Talk } from '../console/action';
import { fnv } from './fnv';

/** Their replies tell of timings, sizes and the release itself, and may change without a run going wrong. */
const DIAGNOSTICS = new Set([
  ...'info time slowlog memory debug command client hello pttl pexpiretime'.split(' '),
  ...['nodes', 'replicas', 'slaves', 'info', 'links', 'shards'].map((name) => `cluster ${name}`),
  ...['master', 'masters', 'replicas', 'slaves', 'sentinels', 'info-cache'].map((name) => `sentinel ${name}`),
]);

function isDiagnostic([name, subcommand]: readonly Bytes[]): boolean {
  const command = foldCase(name!);
  if (command !== 'cluster' && command !== 'sentinel') return DIAGNOSTICS.has(command);
  return subcommand !== undefined && DIAGNOSTICS.has(`${command} ${foldCase(subcommand)}`);
}

/** A hash of the RESP bytes of a line's replies. */
export class ReplyHash {
  private state = fnv('');
  private readonly counts: boolean;

  constructor(talk: Talk) {
    const commands = talk.kind === 'pipeline' ? talk.commands : talk.kind === 'command' ? [talk] : [];
    this.counts = !commands.some(({ args }) => isDiagnostic(args));
  }

  add(raw: Bytes): void {
    if (this.counts) this.state = fnv(raw, this.state);
  }

  get value(): string | undefined {
    return this.counts ? this.state.toString(16).padStart(8, '0') : undefined;
  }
}
