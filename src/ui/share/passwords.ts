/** A config's passwords, and the same words where the run used them, all give way to one stand-in. So it still replays. */

const STAND_IN = 'hidden';
/** A password that has been commented out is still a secret. */
const SETTING =
  /^((?:\xef\xbb\xbf)?[# \t]*["']?(?:requirepass|masterauth|tls-(?:client-)?key-file-pass)["']?[ \t]+)(.+)$/gim;
const USER = /^(?:\xef\xbb\xbf)?[# \t]*user[ \t].*$/gim;
const USER_SECRET = /(?<=[ \t])(?:"[<>#!](?:\\.|[^"\\])+"|'[<>#!][^']+'|[<>#!][^ \t]+)/g;
const WORD = /"(?:\\.|[^"\\])*"|'[^']*'|[^ \t]+/g;
const USES_PASSWORD = /\b(auth2?|requirepass|masterauth|acl)\b/i;

const unquoted = (word: string): string => word.replace(/^(["'])(.*)\1$/s, '$2');

/** `config` has a character for each byte, and so have the secrets. */
export function hideInConfig(config: string): { config: string; secrets: string[] } {
  const secrets: string[] = [];
  const hidden = config
    .replace(SETTING, (line, name: string, rest: string) => {
      const secret = unquoted(rest.match(WORD)?.[0] ?? '');
      if (secret === '') return line;
      secrets.push(secret);
      return name + STAND_IN;
    })
    .replace(USER, (line) =>
      line.replace(USER_SECRET, (rule) => {
        secrets.push(unquoted(rule).slice(1));
        return `>${STAND_IN}`;
      }),
    );
  return { config: hidden, secrets };
}

export function hideInLine(line: string, secrets: readonly string[]): string {
  if (!USES_PASSWORD.test(line)) return line;
  return line.replace(WORD, (word) => (secrets.includes(unquoted(word)) ? STAND_IN : word));
}
