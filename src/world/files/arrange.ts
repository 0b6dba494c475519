/** Where people's files go on the virtual disk, and the settings under which a server reads them. */
import { bytes, encodeUtf8, fromArray } from '../../engine/data/bytes';
import { CONFIG_FILE } from '../../engine/host';
import { FILE_LIMITS } from '../../engine/persistence/formats';
import { Config } from '../../engine/server/config/config';
import type { Localized } from '../localized';
import type { Installation, Settings } from '../world';
import type { GivenFile } from './api';
import { openConfig, type OpenedConfig } from './config';
import { describeRefused, FILES } from './messages';
import { sizeOf } from './shelf';

export interface Arrangement extends Installation {
  format: 'rdb' | 'aof' | null;
  config: OpenedConfig | null;
}

const isConfig = ({ name }: GivenFile): boolean => /\.conf(ig)?\b/i.test(name);
const isManifest = ({ name }: GivenFile): boolean => /\.manifest$/i.test(name);

/** A snapshot ends with this byte and a checksum. */
const END = 0xff;
const END_BYTES = 9;
const [STAR, HASH] = [0x2a, 0x23];

/**
 * An AOF with a preamble begins as an RDB file does, but has commands after the snapshot's end. A value that
 * only looks so does no harm, since a snapshot alone is a valid AOF.
 */
function hasTail(data: Uint8Array): boolean {
  for (let at = END_BYTES; at < data.length; at++) {
    if (data[at - END_BYTES] !== END || (data[at] !== STAR && data[at] !== HASH)) continue;
    if (/^(\*\d+\r\n|#TS:)/.test(fromArray(data.subarray(at, at + 12)))) return true;
  }
  return false;
}

function isAof({ name, data }: GivenFile): boolean {
  if (/^(\*|#TS:)/.test(fromArray(data.subarray(0, 4)))) return true;
  // One that has just been rewritten has no tail yet.
  return (/\.aof\b/i.test(name) && !/\.rdb$/i.test(name)) || hasTail(data);
}

/** `commandLine` is the settings that win over a config's. */
export function arrange(
  given: readonly GivenFile[],
  commandLine: Settings,
): Arrangement | { problem: Localized } {
  const files = given.filter(({ name }) => !name.startsWith('.'));
  const configs = files.filter(isConfig);
  const manifests = files.filter(isManifest);
  const parts = files.filter((file) => !isConfig(file) && !isManifest(file));
  const [[configFile], [manifest], [single]] = [configs, manifests, parts];
  if (files.length === 0) return { problem: FILES.none };
  if (sizeOf(files) > FILE_LIMITS.file) return { problem: FILES.tooLarge };
  if (configs.length > 1 || (manifest ? manifests : parts).length > 1) return { problem: FILES.several };
  if (!manifest && single?.data.length === 0) return { problem: FILES.empty(single.name) };

  const config = configFile ? openConfig(configFile) : null;
  const unreadable = config?.refused.find(({ why }) => why === 'notText' || why === 'tooLarge');
  if (unreadable) return { problem: FILES.badConfig(configFile!.name, describeRefused(unreadable)) };

  const named = [...(config?.settings ?? []), ...commandLine].filter(([name]) =>
    /(file|dir)name$/i.test(name),
  );
  const { dbfilename, appendfilename, appenddirname } = new Config(named).values;
  const paths = new Map<string, GivenFile>(config ? [[CONFIG_FILE, config.file]] : []);
  const format = manifest || (single && isAof(single)) ? 'aof' : 'rdb';
  if (manifest) {
    for (const part of parts) paths.set(`${appenddirname}/${encodeUtf8(part.name)}`, part);
    paths.set(`${appenddirname}/${appendfilename}.manifest`, manifest);
  } else if (single) paths.set(format === 'aof' ? appendfilename : dbfilename, single);

  if (!manifest && !single) return { paths, settings: [], keepsDisk: true, format: null, config };
  // With the other kind of file in force, Redis would start empty.
  const settings = [[bytes('appendonly'), bytes(format === 'aof' ? 'yes' : 'no')]] as const;
  return { paths, settings, keepsDisk: false, format, config };
}
