/** 7.0 reworded many errors. These are the words that it replaced. */

import { WORDINGS, type Wordings, clip, quoteArguments } from '../../protocol/errors';

/** Its handler of a script's errors takes only text. */
const ERROR_IN_TABLE =
  "@err_handler_def:9: err_handler_def:9: attempt to concatenate local 'err' (a table value)";

const whole = (text: string): string => clip(text, Infinity);
const unknownSetting = (name: string): string => `ERR Unsupported CONFIG parameter: ${whole(name)}`;

/** Only the settings of the plain kinds give a reason. */
function badSetting(_: string, reason: string, [name, value]: readonly [string, string]): string {
  if (reason.includes('immutable')) return unknownSetting(name);
  const invalid = `ERR Invalid argument '${whole(value)}' for CONFIG SET '${whole(name)}'`;
  if (/^(save|client-output-buffer-limit|notify-keyspace-events)$/i.test(name)) return invalid;
  // No setting was protected, so a real server would make this change.
  if (reason.includes('protected')) return `${invalid} - not modelled in Redscope`;
  return `${invalid} - ${reason.replace('argument(s)', 'argument')}`;
}

export const errors: Partial<Wordings> = {
  unknownCommand: (args) =>
    `ERR unknown command \`${whole(args[0]!)}\`, with args beginning with: ${quoteArguments(args, (word) => `\`${word}\`, `)}`,
  wrongSubcommand: (command, word) =>
    `ERR Unknown subcommand or wrong number of arguments for '${word}'. Try ${command} HELP.`,
  oddArguments: (command) => `ERR wrong number of arguments for ${command === 'xadd' ? 'XADD' : 'MSET'}`,
  notForSubscribers: (command) =>
    `ERR Can't execute '${command.split('|')[0]}': only (P)SUBSCRIBE / (P)UNSUBSCRIBE / PING / QUIT / RESET are allowed in this context`,
  notForReplicas: () => "ERR Replica can't interract with the keyspace",
  snapshotsFail: () =>
    WORDINGS.snapshotsFail(
      'Redis is configured to save RDB snapshots, but it is currently not able to persist on',
    ),
  masterPort: () => 'ERR value is not an integer or out of range',
  invalidExpireTime: (command) => `ERR invalid expire time in ${command}`,
  noInputKeys: (command) => `ERR at least 1 input key is needed for ${command}`,
  rankZero: () => "ERR RANK can't be zero: use 1 to start from the first match, 2 from the second, ...",
  geoUnit: () => 'ERR unsupported unit provided. please use m, km, ft, mi',
  unknownSetting,
  badSetting,
  scriptFailed: (text, { name, source, line }) =>
    `ERR Error running script (call to f_${name}): ${text.startsWith('ERR ') ? `${source}:${line}: ${text.slice(4)}` : ERROR_IN_TABLE}`,
};
