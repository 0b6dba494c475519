/** `LCS`: the longest common subsequence of two strings, by the textbook table. */
import { type Bytes, EMPTY } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Call, Handlers } from '../server/call';
import { MAX_MEMORY, memoryLimitError } from '../server/limits';
import { error, long, readOptions } from './arguments';

const CELL_BYTES = 4;

/** Bytes that match one after another, from `a` in one string and `b` in the other. */
interface Run {
  a: number;
  b: number;
  length: number;
}

/** The runs of one longest subsequence, last first. */
function commonRuns(a: Bytes, b: Bytes): Run[] {
  const width = b.length + 1;
  const table = new Uint32Array((a.length + 1) * width);
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1, cell = i * width + 1; j <= b.length; j++, cell++) {
      const same = a.charCodeAt(i - 1) === b.charCodeAt(j - 1);
      table[cell] = same ? table[cell - width - 1]! + 1 : Math.max(table[cell - width]!, table[cell - 1]!);
    }
  }

  const runs: Run[] = [];
  for (let i = a.length, j = b.length; i > 0 && j > 0;) {
    let length = 0;
    for (; i > 0 && j > 0 && a[i - 1] === b[j - 1]; i--, j--) length++;
    if (length > 0) runs.push({ a: i, b: j, length });
    else if (table[(i - 1) * width + j]! > table[i * width + j - 1]!) i--;
    else j--;
  }
  return runs;
}

interface Wants {
  indexes: boolean;
  length: boolean;
  runLengths: boolean;
  shortest: number;
}

/** The options, and what reading them fills in. */
export function lcsOptions(): { wants: Wants; options: Parameters<typeof readOptions>[2] } {
  const wants = { indexes: false, length: false, runLengths: false, shortest: 0 };
  const options = {
    idx: () => (wants.indexes = true),
    len: () => (wants.length = true),
    withmatchlen: () => (wants.runLengths = true),
    minmatchlen: (text: Bytes) => (wants.shortest = long(text)),
  };
  return { wants, options };
}

export function textsOfKeys({ db }: Call, first: Bytes, second: Bytes): [Bytes, Bytes] {
  return [db.lookup(first), db.lookup(second)].map((value) => {
    if (value && value.type !== 'string') throw error('The specified keys must contain string values');
    return value?.text ?? EMPTY;
  }) as [Bytes, Bytes];
}

export function replyWithCommon({ reply, server }: Call, [a, b]: [Bytes, Bytes], wants: Wants): void {
  if (wants.length && wants.indexes)
    throw error('If you want both the length and indexes, please just use IDX.');
  const tableBytes = (a.length + 1) * (b.length + 1) * CELL_BYTES;
  if (tableBytes > server.config.values['proto-max-bulk-len']) {
    throw error('Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len');
  }
  if (tableBytes > MAX_MEMORY) throw memoryLimitError();
  server.machine.cpu.charge(tableBytes * CELL_BYTES * COST.byte);

  const runs = commonRuns(a, b);
  const common = runs.reduceRight((text, run) => text + a.slice(run.a, run.a + run.length), '');
  if (wants.length) return reply.integer(common.length);
  if (!wants.indexes) return reply.bulk(common);

  const listed = runs.filter((run) => run.length >= wants.shortest);
  reply.map(2);
  reply.bulk('matches');
  reply.array(listed.length);
  for (const run of listed) {
    reply.array(wants.runLengths ? 3 : 2);
    for (const start of [run.a, run.b]) {
      reply.array(2);
      reply.integer(start);
      reply.integer(start + run.length - 1);
    }
    if (wants.runLengths) reply.integer(run.length);
  }
  reply.bulk('len');
  reply.integer(common.length);
}

export const lcsCommands: Handlers = {
  lcs: (call) => {
    const texts = textsOfKeys(call, call.args[1]!, call.args[2]!);
    const { wants, options } = lcsOptions();
    readOptions(call.args, 3, options);
    replyWithCommon(call, texts, wants);
  },
};
