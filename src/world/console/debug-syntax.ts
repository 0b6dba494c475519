/** Redis documents no syntax for `DEBUG`, yet it is how one looks inside. These are the forms that are modelled. */
export const DEBUG_SYNTAX: ReadonlyMap<string, string> = new Map([
  ['change-repl-id', ''],
  ['digest', ''],
  ['digest-value', '[key ...]'],
  ['htstats', 'db'],
  ['htstats-key', 'key'],
  ['loadaof', ''],
  ['object', 'key'],
  ['populate', 'count [prefix [size]]'],
  ['protocol', 'type'],
  ['quicklist-packed-threshold', 'size'],
  ['reload', '[MERGE] [NOFLUSH] [NOSAVE]'],
  ['replicate', 'command [arg ...]'],
  ['set-active-expire', '0|1'],
  ['set-disable-deny-scripts', '0|1'],
  ['sleep', 'seconds'],
  ['structsize', ''],
]);
