/** Redis documents no syntax for `DEBUG`, yet it is how one looks inside. These are the forms that are modelled. */
export const DEBUG_SYNTAX: ReadonlyMap<string, string> = new Map([
  ['digest', ''],
  ['digest-value', '[key ...]'],
  ['htstats', 'db'],
  ['htstats-key', 'key'],
  ['object', 'key'],
  ['populate', 'count [prefix [size]]'],
  ['sleep', 'seconds'],
]);
