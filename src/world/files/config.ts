/** Someone's `redis.conf`, made fit for a server that has none of its neighbours. */
import { bytes, fromArray, toArray } from '../../engine/data/bytes';
import type { SettingNames } from '../../engine/releases/settings';
import {
  type ConfigFile,
  type Ignored,
  MAX_CONFIG_BYTES,
  readConfigFile,
  splitLines,
} from '../../engine/server/config/file';
import type { GivenFile } from './api';

/** With the master or the replicas that these speak of missing, the server would refuse every write. */
const NEED_OTHERS = ['replicaof', 'min-replicas-to-write'];

export interface OpenedConfig extends Pick<ConfigFile, 'settings' | 'refused'> {
  ignored: (Omit<Ignored, 'why'> & { why: Ignored['why'] | 'address' | 'otherServers' | 'cluster' })[];
  /** What goes on the disk. Lines that need other servers are comments there, so that no restart obeys them. */
  file: GivenFile;
}

export function openConfig({ name, data }: GivenFile, names?: SettingNames): OpenedConfig {
  const text = fromArray(data.subarray(0, MAX_CONFIG_BYTES + 1));
  const { settings, listening, ignored, refused } = readConfigFile(text, names);
  const skipped = new Set(refused.filter(({ tidied }) => !tidied).map(({ line }) => line));
  const lines = splitLines(text).map((line, index) => ({ line: index + 1, name: line.name }));
  const linesOf = (pairs: ConfigFile['settings']): typeof lines =>
    lines.filter((each) => !skipped.has(each.line) && pairs.some(([own]) => own === each.name));

  const stranded = settings.filter(([own, value]) => NEED_OTHERS.includes(own) && !['', '0'].includes(value));
  const disabled = linesOf(stranded);
  const kept = text.split(/(?<=\n|\r(?!\n))/);
  for (const { line } of disabled) kept[line - 1] = kept[line - 1]!.replace(/^(\xef\xbb\xbf)?/, '$&# ');
  const edited = bytes(kept.join(''));
  return {
    settings: settings.filter((pair) => !stranded.includes(pair)),
    // The comment signs count towards the limit, since the server reads them too.
    refused: edited.length > MAX_CONFIG_BYTES ? readConfigFile(edited).refused : refused,
    ignored: [
      ...ignored.map((note) =>
        note.name === 'cluster-enabled' ? { ...note, why: 'cluster' as const } : note,
      ),
      ...linesOf(listening).map((place) => ({ ...place, why: 'address' as const })),
      ...disabled.map((place) => ({ ...place, why: 'otherServers' as const })),
    ].sort((a, b) => a.line - b.line),
    file: { name, data: toArray(edited) },
  };
}
