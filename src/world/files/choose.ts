/** Which of a server's files Redis would read. The rest stay off the virtual disk. */
import { aclFileName } from '../../engine/acl/files';
import { type Bytes, EMPTY, encodeUtf8, foldCase, fromArray } from '../../engine/data/bytes';
import { CONFIG_FILE } from '../../engine/host';
import { FileError, isRdb, parseManifest } from '../../engine/persistence/formats';
import { Config } from '../../engine/server/config/config';
import { MAX_CONFIG_BYTES, readConfigFile } from '../../engine/server/config/file';
import type { Settings } from '../machines/world';
import type { GivenFile } from './api';
import { Configs } from './includes';
import { type Format, isAclFile, isAof, isConfig, isManifest } from './kinds';
import { newerOf } from './newer';

export interface Choice {
  used: GivenFile[];
  /** Set if there was both an RDB file and an AOF: what decided between them. */
  by: 'setting' | 'date' | 'default' | null;
  /** What `appendonly` asks for, if there is a config or an option to say. */
  wanted: Format | null;
}

const textOf = ({ data }: GivenFile): Bytes => fromArray(data.subarray(0, MAX_CONFIG_BYTES));

export function isSentinelConfig(file: GivenFile): boolean {
  const text = textOf(file);
  return (
    !/^(REDIS|VALKEY|\*|#TS:)/.test(text) && /^(\xef\xbb\xbf)?[ \t]*sentinel[ \t]+monitor[ \t]/im.test(text)
  );
}

const isNodesConfig = (file: GivenFile): boolean =>
  isConfig(file) && /^vars currentEpoch /m.test(textOf(file));
const isNamedAsPart = ({ name }: GivenFile): boolean => /\.\d+\.(base|incr)\.(rdb|aof)$/i.test(name);

/** Of several, the one that has the name. If none has, all stay, and will be refused as too many. */
function narrow(files: GivenFile[], name: string): GivenFile[] {
  const named = files.filter((file) => encodeUtf8(file.name) === name);
  return named.length > 0 ? named : files;
}

/** A damaged manifest lists nothing. Loading it says what is wrong. */
function namesIn(manifest: GivenFile): Bytes[] {
  try {
    const { base, increments } = parseManifest(fromArray(manifest.data));
    return [...(base ? [base] : []), ...increments].map(({ name }) => name);
  } catch (thrown) {
    if (thrown instanceof FileError) return [];
    throw thrown;
  }
}

function candidates(files: GivenFile[], { values }: Config): Record<Format, GivenFile[]> {
  const manifests = narrow(files.filter(isManifest), `${values.appendfilename}.manifest`);
  const names = new Set(manifests.flatMap(namesIn));
  const listed = files.filter(({ name }) => names.has(encodeUtf8(name)));
  const single = files.filter((file) => !isManifest(file) && !isNamedAsPart(file) && !listed.includes(file));
  const logs = single.filter(isAof);
  const snapshots = single.filter(
    (file) => !logs.includes(file) && (isRdb(file.data) || /\.rdb$/i.test(file.name)),
  );
  return {
    rdb: narrow(snapshots, values.dbfilename),
    aof: manifests.length > 0 ? [...manifests, ...listed] : narrow(logs, values.appendfilename),
  };
}

/** `commandLine` is the settings that win over a config's. */
export function choose(given: readonly GivenFile[], commandLine: Settings): Choice {
  const own = given.filter(
    (file) => !file.name.startsWith('.') && !isSentinelConfig(file) && !isNodesConfig(file),
  );
  const found = new Configs(own);
  const tops = narrow(found.tops, CONFIG_FILE);
  const configs = tops.length > 0 ? [...new Set(tops.flatMap((top) => found.reachedFrom(top)))] : found.all;
  const others = own.filter((file) => !found.all.includes(file));
  const data = others.filter((file) => !isAclFile(file));
  const settings = [
    ...tops.flatMap((top) => readConfigFile(found.join(top)?.text ?? EMPTY).settings),
    ...commandLine,
  ].filter(([name]) => ['appendonly', 'appendfilename', 'dbfilename', 'aclfile'].includes(foldCase(name)));
  const config = new Config(settings);
  const users = narrow(others.filter(isAclFile), aclFileName(config.values.aclfile));
  const files = [...configs, ...users, ...data];
  const told = configs.length > 0 || settings.some(([name]) => foldCase(name) === 'appendonly');
  const wanted = told ? (config.values.appendonly ? 'aof' : 'rdb') : null;
  if (data.length < 2) return { used: files, by: null, wanted };

  const { rdb, aof } = candidates(data, config);
  if (rdb.length + aof.length === 0) return { used: files, by: null, wanted };
  if (rdb.length === 0 || aof.length === 0)
    return { used: [...configs, ...users, ...rdb, ...aof], by: null, wanted };
  if (wanted) return { used: [...configs, ...users, ...{ rdb, aof }[wanted]], by: 'setting', wanted };
  const newer = newerOf(rdb[0]!, aof);
  // With no config, appendonly is off.
  return { used: [...users, ...{ rdb, aof }[newer ?? 'rdb']], by: newer ? 'date' : 'default', wanted };
}
