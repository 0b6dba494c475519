/** A shared run carries people's files, or anything that tells of them, only if its sender chooses so. */
import { strFromU8, strToU8 } from 'fflate';
import type { GivenFile, Redacted, SavedRun } from '../../../world/api';
import { loadedFiles } from '../../state/storage/loaded-files';
import { Place } from '../../state/storage/place';
import type { Outgoing } from './file';
import type { Shared } from './shared';

export type OwnFiles = Map<string, GivenFile[]>;

/** The parts that the data has no say in. A key, a step or a moment would tell of it. */
function withoutData({ view, hold, breakpoints, example, milestones }: Place): Place {
  return { view, db: 0, key: null, pinned: false, hold, breakpoints, example, milestones };
}

/** A lesson that an earlier release drafted from a run names its files by their true hash. */
export function withoutHashes(lesson: unknown): unknown {
  if (lesson === undefined) return lesson;
  const load = /:load (?!0{24})[\da-f]{32}( [\d-]{10}T[\d:.]{12}Z)?( skip [\d,]+)?/g;
  return JSON.parse(JSON.stringify(lesson).replace(load, `:load ${'1'.padStart(32, '0')}`));
}

export function enclose(shared: Outgoing, { run, enclosed, leftOut }: Redacted): Outgoing {
  const { redscope, lesson, place, details } = shared;
  const packed = enclosed.map(({ hash, files }) => ({
    hash,
    files: files.map(({ name, data }) => ({ name, base64: btoa(strFromU8(data, true)) })),
  }));
  return {
    redscope,
    lesson: withoutHashes(lesson),
    place: leftOut && place ? withoutData(place) : place,
    details,
    enclosed: packed.length > 0 ? packed : undefined,
    run,
  };
}

export function unpack({ enclosed = [] }: Shared): OwnFiles {
  return new Map(
    enclosed.map(({ hash, files }) => [
      hash,
      files.map(({ name, base64 }) => ({ name, data: strToU8(atob(base64), true) })),
    ]),
  );
}

/** A sender's word for a hash is not taken: the run is pointed at what the files really hash to. */
export function repoint(run: unknown, from: string, to: string): unknown {
  return from === to ? run : JSON.parse(JSON.stringify(run).replaceAll(`":load ${from}`, `":load ${to}`));
}

/** With `load` in place of the line at `index`. What follows was recorded with other data, so it loses its outcomes. */
export function withLoad({ header, lines, now }: SavedRun, index: number, load: string): SavedRun {
  const [missing] = loadedFiles(lines.slice(index, index + 1));
  const rest = lines.slice(index).map((line) => ({
    at: line.at,
    client: line.client,
    text: loadedFiles([line])[0] === missing ? load : line.text,
  }));
  return { header, lines: lines.slice(0, index).concat(rest), now };
}
