/**
 * What looks like a password in a line that need not be valid. The console's history leaves out every line that
 * has one, and a shared run hides each. Both sides of the worker use it, so it imports nothing.
 */
export interface Span {
  start: number;
  end: number;
}

const { raw } = String;

const QUOTE = raw`\\?["']`;
const END = raw`(?:${QUOTE})?`;
/** Bounded, so that a long line takes no longer than its length. */
const GAP = raw`(?:(?!\s;\s).){0,1000}?`;
const WORD = raw`(?:\\".*?(?:\\"|$)|".*?(?:(?<!\\)"|$)|'.*?(?:(?<!\\)'|$)|(?!;\s)\S+)`;
/** To the end of the command, in case the password lacked its quotes. */
const REST = raw`(?!;\s)\S.*?(?=\s;\s|$)`;

/** A line's start, a prompt, a separator, or a prefix such as `:on 6380`. */
const START = raw`(?:^|[>$#%;\x60]|(?<!\S):(?:(?:grep|on)(?:\s+-\w+){0,4}\s+(?:"[^"]{0,200}"|'[^']{0,200}'|\S{1,200})|(?!grep)[a-z-]+)\s)`;
/** Counts and stray signs may come before a command's name. */
const COMMAND = raw`${START}[^a-z]{0,40}`;
const PROGRAM = raw`(?:(?:redis|valkey)-(?:cli|benchmark)(?:\.exe)?${END}|:cluster)`;
const SETTING = raw`(?:requirepass|masterauth|primaryauth|(?<!sentinel\s)auth-pass|sentinel-pass|key-file-pass|rediscli_auth)`;
/** There a setting's name is what is looked for. */
const NOT_SOUGHT = raw`(?<!(?:config${END}\s+${END}get\b[^;]{0,200}|:grep(?:\s+-\w+){0,4}\s+${END})${SETTING})`;

const CALL = raw`call\s*\(\s*${QUOTE}`;
/** A script's call, up to the argument that is a password. */
const IN_SCRIPT = raw`${CALL}(?:(?:(?:hello|migrate)\b${GAP})?auth2?|config${QUOTE}\s*,\s*${QUOTE}set${GAP}${SETTING}|acl${GAP}setuser)${QUOTE}\s*,\s*`;
const LITERALS = raw`${QUOTE}([^"']*?(?:${QUOTE}\s*,\s*${QUOTE}[^"']*?){0,20})${QUOTE}\s*\)`;

/** The last group of each is the password. */
const PATTERNS = [
  raw`${COMMAND}auth${END}\s+(${REST})`,
  raw`(?:${COMMAND}(?:hello|migrate)${END}|${PROGRAM})(?=\s)${GAP}\s${END}auth2?${END}\s+(${REST})`,
  raw`${COMMAND}(?:config${END}\s+(?:${END}set${END}\s+)?${END})?${SETTING}${END}(?:\s+|=)(${REST})`,
  raw`\sdryrun${END}\s+${WORD}\s+${END}(?:(?:hello|migrate)\b${GAP}\s${END})?auth2?${END}\s+(${REST})`,
  raw`sentinel\sauth-pass\s+(${REST})`,
  raw`${SETTING}${NOT_SOUGHT}${END}(?:\s+|=)(${WORD})`,
  raw`[\s"'][<>#!](?<=(?:\bsetuser\b|--user\b|^[#\s]*user\s|^\s*:add\s.{0,1000}user\s).{0,1000})([^\s"']\S*)`,
  raw`${PROGRAM}(?=\s)${GAP}\s${END}(?:-a|--pass|--cluster-from-pass)(?:${END}\s+|=|(?<=-a))(${WORD})`,
  raw`rediss?://([^\s@]{1,1000})@`,
  raw`${IN_SCRIPT}${LITERALS}`,
  // A password that is worked out, or comes as an argument, could be anywhere.
  raw`^(?=.*?${IN_SCRIPT}(?!\s|${LITERALS})).*?(?:eval\w*|load)${END}\s+(.*)`,
].map((source) => new RegExp(source, 'dgis'));

/** Each pattern needs one of these, and most lines have none. */
const CLUE = /auth|pass|user|redis|valkey|:cluster/i;

export function suspectsIn(line: string): Span[] {
  if (!CLUE.test(line)) return [];
  return PATTERNS.flatMap((pattern) =>
    Array.from(line.matchAll(pattern), ({ indices }) => {
      const [start, end] = indices!.findLast(Boolean)!;
      return { start, end };
    }),
  );
}
