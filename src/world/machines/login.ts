/** How a topology's replicas and Sentinels log in to its data nodes: as `default`, whatever gives that its password. */
import { hashPassword } from '../../engine/acl/hash';
import { type Bytes, bytes, EMPTY, fromArray } from '../../engine/data/bytes';
import { splitArguments } from '../../engine/protocol/split';
import type { Settings, SharedConfig } from './world';

interface Told {
  commandLine: Settings;
  config: SharedConfig | null;
}

/** Null if nothing declares that user, so that `requirepass` decides. */
function rulesOfDefault(settings: Settings, users: SharedConfig['users']): readonly string[] | null {
  const lines: (readonly string[])[] = users
    ? fromArray(users.data)
        .split('\n')
        .map((line) => line.trim().split(' ').slice(1))
    : settings.flatMap(([name, value]) => (name === 'user' ? [splitArguments(value) ?? []] : []));
  // An ACL file makes every user anew, `default` too.
  return lines.findLast(([name]) => name === 'default')?.slice(1) ?? (users ? ['on', 'nopass'] : null);
}

/** Empty if none is needed. Null if `default` is off, or only its password's hash is known. */
export function passwordOf({ commandLine, config }: Told): Bytes | null {
  const settings = [...(config?.settings ?? []), ...commandLine];
  const last = (wanted: string): Bytes => settings.findLast(([name]) => name === wanted)?.[1] ?? EMPTY;
  const rules = rulesOfDefault(settings, config?.users);
  if (!rules) return last('requirepass');

  const known = [last('requirepass'), last('masterauth')];
  const hashes = new Set<string>();
  let [on, open] = [false, false];
  for (const rule of rules) {
    const [word, rest] = [rule.toLowerCase(), bytes(rule.slice(1))];
    if (['on', 'off', 'reset'].includes(word)) on = word === 'on';
    if (['nopass', 'resetpass', 'reset'].includes(word)) {
      open = word === 'nopass';
      hashes.clear();
    } else if (/^[>#]/.test(rule)) {
      open = false;
      hashes.add(rule[0] === '>' ? hashPassword(rest) : rest);
      known.push(rest);
    } else if (/^[<!]/.test(rule)) hashes.delete(rule[0] === '<' ? hashPassword(rest) : rest);
  }
  if (!on) return null;
  return open ? EMPTY : (known.find((password) => password && hashes.has(hashPassword(password))) ?? null);
}
