/** Tries people's files on a server of their own, so that a bad one leaves the present world alone. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { ALL_HANDLERS } from '../../engine/commands/all';
import { bytes, encodeUtf8, toArray } from '../../engine/data/bytes';
import { label } from '../../engine/data/display';
import { loadProfile, RELEASES, type Version, versionOf } from '../../engine/machine/profile';
import { FILE_LIMITS } from '../../engine/persistence/formats';
import type { Localized } from '../common/localized';
import type { Pacer } from '../common/pacer';
import { World, type WorldOptions } from '../machines/world';
import type { CheckedFiles, FileReport, GivenFile } from './api';
import { arrange, type Arrangement, byName } from './arrange';
import { choose, isSentinelConfig } from './choose';
import type { Company, OpenedConfig } from './config';
import { dateOf, FIRST_REAL_DATE, lastStamp } from './date';
import { withKeptDates } from './folder';
import { passwordOf } from '../machines/login';
import type { Origin } from './includes';
import { loadLine } from './load-line';
import { describeRefusal, describeRefused, FILES, IGNORED } from './messages';
import { describeChoices, notesOn } from './notes';
import { sizeOf } from './shelf';
import { versionFor } from './version';

const HASH_DIGITS = 32;
const HASH_SLICE = 1024 * 1024;

function failure(problem: Localized, file: string | null = null, offset: number | null = null): CheckedFiles {
  return { ok: false, stopped: problem === FILES.stopped, problem, file, offset };
}

/** Names count, since they decide how the files are read. */
async function hashOf(files: readonly GivenFile[], pacer: Pacer): Promise<string> {
  const hash = sha256.create();
  for (const { name, data } of byName(files)) {
    hash.update(toArray(encodeUtf8(JSON.stringify([name, data.length]))));
    for (let at = 0; at < data.length && !pacer.stopped; at += HASH_SLICE) {
      hash.update(data.subarray(at, at + HASH_SLICE));
      if (pacer.due) await pacer.pause({ task: 'file', fraction: null });
    }
  }
  return bytesToHex(hash.digest()).slice(0, HASH_DIGITS);
}

/** The server has names of its own for the manifest and for a single file. */
function givenAs({ paths }: Arrangement, name: string): GivenFile | undefined {
  return [...paths].find(([path]) => path === name || path.endsWith(`/${name}`))?.[1];
}

function reportOnData(
  { first: { host, server } }: World,
  arranged: Arrangement,
  today: number,
): FileReport['data'] {
  const { format } = arranged;
  if (!format) return null;
  const { rdb, files, keys } = host.recovery!;
  const deadlines = server.databases
    .flatMap(({ expires }) => [...expires].map(({ value }) => Number(value)))
    .filter((deadline) => deadline >= FIRST_REAL_DATE);
  const before = (date: number): number => deadlines.filter((deadline) => deadline < date).length;
  const last = files.findLast(({ commands }) => commands > 0);
  const newest = givenAs(arranged, (last ?? files[0])?.name ?? '');
  const logged = last && newest ? lastStamp(newest.data) : null;
  const stamp = logged ?? rdb?.savedAt ?? null;
  const goesOn = last !== undefined && logged === null;
  const { date, guessed } = dateOf({ stamp, goesOn, modified: newest?.modified, deadlines }, today);
  const valkey = rdb?.aux.get(bytes('valkey-ver'));
  const release = valkey === undefined ? rdb?.aux.get(bytes('redis-ver')) : bytes(`valkey-${valkey}`);
  return {
    format,
    release: release === undefined ? null : label(release),
    keys: keys - before(date),
    date,
    guessed,
    expired: before(date),
    expiredToday: Math.max(0, before(today) - before(date)),
    truncated: files.reduce((sum, { cut }) => sum + cut, 0),
    leftOut: Array.from(rdb?.leftOut ?? [], ([module, { keys, first }]) => ({
      module,
      keys,
      first: first && label(first),
    })),
  };
}

function reportOnConfig(
  { settings, ignored, refused }: OpenedConfig,
  version: Version,
): FileReport['config'] {
  const place = ({ file, line, name }: Origin & { name: string }) => ({
    file,
    line,
    name: label(bytes(name)),
  });
  return {
    settings: settings.length,
    ignored: ignored.map((note) => ({ ...place(note), text: IGNORED[note.why] })),
    refused: refused.map((note) => ({ ...place(note), text: describeRefused(note, version) })),
  };
}

/** They are tried on the version that wrote them, unless one is `asked` for. A config alone stays on that of `options`. */
export async function checkFiles(
  given: readonly GivenFile[],
  options: WorldOptions,
  today: number,
  pacer: Pacer,
  { asked, company }: { asked?: Version; company?: Company } = {},
): Promise<CheckedFiles> {
  const { settings = [] } = options;
  const files = withKeptDates(given);
  if (sizeOf(files) > FILE_LIMITS.file) return failure(FILES.tooLarge);
  const choice = choose(files, settings);
  const { used } = choice;
  if (used.length === 0 && files.some(isSentinelConfig)) return failure(FILES.ofSentinel);
  const version = asked ?? versionFor(used, versionOf(options.profile));
  const profile = { ...options.profile, release: RELEASES[version] };
  const arranged = arrange(used, settings, await loadProfile(profile), company);
  if ('problem' in arranged) return failure(arranged.problem);
  const hash = await hashOf(files, pacer);
  const world = new World({ ...options, profile, startDate: 0, handlers: ALL_HANDLERS });
  const { clock, first: node } = world;
  clock.runUntil(0);
  world.config = arranged.shared;
  if (world.config) world.writeConf(node.host, '');
  world.install(arranged, null);
  while (node.starting && !pacer.stopped) {
    if (clock.hold) await clock.hold;
    if (!clock.runNext()) break;
    if (pacer.due) await pacer.pause({ task: 'file', fraction: world.server.progress });
  }
  if (pacer.stopped) return failure(FILES.stopped);
  const { refusal } = node.host.recovery!;
  if (refusal) {
    const file = givenAs(arranged, refusal.file)?.name ?? refusal.file;
    return failure(describeRefusal(file, refusal), file, refusal.fault?.offset ?? null);
  }
  const sorted = byName(files);
  const unused = sorted.filter((file) => !used.includes(file) && !file.name.startsWith('.'));
  const facts = {
    version,
    unused: unused.map(({ name }) => name),
    data: reportOnData(world, arranged, today),
    config: arranged.config && reportOnConfig(arranged.config, version),
  };
  const locked = arranged.shared !== null && passwordOf(world) === null;
  const report = {
    ...facts,
    choices: [
      ...describeChoices(facts, choice, asked !== undefined),
      ...(locked ? [FILES.defaultLocked] : []),
    ],
    notes: notesOn(facts),
  };
  const skipped = unused.map((file) => sorted.indexOf(file) + 1);
  return { ok: true, hash, line: loadLine(hash, facts.data?.date ?? null, skipped), report };
}
