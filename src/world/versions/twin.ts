import { listKeys } from '../../engine/inspect/queries';
import { EMPTY } from '../../engine/data/bytes';
import { loadProfile, RELEASES, versionOf } from '../../engine/machine/profile';
import type { Entry, SavedRun, Trace, TraceId, Version } from '../api';
import type { Node } from '../machines/node';
import type { Pacer } from '../common/pacer';
import { differenceOf, MODEL } from '../run/story';
import { describeFault, type Timeline } from '../run/timeline';
import type { Both, KeyDifference, Versus } from './api';
import { factsOf } from '../observe/facts';
import { differ, Marker } from './marker';
import { pairTraces } from './pair';

/** As many as a transcript has entries. */
const PAIRED_TRACES = 1000;

/** The same script for another version. Its outcomes stay behind, since they are this version's. */
export function onVersion({ header, lines, now }: SavedRun, version: Version): SavedRun {
  return {
    header: { ...header, model: MODEL, profile: { ...header.profile, release: RELEASES[version] } },
    lines: lines.map(({ at, client, text }) => ({ at, client, text })),
    now,
  };
}

/** A world of another version that is given a run's lines, each at its own time. */
export class Twin {
  /** Set if its engine threw. It then follows no further. */
  broken = false;
  private readonly marker: Marker;
  /** From the run's trace of a line to the twin's. */
  private readonly traceIds = new Map<TraceId, TraceId>();

  private constructor(
    private readonly leader: Timeline,
    readonly timeline: Timeline,
    private readonly versus: Versus,
    private readonly pacer: Pacer,
  ) {
    const own = versionOf(leader.run.header.profile);
    this.marker = new Marker({ own, other: versus.version }, versus.lines === undefined);
  }

  static async of(leader: Timeline, versus: Versus, pacer: Pacer): Promise<Twin> {
    const { header } = onVersion({ ...leader.run, lines: [] }, versus.version);
    await loadProfile(header.profile);
    return new Twin(leader, leader.sibling(header), versus, pacer);
  }

  /** Plays the lines that it has not had yet, and marks their entries. */
  async catchUp(own: Entry[]): Promise<Entry[]> {
    const { leader, timeline, versus } = this;
    const first = timeline.length;
    const ahead = leader.runFrom(first);
    const lines = ahead.lines.slice(0, versus.lines);
    const now = ahead.lines[lines.length]?.at ?? ahead.now;
    const { entries } = await timeline.load(onVersion({ ...ahead, lines, now }, versus.version));
    const other = entries.map((entry) =>
      entry.line === null ? entry : { ...entry, line: first + entry.line },
    );
    this.noteTraces({ own, other });
    const apart = timeline
      .runFrom(first)
      .lines.flatMap(({ outcome }, at) =>
        differenceOf(lines[at]?.outcome, outcome) === 'roles' ? first + at : [],
      );
    return this.marker.mark({ own, other }, new Set(apart));
  }

  /** For an update. What the run has done the twin must do too, so it cannot be stopped half way. */
  async follow(own: Entry[]): Promise<Entry[]> {
    if (this.broken) return own;
    this.pacer.stoppable = false;
    try {
      return await this.catchUp(own);
    } catch (fault) {
      this.broken = true;
      const output = [{ kind: 'refused' as const, text: describeFault(fault) }];
      const at = this.leader.runner.now;
      return [
        ...own,
        { client: null, prompt: '', input: '', output, line: null, trace: null, landmarks: [], at },
      ];
    } finally {
      this.pacer.stoppable = true;
    }
  }

  /** Work that no line asked for has no counterpart, and stays as it is. */
  async pair(id: TraceId, own: Trace): Promise<Trace> {
    const twinId = this.traceIds.get(id);
    const other = twinId !== undefined && !this.broken && (await this.timeline.trace(twinId));
    return other ? pairTraces(own, other) : own;
  }

  differingKeys(nodes: Both<Node>, db: number): KeyDifference[] {
    const rows = [nodes.own, nodes.other].flatMap((node) =>
      node.running ? listKeys(node.server, db, EMPTY).rows : [],
    );
    return [...new Map(rows.map(({ key, label }) => [key, label]))]
      .map(([key, label]) => ({
        label,
        own: factsOf(nodes.own, db, key),
        other: factsOf(nodes.other, db, key),
      }))
      .filter(differ);
  }

  private noteTraces({ own, other }: Both<Entry[]>): void {
    const twins = new Map(other.map(({ line, trace }) => [line, trace]));
    for (const { line, trace } of own) {
      const twinId = line !== null && twins.get(line);
      if (trace && twinId) this.traceIds.set(trace, twinId);
    }
    for (const oldest of this.traceIds.keys()) {
      if (this.traceIds.size <= PAIRED_TRACES) break;
      this.traceIds.delete(oldest);
    }
  }
}
