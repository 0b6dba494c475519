/**
 * What a person would notice of a run, in a few digits. A saved run keeps this outcome for every line, so a later
 * release can tell where the run now goes differently. Times are left out: a drift of microseconds is no new story.
 *
 * All of this is part of the saved format. That is why the kinds are listed, and a new kind counts for nothing.
 */
import type { Bytes } from '../../engine/data/bytes';
import type { Database } from '../../engine/server/database';
import type { Aspect, Landmark, NetworkEvent, NetworkEventKind } from '../api';
import { fnv } from './fnv';
import type { Node } from '../machines/node';
import type { World } from '../machines/world';

/** Raised by any change that makes a golden run go differently. A run with no number is of model 1. */
export const MODEL = 2;

/** In the order of an outcome's parts. */
const ASPECTS = ['roles', 'events', 'data'] as const satisfies Aspect[];

const EVENTS = new Set<NetworkEventKind>([
  'repl.follow',
  'repl.promote',
  'repl.partial',
  'repl.full',
  'repl.masterLost',
  'repl.refusing',
  'sentinel.sdown',
  'sentinel.odown',
  'sentinel.elected',
  'sentinel.switch',
  'sentinel.demote',
  'sentinel.tilt',
  'cluster.fail',
  'cluster.state',
  'cluster.promoted',
  'cluster.following',
  'cluster.setSlot',
  'world.exit',
  'app.master',
]);
const LANDMARKS = new Set<Landmark['kind']>([
  'conversion',
  'expiry',
  'eviction',
  'defrag',
  'fork',
  'childDone',
]);

/** Of a node's keys, only those written last have their values read, and of a string only so many bytes. */
const LAST_WRITTEN = 4;
const STRING_BYTES = 256;

const digits = (...parts: unknown[]): string => (fnv(parts.join()) >>> 16).toString(16).padStart(4, '0');

/** To two digits, since one more request may slip in before a line ends. */
const roughly = (count: number): string => count.toPrecision(2);

/** A sum of hashes, which does not depend on their order. */
const plus = (sum: number, text: string): number => (sum + fnv(text)) | 0;

/** Which keys a node's present process has written, and how. */
class Writes {
  private sum = 0;
  private readonly last: { db: Database; key: Bytes }[] = [];

  add(db: Database, key: Bytes, event: string): void {
    // How many keys a cycle expires depends on its time. The count of keys covers them.
    if (event === 'expired') return;
    this.sum = plus(this.sum, `${db.id} ${event} ${key}`);
    if (this.last.push({ db, key }) > LAST_WRITTEN) this.last.shift();
  }

  toString(): string {
    const values = this.last.map(({ db, key }) => {
      const value = db.keys.peek(key)?.value;
      const short = value?.type === 'string' && value.length <= STRING_BYTES;
      return short ? value.text : value?.length;
    });
    return [this.sum, ...values].join();
  }
}

export class Story {
  private events = 0;
  private readonly landmarks = new Set<string>();
  /** Null once an application has run: which of its requests came before a line's end is a matter of timing. */
  private writes: Map<Node, Writes> | null = new Map();

  constructor(private readonly world: World) {
    const follow = (node: Node): void => {
      this.noteWrites(node);
      node.onStart.push(() => this.noteWrites(node));
    };
    world.nodes.forEach(follow);
    world.onAdd.push(follow);
  }

  /** As in `3f0a.77c1.0b9e`. Asking changes nothing. */
  get outcome(): string {
    const nodes = [...this.world.nodes.values()];
    const roles = nodes.map(({ port, status, master }) => [port, status.state, status.role, master]);
    const data = nodes
      .filter(({ running }) => running)
      .map((node) => [
        node.server.databases.flatMap(({ id, keys, expires }) =>
          keys.size > 0 ? [id, roughly(keys.size), roughly(expires.size)] : [],
        ),
        this.writes?.get(node),
      ]);
    return [digits(roles), digits(this.events, [...this.landmarks].sort()), digits(data)].join('.');
  }

  /** Whether chance has decided more than replies show. */
  get hangsOnChance(): boolean {
    const evicted = [...this.landmarks].some((landmark) => landmark.endsWith('eviction'));
    return this.world.networked || this.writes === null || evicted;
  }

  noteEvent({ site, kind }: NetworkEvent): void {
    if (EVENTS.has(kind)) this.events = plus(this.events, `${site} ${kind}`);
  }

  noteLandmarks({ port }: Node, landmarks: readonly Landmark[]): void {
    for (const { kind } of landmarks) if (LANDMARKS.has(kind)) this.landmarks.add(`${port} ${kind}`);
  }

  noteApplication(): void {
    for (const { server } of this.writes?.keys() ?? []) server.events.onChange = null;
    this.writes = null;
  }

  private noteWrites(node: Node): void {
    if (!this.writes) return;
    const writes = new Writes();
    this.writes.set(node, writes);
    node.server.events.onChange = (db, key, event) => writes.add(db, key, event);
  }
}

/** The first aspect in which two outcomes differ. What was not saved cannot differ. */
export function differenceOf(saved: string | undefined, present: string | undefined): Aspect | undefined {
  if (saved === undefined || present === undefined || saved === present) return undefined;
  const [before, after] = [saved.split('.'), present.split('.')];
  return ASPECTS.find((_, part) => before[part] !== after[part]);
}
