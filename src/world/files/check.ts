/** Tries people's files on a server of their own, so that a bad one leaves the present world alone. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import '../../engine/commands/uncommon-handlers';
import { bytes, encodeUtf8, toArray } from '../../engine/data/bytes';
import { label } from '../../engine/data/display';
import { LIMITS } from '../limits';
import type { Localized } from '../localized';
import type { Pacer } from '../pacer';
import { World, type WorldOptions } from '../world';
import type { CheckedFiles, FileReport, GivenFile } from './api';
import { arrange, type Arrangement } from './arrange';
import type { OpenedConfig } from './config';
import { describeRefusal, describeRefused, FILES, IGNORED, notesOn } from './messages';

const HASH_DIGITS = 32;
const HASH_SLICE = 1024 * 1024;
/** The trial runs in 1970, when no key has expired. A date before this one comes from a TTL given there. */
const FIRST_REAL_DATE = Date.UTC(2000, 0, 1);
/** A file that has no date is loaded this long before its first deadline. */
const HEAD_START_MS = 60_000;

function failure(problem: Localized, file: string | null = null, offset: number | null = null): CheckedFiles {
  return { ok: false, stopped: problem === FILES.stopped, problem, file, offset };
}

/** Names count, since they decide how the files are read. */
async function hashOf(files: readonly GivenFile[], pacer: Pacer): Promise<string> {
  const hash = sha256.create();
  for (const { name, data } of files.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    hash.update(toArray(encodeUtf8(JSON.stringify([name, data.length]))));
    for (let at = 0; at < data.length && !pacer.stopped; at += HASH_SLICE) {
      hash.update(data.subarray(at, at + HASH_SLICE));
      if (pacer.due) await pacer.pause({ task: 'file', fraction: null });
    }
  }
  return bytesToHex(hash.digest()).slice(0, HASH_DIGITS);
}

function reportOnData(
  { first: { host, server } }: World,
  format: 'rdb' | 'aof',
  today: number,
): FileReport['data'] {
  const { rdb, files, keys } = host.recovery!;
  const deadlines = server.databases
    .flatMap(({ expires }) => [...expires].map(({ value }) => Number(value)))
    .filter((deadline) => deadline >= FIRST_REAL_DATE);
  const before = (date: number): number => deadlines.filter((deadline) => deadline < date).length;
  const first = deadlines.reduce((least, deadline) => Math.min(least, deadline), Infinity);
  const savedAt = rdb?.savedAt ?? 0;
  const date =
    savedAt >= FIRST_REAL_DATE && savedAt <= LIMITS.date ? savedAt : Math.min(today, first - HEAD_START_MS);
  const release = rdb?.aux.get(bytes('redis-ver'));
  return {
    format,
    release: release === undefined ? null : label(release),
    keys: keys - before(date),
    date,
    expired: before(date),
    expiredToday: Math.max(0, before(today) - before(date)),
    truncated: files.reduce((sum, { cut }) => sum + cut, 0),
  };
}

function reportOnConfig({ settings, ignored, refused }: OpenedConfig): FileReport['config'] {
  const place = ({ line, name }: { line: number; name: string }) => ({ line, name: label(bytes(name)) });
  return {
    settings: settings.length,
    ignored: ignored.map((note) => ({ ...place(note), text: IGNORED[note.why] })),
    refused: refused.map((note) => ({ ...place(note), text: describeRefused(note) })),
  };
}

/** The server has names of its own for the manifest and for a single file. */
function givenName({ paths }: Arrangement, name: string): string {
  return [...paths].find(([path]) => path === name || path.endsWith(`/${name}`))?.[1].name ?? name;
}

export async function checkFiles(
  files: readonly GivenFile[],
  options: WorldOptions,
  today: number,
  pacer: Pacer,
): Promise<CheckedFiles> {
  const arranged = arrange(files, options.settings ?? []);
  if ('problem' in arranged) return failure(arranged.problem);
  const hash = await hashOf(files, pacer);
  const world = new World({ ...options, startDate: 0 });
  const { clock, first: node } = world;
  clock.runUntil(0);
  world.install(arranged, null);
  while (node.starting && !pacer.stopped) {
    if (clock.hold) await clock.hold;
    if (!clock.runNext()) break;
    if (pacer.due) await pacer.pause({ task: 'file', fraction: world.server.progress });
  }
  if (pacer.stopped) return failure(FILES.stopped);
  const { refusal } = node.host.recovery!;
  if (refusal) {
    const file = givenName(arranged, refusal.file);
    return failure(describeRefusal(file, refusal), file, refusal.fault?.offset ?? null);
  }
  const data = arranged.format && reportOnData(world, arranged.format, today);
  const config = arranged.config && reportOnConfig(arranged.config);
  const line = data ? `:load ${hash} ${new Date(data.date).toISOString()}` : `:load ${hash}`;
  return { ok: true, hash, line, report: { data, config, notes: notesOn({ data, config }) } };
}
