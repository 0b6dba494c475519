/** The list of an AOF's files (`aofLoadManifestFromFile`), one a line: `file NAME seq 1 type b`. */
import { type Bytes, bytes, encodeUtf8, foldCase } from '../../data/bytes';
import { quote } from '../../data/display';
import { splitArguments } from '../../protocol/split';
import { type Cause, FileError } from './fault';

export interface AofFile {
  name: Bytes;
  sequence: number;
}

/** To load an AOF is to load its base and then its incremental files in order. */
export interface Manifest {
  base: AofFile | null;
  /** Replaced by a rewrite, and not yet deleted. */
  history: AofFile[];
  increments: AofFile[];
}

type Problem = Extract<Cause, { code: 'manifest' }>['problem'];

export function formatManifest({ base, history, increments }: Manifest): Bytes {
  const lines = (type: string, files: readonly AofFile[]): string[] =>
    files.map(
      ({ name, sequence }) =>
        `file ${/[^!-~]|["'\\]/.test(name) ? encodeUtf8(quote(name)) : name} seq ${sequence} type ${type}\n`,
    );
  return bytes(
    [...lines('b', base ? [base] : []), ...lines('h', history), ...lines('i', increments)].join(''),
  );
}

/** People edit these when they restore a backup, so a BOM, CRLF and blank lines pass. Throws a `FileError`. */
export function parseManifest(text: Bytes): Manifest {
  const manifest: Manifest = { base: null, history: [], increments: [] };
  let offset = 0;
  text.split('\n').forEach((raw, index) => {
    const line = bytes(raw.replace(/^\xef\xbb\xbf/, '').replace(/^[ \t\r]+/, ''));
    const problem = line === '' || line.startsWith('#') ? null : addFile(manifest, line);
    if (problem) throw new FileError(offset, { code: 'manifest', line: index + 1, problem });
    offset += raw.length + 1;
  });
  if (!manifest.base && manifest.increments.length === 0)
    throw new FileError(0, { code: 'manifest', line: 1, problem: 'empty' });
  return manifest;
}

function addFile(manifest: Manifest, line: Bytes): Problem | null {
  const words = splitArguments(line);
  if (!words || words.length % 2 !== 0) return 'format';
  const field = (wanted: string): Bytes | undefined =>
    words.findLast((_, at) => at % 2 === 1 && foldCase(words[at - 1]!) === wanted);
  const [name, seq, type] = ['file', 'seq', 'type'].map(field);
  if (!name || !type || !/^0*[1-9]\d{0,14}$/.test(seq ?? '')) return 'format';
  if (/[/\\]/.test(name)) return 'path';
  const file = { name, sequence: Number(seq) };
  switch (foldCase(type)) {
    case 'b':
      if (manifest.base) return 'twoBases';
      manifest.base = file;
      return null;
    case 'h':
      manifest.history.push(file);
      return null;
    case 'i':
      if (file.sequence <= (manifest.increments.at(-1)?.sequence ?? 0)) return 'sequence';
      manifest.increments.push(file);
      return null;
    default:
      return 'type';
  }
}
