import { open, readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { unzipSync } from 'fflate';
import { bytes } from '../engine/data/bytes';
import { show } from '../engine/data/display';
import { buildOf, type Version } from '../engine/machine/profile';
import { FILE_LIMITS } from '../engine/persistence/formats';
import { ReplyError } from '../engine/protocol/error';
import type { CheckedFiles, GivenFile, Topology } from '../world/api';
import { checkFiles } from '../world/files/check';
import { FILES } from '../world/files/messages';
import { Pacer } from '../world/common/pacer';
import type { Settings } from '../world/machines/world';
import { EXIT, Failure } from './failure';
import { titleOf } from '../engine/machine/profile';

const COMPANIES = {
  single: 'alone',
  replicas: 'replicas',
  sentinel: 'replicas',
  cluster: 'cluster',
} as const;

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text; save it as UTF-8',
};

export async function reading<T>(name: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof Failure) throw error;
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Failure(`cannot read ${name}: ${FILE_PROBLEMS[code] ?? message}`, EXIT.failed);
  }
}

const REDIS_NAME = /\.(rdb|aof|conf|config|manifest)\b|\.acl$/i;

async function headOf(path: string): Promise<string> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(16)).finally(() => file.close());
  return buffer.toString('latin1', 0, bytesRead);
}

/** A folder stands for Redis's files in it, in its AOF folder and in one such as `conf.d`, and not for logs and the like. */
async function pathsAt(path: string, top = true): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const names = (await readdir(path)).filter((name) => !name.startsWith('.') && name !== 'lost+found');
  if (!top && !path.endsWith('.d') && !names.some((name) => name.endsWith('.manifest'))) return [];
  const found: string[] = [];
  for (const name of names) {
    const each = join(path, name);
    const about = await stat(each);
    if (about.isDirectory() && top) found.push(...(await pathsAt(each, false)));
    else if (
      about.isFile() &&
      (REDIS_NAME.test(name) || /^(REDIS\d|VALKEY\d|\*\d|#TS:)/.test(await headOf(each)))
    )
      found.push(each);
  }
  return found;
}

function requireRoom(size: number): void {
  if (size > FILE_LIMITS.file) throw new Failure(FILES.tooLarge.en, EXIT.failed);
}

function unzip(archive: Uint8Array): GivenFile[] {
  let size = 0;
  const entries = unzipSync(archive, {
    filter: ({ name, originalSize }) =>
      REDIS_NAME.test(basename(name)) && (size += originalSize) <= FILE_LIMITS.file,
  });
  requireRoom(size);
  return Object.entries(entries).map(([name, data]) => ({ name: basename(name), data }));
}

async function readFiles(paths: string[]): Promise<GivenFile[]> {
  const all = (await Promise.all(paths.map((path) => reading(path, () => pathsAt(path))))).flat();
  const found = await Promise.all(
    all.map(async (path) => ({ path, about: await reading(path, () => stat(path)) })),
  );
  requireRoom(found.reduce((sum, { about }) => sum + about.size, 0));
  const read = async ({ path, about }: (typeof found)[number]): Promise<GivenFile[]> => {
    const content = await readFile(path);
    const data = new Uint8Array(content.buffer, content.byteOffset, content.length);
    if (content.toString('latin1', 0, 4) === 'PK\x03\x04') return unzip(data);
    return [{ name: basename(path), data, modified: about.mtimeMs }];
  };
  return (await Promise.all(found.map((each) => reading(each.path, () => read(each))))).flat();
}

/** Reads and checks what `--load` names. What was chosen, and a config's troubles, go to standard error. */
export async function openFiles(
  paths: string[],
  settings: Settings,
  asked: Version | undefined,
  topology: Topology = 'single',
): Promise<Extract<CheckedFiles, { ok: true }> & { files: GivenFile[] }> {
  const files = await readFiles(paths);
  const pacer = new Pacer({ now: () => 0, pause: () => Promise.resolve() });
  const options = { seed: 0, startDate: 0, profile: buildOf('7.0'), settings };
  const checked = await pacer
    .task(() => checkFiles(files, options, Date.now(), pacer, { asked, company: COMPANIES[topology] }))
    .catch((error: unknown) => {
      if (asked || !(error instanceof ReplyError) || !error.text.endsWith('no such setting')) throw error;
      const setting = show(bytes(error.text.replace(/^ERR /, '')));
      throw new Failure(`${setting} in the version that the files open on; choose another with --redis`);
    });
  if (!checked.ok) throw new Failure(checked.problem.en, EXIT.failed);
  const { version, choices, config } = checked.report;
  for (const { en } of choices) console.error(`redscope: ${en}`);
  for (const { file, line, name, text } of config?.ignored ?? [])
    console.error(`${file ?? 'config'} line ${line}, ${name}: ignored. ${text.en}`);
  for (const { file, line, name, text } of config?.refused ?? [])
    console.error(
      `${file ?? 'config'} line ${line}${name && `, ${name}`}: real ${titleOf(version)} would not start. ${text.en}`,
    );
  return { ...checked, files };
}
