/** The prompts that pasted lines start with, and the node and database that they name. */

/** Only the start of a line is trimmed of Unicode spaces. At its end they could be part of a value. */
const INDENT = /^[\s\u200b]+/;
const COLOUR = /\x1b\[[\d;]*m/g;

/** What a page puts before each line of a transcript: Markdown's quotation marks, or a line number. */
const MARGIN = String.raw`(?<quoted>(?:>\s*){1,8})?(?:\d{1,6}[.:|]?\s+)?`;
const PROGRAM = '(?:redis|valkey|keydb)';
const HOST = String.raw`(?<host>[\p{L}\p{N}_.-]{1,255}|\[?::1\]?)`;
const ADDRESS = String.raw`(?:${PROGRAM}\s)?${HOST}:(?<number>(?:db)?\d+)`;
const STATE = String.raw`(?:\[(?<db>\d+)\])?(?:\(TX\))?(?:\(subscribed\smode\))?`;
const REDIS_PROMPT = new RegExp(
  String.raw`^${MARGIN}(?:${ADDRESS}|${PROGRAM}|not\sconnected)${STATE}>\s*`,
  'iu',
);
/** The prompt of Redis's own documentation, and also how Markdown quotes a remark. */
const BARE_PROMPT = /^>(?:\s+|$|(?=[^ -~]))/;
const WINDOWS_PROMPT = /^(?:PS )?[a-z]:\\[^<>|"]{0,255}>\s*/i;
const SHELL_PROMPT = /^(?:\[[\w.-]+@[^\]]{1,255}\][$#]|[\w.-]{1,64}@[\w.-]+:\S{0,255}?[$#]|[$%])(?:\s+|$)/;
/** What `labelled` writes. */
const LABEL = /^:(?<port>\d+)?(?:\[(?<db>\d+)\])?> /;

const PROMPTS = [
  ['redis', REDIS_PROMPT],
  ['bare', BARE_PROMPT],
  ['shell', SHELL_PROMPT],
  ['windows', WINDOWS_PROMPT],
] as const;

/** Desktop clients print a connection's name and its database, as in `local:3>`. No server has so low a port. */
const LOWEST_PORT = 256;

/** What a prompt leaves out stays as the console has it. */
export interface Address {
  host?: string;
  port?: number;
  db?: number;
}

export interface Prompted {
  /** Without its prompt. */
  text: string;
  prompt?: (typeof PROMPTS)[number][0];
  address?: Address;
  /** The prompt stood in a Markdown quotation. */
  quoted?: boolean;
}

const numberIn = (digits: string | undefined): number | undefined =>
  digits === undefined ? undefined : Number(digits);

function addressOf({ host, number, db }: Partial<Record<string, string>>): Address | undefined {
  if (number === undefined) return db === undefined ? undefined : { db: Number(db) };
  const port = Number(number);
  if (port >= LOWEST_PORT || db !== undefined) return { host, port, db: Number(db ?? 0) };
  return { db: Number(number.replace(/db/i, '')) };
}

export function withoutPrompt(source: string): Prompted {
  const line = source.replace(INDENT, '');
  // A line that starts with a colour code was copied from a terminal, and so were its other codes.
  const text = line.startsWith('\x1b[') ? line.replace(COLOUR, '').replace(INDENT, '') : line;
  for (const [prompt, pattern] of PROMPTS) {
    const { 0: found, groups = {} } = pattern.exec(text) ?? {};
    if (found === undefined) continue;
    return { text: text.slice(found.length), prompt, address: addressOf(groups), quoted: !!groups.quoted };
  }
  const { 0: label, groups: { port, db } = {} } = LABEL.exec(text) ?? {};
  if (label === undefined) return { text };
  return { text: text.slice(label.length), address: { port: numberIn(port), db: numberIn(db) } };
}

/** A line that keeps its address among plain lines. After a real prompt, those would be taken for replies. */
export function labelled(text: string, address: Address | undefined): string {
  if (!address) return text;
  return `:${address.port ?? ''}${address.db === undefined ? '' : `[${address.db}]`}> ${text}`;
}
