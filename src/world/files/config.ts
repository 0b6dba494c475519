/** Someone's `redis.conf`, made fit for servers that are not its own. */
import { checkUsers } from '../../engine/acl/files';
import { type Bytes, bytes, fromArray, toArray } from '../../engine/data/bytes';
import type { Profile } from '../../engine/machine/profile';
import {
  type ConfigFile,
  type Ignored,
  MAX_CONFIG_BYTES,
  readConfigFile,
  type Refused,
  splitLines,
} from '../../engine/server/config/file';
import type { GivenFile } from './api';
import { commentOut, type Joined, type Origin, withEndings } from './includes';

/** What the config is for: one server, the data nodes of a master and its replicas, or those of a cluster. */
export type Company = 'alone' | 'replicas' | 'cluster';

/** Alone, a server with these would refuse every write. Among others, it would leave its place. */
const DISABLED: Record<Company, string[]> = {
  alone: ['replicaof', 'min-replicas-to-write'],
  replicas: ['replicaof'],
  cluster: ['replicaof', 'cluster-config-file'],
};

type Why = Ignored['why'] | 'address' | 'otherServers' | 'topology' | 'cluster' | 'aclFile';

export interface OpenedConfig extends Pick<ConfigFile, 'settings'> {
  refused: (Refused & Origin)[];
  ignored: ({ name: string; why: Why } & Origin)[];
  /** What goes on the disk. The lines that must not apply are comments there, so that no restart obeys them. */
  file: GivenFile;
}

export function openConfig(
  name: string,
  { text, origins }: Joined,
  company: Company,
  profile: Profile,
  hasAclFile: boolean,
): OpenedConfig {
  const { settings, listening, ignored, refused } = readConfigFile(
    text,
    profile.parts.settings,
    checkUsers(profile),
  );
  const skipped = new Set(refused.filter(({ tidied }) => !tidied).map(({ line }) => line));
  const lines = splitLines(text, profile.parts.settings).map((line, index) => ({
    line: index + 1,
    name: line.name,
  }));
  const linesOf = (pairs: ConfigFile['settings']): typeof lines =>
    lines.filter((each) => !skipped.has(each.line) && pairs.some(([own]) => own === each.name));
  const traced = <Note extends { line: number }>(notes: Note[]): (Note & Origin)[] =>
    notes.map((note) => ({ ...note, ...origins[note.line - 1]! }));

  const stranded = settings.filter(
    ([own, value]) => DISABLED[company].includes(own) && !['', '0', 'nodes.conf'].includes(value),
  );
  const unmet = settings.filter(([own, value]) => own === 'aclfile' && value !== '' && !hasAclFile);
  const disabled = linesOf(stranded);
  const kept = withEndings(text);
  for (const { line } of disabled) kept[line - 1] = commentOut(kept[line - 1]!);
  const edited = bytes(kept.join(''));
  const notes: { line: number; name: string; why: Why }[] = [
    ...ignored.flatMap((note): typeof notes =>
      note.name !== 'cluster-enabled' ? [note] : company === 'cluster' ? [] : [{ ...note, why: 'cluster' }],
    ),
    ...linesOf(listening).map((place) => ({ ...place, why: 'address' as const })),
    ...linesOf(unmet).map((place) => ({ ...place, why: 'aclFile' as const })),
    ...disabled.map((place) => ({
      ...place,
      why: company === 'alone' ? ('otherServers' as const) : ('topology' as const),
    })),
  ];
  return {
    settings: settings.filter((pair) => !stranded.includes(pair)),
    // The comment signs count towards the limit, since the server reads them too.
    refused: traced(edited.length > MAX_CONFIG_BYTES ? readConfigFile(edited).refused : refused),
    ignored: traced(notes.sort((a, b) => a.line - b.line)),
    file: { name, data: toArray(edited) },
  };
}

/** It follows each node's own lines, where a byte order mark would spoil a name. */
export function sharedText({ file }: OpenedConfig): Bytes {
  return bytes(fromArray(file.data).replace(/^\xef\xbb\xbf/, ''));
}
