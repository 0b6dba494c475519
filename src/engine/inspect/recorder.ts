/** The tracer that watches a server: it finds whose structure each step is about, and frames it there and then. */
import type { Inquiry } from '../acl/frame';
import { type Bytes, bytes } from '../data/bytes';
import { label } from '../data/display';
import { ScriptListing } from '../scripting/steps';
import type { StepEvent, StepFacts, StepKind } from '../steps';
import type { Tracer, Work } from '../machine/tracer';
import type { Server } from '../server/server';
import { Skiplist } from '../structures/skiplist';
import { frameClients, type Numbering } from './clients-frame';
import { ClientsTrail, isBetweenClients } from './clients-trail';
import type { Frame, Landmark, ResourceFrame, Scene, Step, Trace } from './frames';
import { frameKey } from './key-frame';
import { frameKeyspace } from './keyspace-frame';
import type { Focus } from './lens';
import { LateSteps } from './late-steps';
import { partOf } from './ownership';
import { leadAmongResources, MEMORY_VIEWS, type MemoryView, memoryViewOf } from './resource-views';
import { ScriptEnding } from './script-ending';
import { frameScript } from './script-frame';
import { SkiplistTrail } from './skiplist-trail';
import { eventOf } from './variables';

export const MAX_STEPS = 200;
/** Of a command that names more keys, only the first are searched for a step's owner. */
const MAX_KEYS = 32;
/** A frame of expiry, eviction or memory looks at thousands of keys, so a trace has fewer of them. */
const MAX_COSTLY_STEPS = 60;
/** The first ones, and always the last. */
const LANDMARKS_PER_KIND = 3;
const LANDMARK_STEPS = new Set<StepKind>([
  'dict.grow',
  'dict.shrink',
  'rehash.done',
  'convert.done',
  'key.expire',
  'field.expire',
  'evict.victim',
  'defrag.start',
]);

const TARGETS: Record<Frame['view'], Step['target']> = {
  key: 'value',
  keyspace: 'keys',
  clients: 'clients',
  loop: 'loop',
  script: 'script',
  access: 'access',
  tracking: 'tracking',
  expiry: 'expiry',
  eviction: 'eviction',
  memory: 'memory',
  disk: 'disk',
};

export interface Recording {
  cause: Work['cause'];
  landmarks: Landmark[];
  /** Null when only landmarks are wanted. */
  trace: Trace | null;
}

type Owner = { target: 'keys' | 'expires'; key: null } | { target: 'value' | 'companion'; key: Bytes };

/** Keeps the first few of each kind and its last, which says how things ended. */
export function addLandmark(landmarks: Landmark[], landmark: Landmark): void {
  const last = landmarks.filter(({ kind }) => kind === landmark.kind)[LANDMARKS_PER_KIND - 1];
  if (last) landmarks.splice(landmarks.indexOf(last), 1);
  landmarks.push(landmark);
}

function landmarkOf(event: StepEvent, { target, key }: Owner): Landmark | null {
  const name = key === null ? null : label(key);
  switch (event.kind) {
    case 'dict.grow':
    case 'dict.shrink':
      return { kind: 'rehashStart', target, key: name, from: event.vars.from, to: event.vars.to };
    case 'rehash.done':
      return { kind: 'rehashEnd', target, key: name, size: event.vars.size };
    case 'convert.done':
      return { kind: 'conversion', key: name!, from: event.vars.from, to: event.vars.to };
    case 'key.expire':
      return { kind: 'expiry', key: label(bytes(event.vars.key)) };
    case 'field.expire':
      return { kind: 'expiry', key: label(bytes(event.vars.key)), field: label(bytes(event.vars.field)) };
    case 'evict.victim':
      return { kind: 'eviction', key: label(bytes(event.vars.key)) };
    case 'defrag.start':
      return { kind: 'defrag', percent: event.vars.percent };
    default:
      return null;
  }
}

/** Every string among the variables is bytes, or a word that a label leaves alone. */
export function forDisplay({ kind, vars }: StepEvent, numberOf: Numbering): StepEvent {
  const shown = Object.entries(vars).map(([name, value]: [string, unknown]) => [
    name,
    typeof value === 'string' ? label(bytes(value)) : name === 'client' ? numberOf(Number(value)) : value,
  ]);
  return { kind, vars: Object.fromEntries(shown) as unknown } as StepEvent;
}

function leadOf(work: Work, steps: readonly Step[]): Trace['lead'] {
  if (steps.some(({ target }) => target === 'access')) return 'access';
  if (steps.some(({ target }) => target === 'script')) return 'script';
  if (steps.some(({ target }) => target === 'tracking')) return 'tracking';
  if (steps.some(({ target }) => target === 'clients')) return 'clients';
  const resource = leadAmongResources(steps);
  if (resource) return resource;
  const walksOrFills = ({ kind }: Step): boolean => ['scan.visit', 'walk.entry', 'dict.link'].includes(kind);
  if (steps.some(({ kind }) => kind === 'field.expire')) return 'key';
  if (work.cause === 'cron' || (work.keys.length === 0 && steps.some(walksOrFills))) return 'keyspace';
  const inside = ({ kind, frame }: Step): boolean => frame.view === 'key' && !kind.startsWith('key.');
  return steps.some(inside) ? 'key' : null;
}

/** Keeps the windows where the last step left them. */
function offsetsOf(frame: Frame | undefined): (number | undefined)[] {
  const ofKey = frame?.view === 'key' ? frame.value?.parts : undefined;
  const parts = frame?.view === 'keyspace' ? [frame.keys, frame.expires] : (ofKey ?? []);
  return parts.map((part) => ('page' in part ? part.page.offset : undefined));
}

const firstKeys = (keys: readonly Bytes[]): readonly Bytes[] =>
  keys.length > MAX_KEYS ? keys.slice(0, MAX_KEYS) : keys;

export class Recorder implements Tracer {
  private work: Work | null = null;
  /** The same as `work`, until a transaction, a script or a woken client runs a command within it. */
  private inner: Work | null = null;
  private keys: readonly Bytes[] = [];
  private before: Scene | null = null;
  private steps: Step[] = [];
  private landmarks: Landmark[] = [];
  private unrecorded = 0;
  private readonly late = new LateSteps(LANDMARKS_PER_KIND);
  private costly = 0;
  /** The work is the active expire cycle's. */
  private expiring = false;
  private clients = new ClientsTrail();
  private readonly trails = new Map<object, SkiplistTrail>();
  private readonly ending = new ScriptEnding();
  /** Structures that belonged to no key when last seen, such as the set that `SUNION` builds. */
  private readonly strays = new Set<object>();

  constructor(
    private readonly server: Server,
    private readonly mode: 'frames' | 'landmarks',
    private readonly onEnd: (recording: Recording) => void,
    private readonly numberOf: Numbering = (id) => id,
  ) {}

  begin(work: Work): void {
    this.work = this.inner = work;
    this.keys = work.cause === 'command' ? firstKeys(work.keys) : [];
    this.before = this.mode === 'frames' ? this.scene(work, this.keys[0]) : null;
  }

  enter(work: Work): void {
    if (!this.work || work.cause !== 'command') return;
    this.inner = work;
    this.keys = firstKeys(work.keys);
    this.strays.clear();
    // `EXEC` names no key, so it opens on the first that its commands name.
    if (this.before && this.keys[0] !== undefined)
      this.before.key ??= frameKey(this.server, work.db, this.keys[0], {});
  }

  step<K extends StepKind>(source: object, kind: K, facts: StepFacts[K], node?: object): void {
    const { inner: work } = this;
    if (!work || (this.strays.has(source) && kind !== 'key.store')) return;
    // What was built on the side has an owner now.
    if (kind === 'key.store' && this.strays.size > 0) this.strays.clear();
    if (kind === 'expire.sample') this.expiring = true;
    const recording = this.before !== null && this.steps.length < MAX_STEPS && this.costly < MAX_COSTLY_STEPS;
    if (!recording) this.unrecorded++;
    if (!recording && this.before && source instanceof ScriptListing)
      this.ending.follow(source, { kind, vars: facts } as StepEvent);
    const late = this.steps.length >= MAX_STEPS && this.late.wants(kind);
    if (!recording && !late && !LANDMARK_STEPS.has(kind)) return;

    const event = eventOf(kind, facts, { source, node, machine: this.server.machine });
    const focus: Focus = { source, event, facts, node };
    if (source instanceof ScriptListing) return this.keep(focus.event, 'script', frameScript(source));
    if (kind.startsWith('acl.')) return this.keep(event, 'access', (source as Inquiry).frame());
    if (kind.startsWith('tracking.'))
      return this.keep(event, 'tracking', this.server.tracking!.frame(this.numberOf, event));
    if (isBetweenClients(kind)) {
      this.clients.follow(focus.event);
      return this.keep(focus.event, 'clients', frameClients(this.server, this.numberOf, this.clients));
    }
    const view = this.expiring && kind === 'key.expire' ? 'expiry' : memoryViewOf(kind);
    if (view) {
      this.mark(landmarkOf(focus.event, { target: 'keys', key: null }));
      if (recording) this.keep(focus.event, view, this.costlyFrame(view, focus));
      return;
    }
    const owner = this.ownerOf(work, focus);
    if (!owner) return;
    // A value that changes may have adopted one, as a conversion does the table that it has filled.
    if (this.strays.size > 0) this.strays.clear();
    this.mark(landmarkOf(focus.event, owner));
    // The cycle's deletions are told by its own steps.
    if (this.expiring) return;
    if (late) return this.keepLate(work, owner, focus);
    if (!recording) return;
    this.keep(focus.event, owner.target, this.frame(work, owner, focus));
    if (kind === 'key.expire') this.steps.at(-1)!.also = this.costlyFrame('expiry', focus);
  }

  /** False if no work is under way. */
  mark(landmark: Landmark | null): boolean {
    const { landmarks, work } = this;
    if (!work || !landmark) return work !== null;
    addLandmark(landmarks, landmark);
    return true;
  }

  end(): void {
    const { work, before, steps, landmarks } = this;
    if (!work) return;
    let trace: Trace | null = null;
    if (before) {
      for (const { event, frame } of this.ending.take()) this.keep(event, 'script', frame);
      const after = this.lastScene(work, before);
      const lead = leadOf(work, steps);
      for (const view of ['script', 'access']) {
        const frames = steps.map(({ frame }) => frame).filter((frame) => frame.view === view);
        if (frames.length === 0) continue;
        Object.assign(before, { [view]: frames[0] });
        Object.assign(after, { [view]: frames.at(-1) });
      }
      for (const view of MEMORY_VIEWS.keys()) {
        const first = steps.flatMap(({ frame, also }) => also ?? frame).find((frame) => frame.view === view);
        if (!first) continue;
        Object.assign(before, { [view]: first });
        Object.assign(after, { [view]: this.costlyFrame(view) });
      }
      if (this.unrecorded > 0) {
        const frame = after[lead ?? 'key'] ?? after.keyspace;
        steps.push({
          kind: 'trace.rest',
          vars: { count: this.unrecorded },
          target: TARGETS[frame.view],
          frame,
        });
      }
      trace = { cause: work.cause, lead, before, steps, after, landmarks };
    }
    if (before) this.clients = new ClientsTrail();
    if (before) this.late.clear();
    this.work = this.inner = this.before = null;
    this.steps = [];
    this.landmarks = [];
    this.unrecorded = this.costly = 0;
    this.expiring = false;
    // Clearing allocates, even when there is nothing to clear.
    if (this.trails.size > 0) this.trails.clear();
    if (this.strays.size > 0) this.strays.clear();
    this.onEnd({ cause: work.cause, landmarks, trace });
  }

  private keep(event: StepEvent, target: Step['target'], frame: Frame): void {
    this.steps.push({ ...forDisplay(event, this.numberOf), target, frame });
  }

  /** A landmark past the limit, after one step that counts what was left out on the way to it. */
  private keepLate(work: Work, owner: Owner, focus: Focus): void {
    // A script's last calls are added at its end, and a landmark might fall among them.
    if (this.steps.some(({ target }) => target === 'script')) return;
    // The trails have missed steps.
    this.trails.clear();
    const frame = this.frame(work, owner, focus);
    const count = this.unrecorded - 1;
    if (count > 0) this.keep({ kind: 'trace.skip', vars: { count } }, owner.target, frame);
    this.keep(focus.event, owner.target, frame);
    this.late.note(focus.event.kind);
    this.unrecorded = 0;
  }

  private costlyFrame(view: MemoryView, focus?: Focus): ResourceFrame {
    this.costly++;
    return MEMORY_VIEWS.get(view)!(this.server, focus);
  }

  /** On the key that was worked on last, unless the work only came across it. */
  private lastScene(work: Work, before: Scene): Scene {
    const last = this.steps.findLast((step) => step.frame.view === 'key')?.frame;
    const stays =
      last?.view === 'key' &&
      (work.cause === 'cron' || this.inner !== work || this.keys.includes(last.name.key));
    const name = stays ? last.name : before.key?.name;
    return this.scene(name ?? work, name?.key);
  }

  private scene({ db }: { db: number }, key: Bytes | undefined): Scene {
    const last = (view: Frame['view']): Frame | undefined =>
      this.steps.findLast((step) => step.frame.view === view)?.frame;
    return {
      key: key === undefined ? null : frameKey(this.server, db, key, { offsets: offsetsOf(last('key')) }),
      keyspace: frameKeyspace(this.server, db, { offsets: offsetsOf(last('keyspace')) }),
      clients: frameClients(this.server, this.numberOf),
      ...(this.server.tracking && { tracking: this.server.tracking.frame(this.numberOf) }),
    };
  }

  private ownerOf(work: Work, { source, event }: Focus): Owner | null {
    const db = this.server.databases[work.db]!;
    if (db.keys.includes(source)) return { target: 'keys', key: null };
    if (db.expires.includes(source)) return { target: 'expires', key: null };
    // A step on a whole key names it, and it need not be one that the command names.
    const named = /^(key|field)\./.test(event.kind) && 'key' in event.vars ? [bytes(event.vars.key)] : null;
    for (const key of named ?? this.keys) {
      const value = db.keys.peek(key)?.value;
      const target = value && partOf(value, source);
      if (target) return { target, key };
    }
    if (!named) this.strays.add(source);
    return null;
  }

  private frame({ db }: Work, owner: Owner, focus: Focus): Frame {
    if (owner.key === null) return frameKeyspace(this.server, db, { focus });
    const { source } = focus;
    if (source instanceof Skiplist) {
      const trail = this.trails.get(source) ?? new SkiplistTrail(source);
      this.trails.set(source, trail);
      trail.follow(focus);
    }
    const last = this.steps.findLast(
      ({ frame }) => frame.view === 'key' && frame.name.key === owner.key,
    )?.frame;
    // A conversion's parts are new, so the old windows mean nothing to them.
    const offsets = focus.event.kind.startsWith('convert.') ? [] : offsetsOf(last);
    return frameKey(this.server, db, owner.key, {
      focus,
      step: forDisplay(focus.event, this.numberOf),
      trails: this.trails,
      offsets,
    });
  }
}
