/** The errors that releases word differently, in 7.0's words. A release's `errors` replace some of them. */
import { ReplyError } from './error';

/** Where a script failed. */
export interface ScriptPlace {
  readonly name: string;
  readonly source: string;
  readonly line: number;
}

/** As C prints it with `%.Ns`. */
export function clip(text: string, length = 128): string {
  return text.slice(0, length).split('\0', 1)[0]!;
}

/** The start of an unknown command's arguments, each as `quote` has it. */
export function quoteArguments(args: readonly string[], quote = (word: string) => `'${word}' `): string {
  let quoted = '';
  for (let at = 1; at < args.length && quoted.length < 128; at++)
    quoted += quote(clip(args[at]!, 128 - quoted.length));
  return quoted;
}

export const WORDINGS = {
  unknownCommand: (args: readonly string[]): string =>
    `ERR unknown command '${clip(args[0]!)}', with args beginning with: ${quoteArguments(args)}`,
  unknownSubcommand: (command: string, word: string): string =>
    `ERR unknown subcommand '${word}'. Try ${command} HELP.`,
  wrongSubcommand: (command: string, word: string): string =>
    `ERR unknown subcommand or wrong number of arguments for '${word}'. Try ${command} HELP.`,
  /** A command's own check of its pairs, after the table's check of its arity. */
  oddArguments: (command: string): string => `ERR wrong number of arguments for '${command}' command`,
  notInTransaction: (_command: string): string => 'ERR Command not allowed inside a transaction',
  notForSubscribers: (command: string): string =>
    `ERR Can't execute '${command}': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET ` +
    'are allowed in this context',
  notForReplicas: (): string => "ERR Replica can't interact with the keyspace",
  helloWithoutLogin: (option: string = 'HELLO AUTH'): string =>
    `NOAUTH HELLO must be called with the client already authenticated, otherwise the ${option} <user> <pass> ` +
    'option can be used to authenticate the client and select the RESP protocol version at the same time',
  snapshotsFail: (
    cause: string = "Redis is configured to save RDB snapshots, but it's currently unable to persist to",
    product: string = 'Redis',
  ): string =>
    `MISCONF ${cause} disk. Commands that may modify the data set are disabled, because this instance is ` +
    'configured to report errors during writes if RDB snapshotting fails (stop-writes-on-bgsave-error option). ' +
    `Please check the ${product} logs for details about the RDB error.`,
  loading: (): string => 'LOADING Redis is loading the dataset in memory',
  masterPort: (): string => 'ERR Invalid master port',

  invalidExpireTime: (command: string): string => `ERR invalid expire time in '${command}' command`,
  noInputKeys: (command: string): string => `ERR at least 1 input key is needed for '${command}' command`,
  rankZero: (): string =>
    "ERR RANK can't be zero: use 1 to start from the first match, 2 from the second ... " +
    'or use negative to start from the end of the list',
  noSuchPlace: (_member: string): string => 'ERR could not decode requested zset member',
  geoUnit: (): string => 'ERR unsupported unit provided. please use M, KM, FT, MI',
  unbalancedStreams: (_command: string): string =>
    "ERR Unbalanced XREAD list of streams: for each stream key an ID or '$' must be specified.",

  unknownSetting: (name: string): string =>
    `ERR Unknown option or number of arguments for CONFIG SET - '${name}'`,
  badSetting: (name: string, reason: string, _typed: readonly [name: string, value: string]): string =>
    `ERR CONFIG SET failed (possibly related to argument '${name}') - ${reason}`,

  noScript: (): string => 'NOSCRIPT No matching script. Please use EVAL.',
  scriptFailed: (text: string, { name, source, line }: ScriptPlace): string =>
    `${text} script: ${name}, on ${source}:${line}.`,
  scriptBusy: (kind: string): string =>
    `BUSY Redis is busy running a script. You can only call ${kind} KILL or SHUTDOWN NOSAVE.`,
  unknownInScript: (): string => 'ERR Unknown Redis command called from script',
  arityInScript: (): string => 'ERR Wrong number of args calling Redis command from script',
  deniedInScript: (): string => 'ERR This Redis command is not allowed from script',
  argumentTypeInScript: (): string => 'ERR Lua redis lib command arguments must be strings or integers',
  noArgumentsInScript: (): string => 'ERR Please specify at least one argument for this redis lib call',
};

type Facts = { [Name in keyof typeof WORDINGS]: Parameters<(typeof WORDINGS)[Name]> };

export type Wordings = { readonly [Name in keyof Facts]: (...facts: Facts[Name]) => string };

class Fault<Name extends keyof Facts> extends ReplyError {
  constructor(
    private readonly name: Name,
    private readonly facts: Facts[Name],
  ) {
    super((WORDINGS as Wordings)[name](...facts));
  }

  override in(own: Partial<Wordings> | undefined): string {
    return own?.[this.name]?.(...this.facts) ?? this.text;
  }
}

/** An error of the catalogue. Whoever finds it need not know the release: the dispatcher chooses the words. */
export function fault<Name extends keyof Facts>(name: Name, ...facts: Facts[Name]): ReplyError {
  return new Fault(name, facts);
}
