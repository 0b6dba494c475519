/** What a file is, by how it begins: backups are often renamed, and configs saved as `.txt`. */

export type Kind = 'data' | 'manifest' | 'config' | 'run' | 'lesson' | 'zip' | 'unknown';

/** Room for the comments that come before a stock config's first setting. */
export const HEAD_BYTES = 64 * 1024;

const SETTING =
  /^[ \t]*(sentinel monitor|port|bind|save|dir|databases|daemonize|timeout|loglevel|requirepass|masterauth|rename-command|repl\w*-[\w-]+|include|dbfilename|protected-mode|append\w+|maxmemory[\w-]*|[a-z]+-max-[\w-]+)[ \t]+\S/im;

export function kindOf(name: string, head: string): Kind {
  if (/^(REDIS\d{4}|VALKEY\d{3}|\*\d+\r?\n|#TS:\d)/.test(head)) return 'data';
  if (head.startsWith('PK\x03\x04')) return 'zip';
  // Any other archive has its files' text in it too.
  const text = head.includes('\0') ? '' : head;
  if (/^\s*\{/.test(head)) return 'run';
  if (/^file \S.* seq \d+ type [bhi]/m.test(text)) return 'manifest';
  if (/^\s*---/.test(head) || /\.(md|markdown)$/i.test(name)) return 'lesson';
  if (/\.(conf(ig)?\b|acl$)/i.test(name)) return 'config';
  // An empty or damaged one is told by its name, so that the loader can say what is wrong with it.
  if (/\.manifest$/i.test(name)) return 'manifest';
  if (/\.(rdb|aof)\b/i.test(name)) return 'data';
  if (SETTING.test(text)) return 'config';
  return /\.txt$/i.test(name) ? 'lesson' : 'unknown';
}

export function isRedisKind(kind: Kind): boolean {
  return kind === 'data' || kind === 'manifest' || kind === 'config';
}

/** The loader goes by names. */
export function nameFor(name: string, kind: Kind): string {
  if (kind === 'config') return /\.(conf|acl)$/i.test(name) ? name : `${name}.conf`;
  if (kind === 'manifest') return name.endsWith('.manifest') ? name : `${name}.manifest`;
  return name;
}
