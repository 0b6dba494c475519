/**
 * Takes out of a run what its sender has not chosen to include. A hash lets guesses be checked, so none that
 * covers a password or a file that is left out may stay: neither a file's own, nor a line's outcome.
 */
import { fromArray, toArray } from '../../engine/data/bytes';
import type { GivenFile, RunLine, SavedRun } from '../api';
import { parseLine } from '../console/parse';
import { displayLine } from '../console/words';
import { without } from '../files/arrange';
import { Configs } from '../files/includes';
import { isAclFile } from '../files/kinds';
import { loadLine } from '../files/load-line';
import { Shelf } from '../files/shelf';
import type { Pacer } from '../common/pacer';
import { Timeline } from '../run/timeline';
import type { Disclosure, Redacted } from './api';
import { loadIn } from './loads';
import { Passwords } from '../passwords/passwords';

/** Microseconds. Pauses are rounded down to this, since a fine one may end with work on the data. */
const PAUSE_STEP = 100_000;
const PREVIEW = { lines: 200, characters: 300 };

export interface Original {
  run: SavedRun;
  /** When each of its lines was over. */
  ends: readonly number[];
  shelf: Shelf;
}

/** A `:load` line's name for its files. Whoever gets them points the line at their true hash. */
const numbered = (index: number): string => String(index + 1).padStart(32, '0');

/** Whatever is not a snapshot or an AOF is read as a config, whatever its name. */
const isData = ({ data }: GivenFile): boolean =>
  /^(REDIS\d{4}|VALKEY\d{3}|\*\d+\r?\n|#TS:\d)/.test(fromArray(data.subarray(0, 16)));

/** The one that a load has read as an ACL file, and so found sound. */
function aclFileAmong(used: GivenFile[]): GivenFile | undefined {
  const { all } = new Configs(used);
  return used.find((file) => isAclFile(file) && !all.includes(file) && !file.name.startsWith('.'));
}

function hideInFile(file: GivenFile, isAcl: boolean, passwords: Passwords): GivenFile {
  if (isData(file)) return file;
  const text = fromArray(file.data);
  return {
    name: file.name,
    data: toArray(isAcl ? passwords.hideInAclFile(text) : passwords.hideInConfig(text)),
  };
}

/** How long a line took tells of the data, so from `first` on only pauses and `:wait` move the clock. */
function retimed({ run, ends }: Original, lines: RunLine[], first: number): Pick<SavedRun, 'lines' | 'now'> {
  let now = run.lines[first]!.at;
  const timed = lines.slice(first).map(({ client, text }, offset) => {
    const line = { at: now, client, text };
    const action = parseLine(text);
    const pause = Math.max(0, (run.lines[first + offset + 1]?.at ?? run.now) - ends[first + offset]!);
    now += (action.kind === 'wait' ? action.micros : 0) + pause - (pause % PAUSE_STEP);
    return line;
  });
  return { lines: timed, now };
}

/** If the replay is stopped or too heavy, the lines go without outcomes, and are given them when they are opened. */
async function withOutcomes(run: SavedRun, enclosed: Redacted['enclosed'], pacer: Pacer): Promise<SavedRun> {
  const shelf = new Shelf();
  shelf.source = (hash) => Promise.resolve(enclosed.find((each) => each.hash === hash)?.files ?? null);
  const side = new Timeline(run.header, pacer, {
    replyLimit: { lines: 1, characters: 100 },
    drawn: false,
    aside: true,
    shelf,
  });
  const replayed = await side.load(run).catch(() => null);
  return replayed && !pacer.stopped ? replayed.run : run;
}

export async function redact(
  original: Original,
  disclosure: Disclosure,
  lesson: string,
  pacer: Pacer,
): Promise<Redacted> {
  const { run, shelf } = original;
  const loads = run.lines.map(loadIn);
  const own = new Map<string, { hash: string; files: GivenFile[] | null }>();
  for (const load of loads)
    if (load && !own.has(load.hash))
      own.set(load.hash, { hash: numbered(own.size), files: await shelf.find(load.hash) });
  const goes = (hash: string): boolean => disclosure.files && own.get(hash)!.files !== null;
  const cut = loads.findIndex((load) => load && !goes(load.hash));
  const leftOut = cut >= 0;
  const known = leftOut ? cut : run.lines.length;
  const sent = leftOut && !disclosure.later ? cut + 1 : run.lines.length;

  const aclFiles = new Set(
    loads.map((load) => load && aclFileAmong(without(own.get(load.hash)!.files ?? [], load.skipped))),
  );
  const passwords = new Passwords(lesson);
  passwords.keepApartFrom(run.lines.slice(0, sent).map(({ text }) => text));
  for (const [hash, { files }] of own)
    for (const file of goes(hash) ? files! : [])
      if (aclFiles.has(file)) passwords.meetUsersOfAclFile(fromArray(file.data));
      else if (!isData(file)) passwords.meetUsersOf(fromArray(file.data));
  const texts = run.lines.map(({ text }, index) => {
    const load = loads[index];
    if (!load) {
      const hidden = passwords.hideInLine(text);
      return disclosure.passwords ? text : hidden;
    }
    const { hash } = own.get(load.hash)!;
    return goes(load.hash) ? loadLine(hash, load.date, load.skipped) : loadLine(hash);
  });
  const needed = new Set(loads.slice(0, sent).flatMap((load) => (load && goes(load.hash) ? load.hash : [])));
  const enclosed = [...needed].map((key) => {
    const { hash, files } = own.get(key)!;
    const hidden = files!.map((file) => hideInFile(file, aclFiles.has(file), passwords));
    return { hash, files: disclosure.passwords ? files! : hidden };
  });

  const bare = run.lines.slice(0, sent).map(({ at, client }, index) => ({ at, client, text: texts[index]! }));
  const before = { header: run.header, lines: bare.slice(0, known), now: bare[known]?.at ?? run.now };
  const head =
    passwords.found && !disclosure.passwords
      ? await withOutcomes(before, enclosed, pacer)
      : { ...run, lines: before.lines.map(({ text }, index) => ({ ...run.lines[index]!, text })) };
  const tail = leftOut ? retimed(original, bare, cut) : null;
  const later = leftOut ? texts.slice(cut + 1) : [];
  return {
    run: tail ? { header: run.header, lines: head.lines.concat(tail.lines), now: tail.now } : head,
    enclosed,
    leftOut,
    found: {
      files: [...own.values()].flatMap(({ files }) =>
        (files ?? []).map(({ name, data }) => ({ name, size: data.length })),
      ),
      later: {
        count: later.length,
        lines: later.slice(0, PREVIEW.lines).map((text) => displayLine(text.slice(0, PREVIEW.characters))),
      },
      passwords: passwords.found,
    },
  };
}
