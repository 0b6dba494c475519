/** All that can be asked about one moment of a world. Asking changes nothing, and takes no virtual time. */
import { bytes, encodeUtf8 } from '../../engine/data/bytes';
import { show } from '../../engine/data/display';
import { frameClients } from '../../engine/inspect/clients-frame';
import { frameDisk } from '../../engine/inspect/disk-recorder';
import { frameEviction } from '../../engine/inspect/eviction-frame';
import { frameExpiry } from '../../engine/inspect/expiry-frame';
import type { AccessFrame, KeyList, KeyRef, LoopFrame } from '../../engine/inspect/frames';
import { frameMemory } from '../../engine/inspect/memory-frame';
import { keyFrame, keyspaceFrame, listKeys } from '../../engine/inspect/queries';
import { frameScript } from '../../engine/inspect/script-frame';
import { censusOf } from './census-taker';
import type { SlotsQuery } from '../cluster/api';
import { evalCall } from '../console/eval-line';
import type { HistoryQuery, Sought } from '../network/api';
import type { Node } from '../machines/node';
import type { Pacer } from '../common/pacer';
import type { Runner } from '../run/runner';
import { statusOf } from './status';
import { beatsAt, listBeats, remembers } from './beats';

/** The views, by the names that links and lessons know them by, each with the names of its pictures. */
export const VIEWS = {
  inside: [],
  key: [],
  keyspace: [],
  loop: [],
  clients: [],
  script: [],
  access: [],
  tracking: [],
  expiry: ['deadlines', 'time'],
  eviction: ['victim', 'counter', 'time', 'compare'],
  memory: ['bytes', 'keys', 'slabs', 'freeing', 'time'],
  disk: ['writes', 'crash', 'fork', 'rewrite', 'files'],
  network: [],
  backlog: [],
  sentinel: [],
  slots: ['map', 'key', 'request', 'migration'],
  gossip: [],
  lab: [],
} as const;

export type ViewName = keyof typeof VIEWS;
export type PictureOf<View extends ViewName> = (typeof VIEWS)[View][number];

export interface Subject {
  /** The world at the moment, and the node that is looked at. */
  runner: Runner;
  node: Node;
  /** The world that the whole run has led to. */
  present: Runner;
  pacer: Pacer;
}

/** `offsets` move the windows of a frame's parts, by the part's index. */
interface Paged {
  offsets?: number[];
}

const NO_KEYS: KeyList = { total: 0, rows: [], complete: true };
const files = (): Promise<typeof import('../files/inspector')> => import('../files/inspector');
const network = (): Promise<typeof import('../network')> => import('../network');

const FRAMERS = {
  status: ({ runner, node }: Subject) => statusOf(runner, node),
  keys: ({ node }: Subject, { db, filter }: { db: number; filter: string }) =>
    node.running ? listKeys(node.server, db, encodeUtf8(filter)) : NO_KEYS,
  key: ({ node }: Subject, { db, key, offsets }: KeyRef & Paged) =>
    keyFrame(node.server, { db, key }, offsets),
  keyspace: ({ node }: Subject, { db, offsets }: { db: number } & Paged) =>
    keyspaceFrame(node.server, db, offsets),
  clients: ({ runner, node }: Subject) => frameClients(node.server, runner.traffic.numbering(node)),
  /** Of the last line that talked to a server, and of those that overlapped it. */
  loop: ({ runner }: Subject): LoopFrame => ({ view: 'loop', chart: runner.loopWindow.chart(), at: null }),
  inside: async ({ runner, node }: Subject) =>
    (await import('./inside-frame')).frameInside(runner.world, node),
  /** Of the command whose line began `at`, as far as the present knows of it. */
  journey: ({ present }: Subject, { at }: { at: number }) => present.journeys.find(at),
  /** Of the last script, as it ended. Null if none has run. */
  script: ({ runner, node }: Subject) => {
    const { listing } = runner.tracers.of(node);
    return listing && frameScript(listing);
  },
  /** Of the last refusal, dry run or change of a user. */
  access: ({ node }: Subject): AccessFrame =>
    node.server.acl?.latest?.frame() ?? { view: 'access', subject: null },
  tracking: ({ node, runner }: Subject) =>
    node.server.tracking?.frame(runner.traffic.numbering(node)) ?? null,
  /** The last `EVAL` that was typed, for the editor. */
  lastEval: ({ runner }: Subject) => evalCall(runner.lastEval ?? []),
  expiry: ({ node }: Subject) => frameExpiry(node.server),
  eviction: ({ runner, node }: Subject) => ({
    ...frameEviction(node.server),
    waking: runner.traffic.wakingBytes(node),
  }),
  /** With `count`, each call does a slice of the census, however many keys there are. */
  memory: ({ runner, node, pacer }: Subject, { count }: { count: boolean }) =>
    frameMemory(
      node.server,
      undefined,
      count ? censusOf(node.server, pacer.platform).take(runner.linesBegun) : undefined,
    ),
  series: ({ runner, node }: Subject) => runner.traffic.meter(node).read(),
  disk: ({ node }: Subject) => frameDisk(node.host),
  /** The log's last lines, over all restarts. */
  log: ({ node }: Subject) => node.host.log.lines.map((line) => ({ ...line, text: show(bytes(line.text)) })),
  files: async ({ node }: Subject) => (await files()).listFiles(node.host.disk),
  folder: async ({ node }: Subject) => (await import('../files/folder')).folderOf(node.host),
  /** Null, here and below, if there is no such file. */
  file: ({ node }: Subject, { name }: { name: string }) =>
    node.host.disk.files.get(name)?.data.slice() ?? null,
  fileWindow: async ({ node, pacer }: Subject, query: { name: string; from: number; until: number }) =>
    (await files()).readWindow(node.host.disk, query, pacer),
  network: async ({ runner }: Subject) => (await network()).frameNetwork(runner),
  history: async (subject: Subject, query: HistoryQuery) => (await network()).frameHistory(subject, query),
  /** The same, for a second window. */
  flights: async (subject: Subject, query: HistoryQuery) => (await network()).frameHistory(subject, query),
  /** For one that `network` or `history` has listed. */
  message: ({ runner, present }: Subject, { id }: { id: string }) =>
    present.fleet?.chronicle.record.content(Number(id)) ??
    runner.fleet?.chronicle.record.content(Number(id)) ??
    null,
  beats: ({ runner, present }: Subject, { what }: { what: 'event' | 'line' }) =>
    listBeats(present, runner, what),
  /** Those of this very instant. */
  beatsHere: ({ runner, present }: Subject, sought: Sought) =>
    beatsAt(present, remembers(present, sought, runner.now) ? present : runner, sought, runner.now),
  /** Null if there has been no cluster node. */
  slots: ({ runner }: Subject, query: SlotsQuery) => runner.world.desk?.frame(query) ?? null,
  /** The same, of the present, whose requests and tools can be stepped to their ends. */
  laterSlots: ({ present }: Subject, query: SlotsQuery) => present.world.desk?.frame(query) ?? null,
  /** Of the lab that runs, or that ran last. */
  lab: async ({ runner }: Subject) => (await import('../labs/service')).labFrame(runner.world),
};

type Framers = typeof FRAMERS;
type QueryOf<Name extends keyof Framers> =
  Parameters<Framers[Name]> extends [Subject, infer Query] ? Query : true;

/** The frames that are wanted, by name. One that needs no query is asked for with `true`. */
export type Request = { [Name in keyof Framers]?: QueryOf<Name> };

/** Those that were asked for. */
export type Frames = { [Name in keyof Framers]?: Awaited<ReturnType<Framers[Name]>> };

export async function frameAll(subject: Subject, request: Request): Promise<Frames> {
  const frames: Record<string, unknown> = {};
  for (const [name, query] of Object.entries(request)) {
    const framer = FRAMERS[name as keyof Framers] as (subject: Subject, query: unknown) => unknown;
    if (query !== undefined) frames[name] = await framer(subject, query);
  }
  return frames;
}
