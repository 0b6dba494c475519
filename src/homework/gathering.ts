/** A class's hand-ins come as a school's system packs them: in zips, nested, and often all of one name. */
import { unzipSync } from 'fflate';
import { HOMEWORK_LIMITS } from './limits';
import { isClutter } from './names';

/** Folders and archives count, so that whoever drops their home folder is not kept waiting. */
const MAX_VISITS = 1000;

class Crowded extends Error {}

/** Windows in Chinese writes names in GBK, and macOS in UTF-8, and neither says so. They are read as Latin-1. */
function decoded(name: string): string {
  if (!/[\x80-\xff]{2}/.test(name) || /[\u0100-\uffff]/.test(name)) return name;
  const bytes = Uint8Array.from(name, (character) => character.charCodeAt(0));
  const readings = ['utf-8', 'gb18030'].map((encoding) => new TextDecoder(encoding).decode(bytes));
  return readings.find((text) => !text.includes('\ufffd')) ?? name;
}

/** An office document is a zip too, but is named as the one file that it is. */
async function isZip(file: File): Promise<boolean> {
  if (file.size > HOMEWORK_LIMITS.zipBytes || /\.(docx|xlsx|pptx|od[tsp])$/i.test(file.name)) return false;
  return (
    (await file
      .slice(0, 4)
      .text()
      .catch(() => '')) === 'PK\x03\x04'
  );
}

/** Null if it is damaged. What is too large for a hand-in is not unpacked, and has only its size. */
function unzip(archive: Uint8Array, visit: () => void): File[] | null {
  const large: File[] = [];
  let filler: Blob | undefined;
  let count = 0;
  try {
    const entries = unzipSync(archive, {
      filter({ name, originalSize }) {
        if (name.endsWith('/') || name.split('/').some(isClutter)) return false;
        if (++count > HOMEWORK_LIMITS.files) throw new Crowded();
        visit();
        if (originalSize <= HOMEWORK_LIMITS.handInBytes) return true;
        filler ??= new Blob([new Uint8Array(HOMEWORK_LIMITS.handInBytes + 1)]);
        large.push(new File([filler], decoded(name)));
        return false;
      },
    });
    const files = Object.entries(entries).map(
      ([name, data]) => new File([data as Uint8Array<ArrayBuffer>], decoded(name)),
    );
    return [...files, ...large];
  } catch (error) {
    if (error instanceof Crowded) throw error;
    return null;
  }
}

export interface Gathering {
  /** Counts a file or a folder that is looked at. */
  visit: () => void;
  /** Takes the file or, of a zip, those in it. */
  take: (file: File, path: string) => Promise<void>;
}

/** Each file is named by its path, so that a damaged one can be traced to its student. Null if there are too many. */
export async function gathered(walk: (gathering: Gathering) => Promise<void>): Promise<File[] | null> {
  const files: File[] = [];
  let visits = 0;
  function visit(): void {
    if (++visits > MAX_VISITS) throw new Crowded();
  }
  async function take(file: File, path: string): Promise<void> {
    const inside = (await isZip(file)) ? unzip(new Uint8Array(await file.arrayBuffer()), visit) : null;
    if (!inside && files.push(new File([file], path)) > HOMEWORK_LIMITS.files) throw new Crowded();
    for (const each of inside ?? []) await take(each, `${path}/${each.name}`);
  }
  try {
    await walk({ visit, take });
    return files;
  } catch (error) {
    if (error instanceof Crowded) return null;
    throw error;
  }
}
