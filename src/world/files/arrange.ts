/** Where people's files go on the virtual disk, and the settings under which a server reads them. */
import { aclFileName, faultInAclFile } from '../../engine/acl/files';
import { bytes, encodeUtf8, fromArray } from '../../engine/data/bytes';
import { quote, show } from '../../engine/data/display';
import { CONFIG_FILE } from '../../engine/host';
import { type Profile, versionOf } from '../../engine/machine/profile';
import { FILE_LIMITS } from '../../engine/persistence/formats';
import { Config } from '../../engine/server/config/config';
import type { Localized } from '../common/localized';
import type { Installation, Settings, SharedConfig } from '../machines/world';
import { passwordOf } from '../machines/login';
import type { GivenFile } from './api';
import { type Company, openConfig, type OpenedConfig, sharedText } from './config';
import { Configs } from './includes';
import { type Format, isAclFile, isAof, isManifest } from './kinds';
import { describeRefused, FILES } from './messages';
import { sizeOf } from './shelf';
import { areTooNew, versionFor } from './version';

export interface Arrangement extends Installation {
  format: Format | null;
  config: OpenedConfig | null;
  /** Among other nodes the config is for all of them, and is not one of the `paths`. */
  shared: SharedConfig | null;
}

/** A `:load` line numbers its files in this order, from 1. */
export function byName(files: readonly GivenFile[]): GivenFile[] {
  return files.toSorted((a, b) => (a.name < b.name ? -1 : 1));
}

export function without(files: readonly GivenFile[], skipped: readonly number[]): GivenFile[] {
  const sorted = byName(files);
  return files.filter((file) => !skipped.includes(sorted.indexOf(file) + 1));
}

/** Some editors begin a file with a byte order mark, which would spoil its first word. */
function withoutMark(file: GivenFile): GivenFile {
  return fromArray(file.data.subarray(0, 3)) === '\xef\xbb\xbf'
    ? { ...file, data: file.data.slice(3) }
    : file;
}

/** `commandLine` is the settings that win over a config's. */
export function arrange(
  given: readonly GivenFile[],
  commandLine: Settings,
  profile: Profile,
  company: Company = 'alone',
): Arrangement | { problem: Localized } {
  const files = given.filter(({ name }) => !name.startsWith('.'));
  const configs = new Configs(files);
  const manifests = files.filter(isManifest);
  const others = files.filter((file) => !configs.all.includes(file) && !isManifest(file));
  const [aclFile, ...otherAclFiles] = others.filter(isAclFile).map(withoutMark);
  const parts = others.filter((file) => !isAclFile(file));
  const [[configFile], [manifest], [single]] = [configs.tops, manifests, parts];
  if (files.length === 0) return { problem: FILES.none };
  if (sizeOf(files) > FILE_LIMITS.file) return { problem: FILES.tooLarge };
  if (configs.tops.length > 1 || otherAclFiles.length > 0 || (manifest ? manifests : parts).length > 1)
    return { problem: FILES.several };
  if (!manifest && single?.data.length === 0) return { problem: FILES.empty(single.name) };

  const version = versionOf(profile);
  if (areTooNew(files, profile)) return { problem: FILES.tooNew(version, versionFor(files, version)) };

  if (company === 'cluster' && (manifest || single)) return { problem: FILES.dataInCluster };

  const joined = configFile && configs.join(configFile);
  if (configs.all.length > 0 && !joined) return { problem: FILES.includesItself };
  const config = joined ? openConfig(configFile.name, joined, company, profile, aclFile !== undefined) : null;
  const unreadable = config?.refused.find(({ why }) => why === 'notText' || why === 'tooLarge');
  const culprit = configs.all.find(({ data }) => data.includes(0)) ?? configFile;
  if (unreadable) return { problem: FILES.badConfig(culprit!.name, describeRefused(unreadable, version)) };

  const told = [...(config?.settings ?? []), ...commandLine];
  if (aclFile && told.some(([name]) => name === 'user')) return { problem: FILES.usersTwice };
  const fault = aclFile && faultInAclFile(profile, fromArray(aclFile.data), encodeUtf8(aclFile.name));
  if (fault) return { problem: FILES.badAclFile(show(bytes(fault.split('WARNING: ACL')[0]!.slice(0, 300)))) };

  const named = told.filter(([name]) => /(file|dir)name$|^aclfile$/i.test(name));
  const { aclfile, dbfilename, appendfilename, appenddirname } = new Config(named).values;
  // If no setting names the ACL file, it is still meant to be read.
  const forUsers = aclFile && aclfile === '' ? [[bytes('aclfile'), encodeUtf8(aclFile.name)] as const] : [];
  const users = aclFile && { path: aclFileName(forUsers[0]?.[1] ?? aclfile), data: aclFile.data };
  const added = forUsers.map(([name, value]) => `\n${name} ${encodeUtf8(quote(value))}\n`).join('');
  const shared =
    config && company !== 'alone'
      ? { text: bytes(sharedText(config) + added), settings: config.settings, users }
      : null;
  if (company === 'cluster' && shared && passwordOf({ commandLine: [], config: shared }) !== '')
    return { problem: FILES.passwordInCluster };
  const paths = new Map<string, GivenFile>(config && !shared ? [[CONFIG_FILE, config.file]] : []);
  if (users) paths.set(users.path, aclFile);
  const format = manifest || (single && isAof(single)) ? 'aof' : 'rdb';
  if (manifest) {
    for (const part of parts) paths.set(`${appenddirname}/${encodeUtf8(part.name)}`, part);
    paths.set(`${appenddirname}/${appendfilename}.manifest`, manifest);
  } else if (single) paths.set(format === 'aof' ? appendfilename : dbfilename, single);

  if (!manifest && !single)
    return { paths, settings: forUsers, keepsDisk: true, format: null, config, shared };
  // With the other kind of file in force, Redis would start empty.
  const settings = [[bytes('appendonly'), bytes(format === 'aof' ? 'yes' : 'no')], ...forUsers] as const;
  return { paths, settings, keepsDisk: false, format, config, shared };
}
