/** `COMMANDLOG`: the slow log, and beside it the commands with the largest requests and replies. */

import { error, inRange, wordOf } from '../../commands/arguments';
import { replyWithEntries } from '../../commands/slowlog';
import { defineGroup, help } from '../../commands/specs/define';
import type { Bytes } from '../../data/bytes';
import { INT64_MAX } from '../../data/integer';
import type { Call } from '../../server/call';
import { integer } from '../../server/config/kinds';
import { MODELLED } from '../../server/config/settings';
import { SlowLog } from '../../server/slow-log';
import type { Differences } from '../lineage';

const SETTINGS = {
  'commandlog-request-larger-than': integer(2 ** 20, -1, INT64_MAX),
  'commandlog-reply-larger-than': integer(2 ** 20, -1, INT64_MAX),
  'commandlog-large-request-max-len': integer(128, 0, INT64_MAX),
  'commandlog-large-reply-max-len': integer(128, 0, INT64_MAX),
};

/** As RESP carries it. */
function sizeOf(args: readonly Bytes[]): number {
  const header = (length: number): number => `*${length}\r\n`.length;
  return args.reduce((sum, { length }) => sum + header(length) + length + 2, header(args.length));
}

class CommandLog extends SlowLog {
  readonly request = new SlowLog();
  readonly reply = new SlowLog();

  override consider(call: Call, nanos: number, replied: number): void {
    super.consider(call, nanos, replied);
    const setting = (name: keyof typeof SETTINGS): number => call.server.config.read(SETTINGS, name);
    const asked = call.client.inScript ? 0 : sizeOf(call.args);
    this.request.note(
      call,
      asked,
      setting('commandlog-request-larger-than'),
      setting('commandlog-large-request-max-len'),
    );
    this.reply.note(
      call,
      replied,
      setting('commandlog-reply-larger-than'),
      setting('commandlog-large-reply-max-len'),
    );
  }
}

function logOf({ args, server }: Call): SlowLog {
  const slow = server.slowLog as CommandLog;
  const logs = new Map<string, SlowLog>([
    ['slow', slow],
    ['large-request', slow.request],
    ['large-reply', slow.reply],
  ]);
  const log = logs.get(wordOf(args.at(-1)!));
  if (!log) throw error(`type should be one of the following: ${[...logs.keys()].join(', ')}`);
  return log;
}

const KIND = '(SLOW|LARGE-REQUEST|LARGE-REPLY)';
const COMMON = { since: '8.1.0', flags: 'admin loading stale' };

// prettier-ignore
const added = defineGroup('server', '', [
  { name: 'commandlog', summary: 'Read the logs of slow commands, large requests and large replies.',
    since: '8.1.0', arity: -2,
    subcommands: [
      { name: 'get', usage: `count:int ${KIND}`, summary: "List a log's latest entries.", arity: 4, ...COMMON },
      { name: 'len', usage: KIND, summary: "Count a log's entries.", arity: 3, ...COMMON },
      { name: 'reset', usage: KIND, summary: 'Empty a log.', arity: 3, ...COMMON },
      help('8.1.0'),
    ] },
]);

export const commandLog: Differences = {
  parts: { SlowLog: CommandLog },
  commands: {
    added,
    specs: { exec: { flags: 'noscript loading stale skip_commandlog' } },
    handlers: {
      'commandlog|get': (call) => {
        const count = inRange(call.args[2]!, -1, INT64_MAX, 'count should be greater than or equal to -1');
        replyWithEntries(call, logOf(call), count);
      },
      'commandlog|len': (call) => call.reply.integer(logOf(call).entries.length),
      'commandlog|reset': (call) => {
        logOf(call).entries.length = 0;
        call.reply.ok();
      },
    },
  },
  settings: {
    obeyed: {
      ...SETTINGS,
      'slowlog-log-slower-than': {
        ...MODELLED['slowlog-log-slower-than'],
        alias: 'commandlog-execution-slower-than',
      },
      'slowlog-max-len': { ...MODELLED['slowlog-max-len'], alias: 'commandlog-slow-execution-max-len' },
    },
  },
};
