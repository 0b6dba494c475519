import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { FILE_LIMITS } from '../engine/persistence/formats';
import type { CheckedFiles, GivenFile } from '../world/api';
import { checkFiles } from '../world/files/check';
import { FILES } from '../world/files/messages';
import { Pacer } from '../world/pacer';
import type { WorldOptions } from '../world/world';
import { EXIT, Failure } from './failure';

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
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Failure(`cannot read ${name}: ${FILE_PROBLEMS[code] ?? message}`, EXIT.failed);
  }
}

/** A folder stands for the files that lie directly in it. */
async function filesAt(path: string): Promise<{ path: string; size: number }[]> {
  const inside = (await stat(path)).isDirectory()
    ? (await readdir(path)).map((name) => join(path, name))
    : [path];
  const found = await Promise.all(inside.map(async (each) => ({ path: each, about: await stat(each) })));
  return found.flatMap(({ path: each, about }) => (about.isFile() ? { path: each, size: about.size } : []));
}

async function readFiles(paths: string[]): Promise<GivenFile[]> {
  const found = (await Promise.all(paths.map((path) => reading(path, () => filesAt(path))))).flat();
  if (found.reduce((sum, { size }) => sum + size, 0) > FILE_LIMITS.file)
    throw new Failure(FILES.tooLarge.en, EXIT.failed);
  return Promise.all(
    found.map(async ({ path }) => {
      const { buffer, byteOffset, length } = await reading(path, () => readFile(path));
      return { name: basename(path), data: new Uint8Array(buffer, byteOffset, length) };
    }),
  );
}

/** Reads and checks what `--load` names, and lists a config's troubles on standard error. */
export async function openFiles(
  paths: string[],
  options: WorldOptions,
): Promise<Extract<CheckedFiles, { ok: true }> & { files: GivenFile[] }> {
  const files = await readFiles(paths);
  const pacer = new Pacer({ now: () => 0, pause: () => Promise.resolve() });
  const checked = await pacer.task(() => checkFiles(files, options, Date.now(), pacer));
  if (!checked.ok) throw new Failure(checked.problem.en, EXIT.failed);
  const { ignored = [], refused = [] } = checked.report.config ?? {};
  for (const { line, name, text } of ignored)
    console.error(`config line ${line}, ${name}: ignored. ${text.en}`);
  for (const { line, name, text } of refused)
    console.error(`config line ${line}${name && `, ${name}`}: real Redis would not start. ${text.en}`);
  return { ...checked, files };
}
