import { type Bytes, bytes, foldCase } from '../data/bytes';

const REDACTED = bytes('(redacted)');
const SECRET_SETTINGS = new Set([
  'requirepass',
  'masterauth',
  'masteruser',
  'primaryauth',
  'primaryuser',
  'tls-key-file-pass',
]);

/** For the commands that can carry a password: whether the argument at a position is part of one. */
const SECRETS = new Map<string, (words: readonly string[], at: number) => boolean>([
  ['acl|setuser', (_, at) => at > 1],
  ['auth', (_, at) => at > 0],
  ['hello', (words, at) => words[at - 1] === 'auth' || words[at - 2] === 'auth'],
  ['migrate', (words, at) => at > 6 && (/^auth2?$/.test(words[at - 1]!) || words[at - 2] === 'auth2')],
  ['config|set', (words, at) => at % 2 === 1 && SECRET_SETTINGS.has(words[at - 1]!)],
]);

/** A command as `MONITOR` and the slow log show it. */
export function withoutSecrets(name: string, args: readonly Bytes[]): readonly Bytes[] {
  const isSecret = SECRETS.get(name);
  if (!isSecret) return args;
  const words = args.map(foldCase);
  return args.map((arg, at) => (isSecret(words, at) ? REDACTED : arg));
}
