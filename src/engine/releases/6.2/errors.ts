/** 7.0 reworded many errors. These are the words that it replaced. */

import { cString } from '../../commands/arguments';
import type { Bytes } from '../../data/bytes';
import { ReplyError } from '../../protocol/error';

type Rewording = readonly [
  pattern: RegExp,
  replacement: string | ((args: readonly Bytes[], ...found: string[]) => string),
];

const QUOTED_BYTES = 128;
/** Its handler of a script's errors takes only text. */
const ERROR_IN_TABLE =
  "@err_handler_def:9: err_handler_def:9: attempt to concatenate local 'err' (a table value)";

function unknownCommand([name, ...rest]: readonly Bytes[]): string {
  let quoted = '';
  for (const word of rest)
    if (quoted.length < QUOTED_BYTES)
      quoted += `\`${cString(word).slice(0, QUOTED_BYTES - quoted.length)}\`, `;
  return `ERR unknown command \`${cString(name!)}\`, with args beginning with: ${quoted}`;
}

/** Only the settings of the plain kinds give a reason. */
function badSetting([, , name, value]: readonly Bytes[], reason: string): string {
  const invalid = `ERR Invalid argument '${cString(value!)}' for CONFIG SET '${cString(name!)}'`;
  if (/^(save|client-output-buffer-limit|notify-keyspace-events)$/i.test(name!)) return invalid;
  // No setting was protected, so a real server would make this change.
  if (reason.includes('protected')) return `${invalid} - not modelled in Redscope`;
  return `${invalid} - ${reason.replace('argument(s)', 'argument')}`;
}

const REWORDINGS: readonly Rewording[] = [
  [
    /^(?!ERR ).* script: (\w{40}), on .*:\d+\.$/s,
    `ERR Error running script (call to f_$1): ${ERROR_IN_TABLE}`,
  ],
  [/^ERR (.*) script: (\w{40}), on (.*):(\d+)\.$/s, 'ERR Error running script (call to f_$2): $3:$4: $1'],
  [/^ERR unknown command '.*/s, unknownCommand],
  [/^ERR unknown subcommand/, 'ERR Unknown subcommand'],
  [/^(ERR invalid expire time in|ERR at least 1 input key is needed for) '(\w+)' command$/, '$1 $2'],
  [
    /^ERR (Unknown option or number of arguments for CONFIG SET|CONFIG SET failed .* can't set immutable config$).*/s,
    (args) => `ERR Unsupported CONFIG parameter: ${cString(args[2]!)}`,
  ],
  [/^ERR CONFIG SET failed \(possibly related to argument '[^']*'\) - (.*)/s, badSetting],
  [/^(ERR RANK can't be zero: .* the second) .*/, '$1, ...'],
  [/^ERR Invalid master port$/, 'ERR value is not an integer or out of range'],
  [/please use M, KM, FT, MI$/, 'please use m, km, ft, mi'],
  [/^(ERR Can't execute '\w+)[^']*': only \(P\|S\)SUBSCRIBE \/ \(P\|S\)/, "$1': only (P)SUBSCRIBE / (P)"],
  [/^ERR Replica can't interact/, "ERR Replica can't interract"],
  [
    /^(MISCONF Redis is configured to save RDB snapshots, but it)'s currently unable to persist to/,
    '$1 is currently not able to persist on',
  ],
];

export function reword(error: ReplyError, args: readonly Bytes[]): ReplyError {
  for (const [pattern, replacement] of REWORDINGS) {
    const found = pattern.exec(error.text);
    if (!found) continue;
    return new ReplyError(
      typeof replacement === 'string'
        ? error.text.replace(pattern, replacement)
        : replacement(args, ...found.slice(1)),
    );
  }
  return error;
}
