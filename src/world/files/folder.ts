/** The virtual disk as a folder to take away, with a `redis.conf` that says how its files are to be read. */
import { bytes, encodeUtf8, fromArray, toArray } from '../../engine/data/bytes';
import { quote } from '../../engine/data/display';
import { CONFIG_FILE, type Host } from '../../engine/host';
import { MAX_CONFIG_BYTES } from '../../engine/server/config/file';
import type { GivenFile } from './api';
import { isConfig } from './kinds';

const DECIDING = ['appendonly', 'dbfilename', 'appendfilename', 'appenddirname', 'databases'];
/** A file's own date is lost when it is packed or copied, so the config keeps it, in a comment. */
const DATED = /^# Last changed (\S+) at (\d+) bytes: (.*)$/gm;
const REPLACED = new RegExp(`^[ \\t]*(# Last changed |(${DECIDING.join('|')})\\s).*\\r?\\n?`, 'gim');

const spelt = (value: string): string => (/^[\w.-]+$/.test(value) ? value : quote(bytes(value)));

/** By path. The settings are those in force, whatever a config on the disk says. */
export function folderOf({ disk, latest }: Host): Map<string, Uint8Array> {
  const folder = new Map<string, Uint8Array>([...disk.files].map(([path, { data }]) => [path, data.slice()]));
  const data = [...disk.files].filter(([path]) => !path.endsWith('.conf'));
  if (!latest || data.length === 0) return folder;
  const own = fromArray(folder.get(CONFIG_FILE) ?? new Uint8Array())
    .replace(REPLACED, '')
    .replace(/[\r\n]+$/, '');
  const lines = [
    ...(own ? [own] : []),
    ...latest.config.get(DECIDING.map(bytes)).map(([name, value]) => `${name} ${spelt(value)}`),
    ...data.map(([path, file]) => {
      const date = new Date(disk.dateOf(file)).toISOString();
      return `# Last changed ${date} at ${file.size} bytes: ${spelt(path.split('/').at(-1)!)}`;
    }),
  ];
  return folder.set(CONFIG_FILE, toArray(bytes(`${lines.join('\n')}\n`)));
}

/** With the dates that such a config has for them. A file of another size has been written to since. */
export function withKeptDates(files: readonly GivenFile[]): GivenFile[] {
  const notes = files
    .filter(isConfig)
    .flatMap(({ data }) => [...fromArray(data.subarray(0, MAX_CONFIG_BYTES)).matchAll(DATED)]);
  const dates = new Map(notes.map(([, date, size, name]) => [`${size} ${name}`, Date.parse(date!)]));
  return files.map((file) => ({
    ...file,
    modified: dates.get(`${file.data.length} ${spelt(encodeUtf8(file.name))}`) || file.modified,
  }));
}
