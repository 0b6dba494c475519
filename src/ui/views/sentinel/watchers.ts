import type { MasterBelief, SentinelFrame } from '../../../engine/inspect/sentinel-frame';
import type { NetworkFrame, NodeFrame, Site } from '../../../world/network/api';

/** A Sentinel, and what it believes of the master that is on view. */
export interface Watcher {
  node: NodeFrame;
  own: SentinelFrame;
  /** Null if it does not watch that master. */
  belief: MasterBelief | null;
}

export function masterNames({ nodes }: NetworkFrame): string[] {
  return [...new Set(nodes.flatMap(({ sentinel }) => sentinel?.masters.map(({ name }) => name) ?? []))];
}

/** Of several masters, the one that is down or else was last failed over. */
export function troubledName({ nodes }: NetworkFrame): string | undefined {
  const beliefs = nodes.flatMap(({ sentinel }) => sentinel?.masters ?? []);
  return beliefs.sort((a, b) => Number(b.sdown) - Number(a.sdown) || b.configEpoch - a.configEpoch)[0]?.name;
}

export function watchersOf({ nodes }: NetworkFrame, name: string): Watcher[] {
  return nodes.flatMap((node) => {
    const own = node.sentinel;
    return own ? [{ node, own, belief: own.masters.find((master) => master.name === name) ?? null }] : [];
  });
}

/** Whose failover and candidates to show: the chosen Sentinel's, or else the latest leader's, or a candidate's. */
export function focusOf(watchers: Watcher[], chosen: Site | null): Watcher | undefined {
  const merit = ({ belief, node }: Watcher): number => {
    const { election } = belief!;
    if (node.site === chosen) return Number.MAX_SAFE_INTEGER;
    return (election ? 4 * election.epoch + 2 * Number(election.won) : 0) + Number(node.state === 'up');
  };
  return watchers.filter(({ belief }) => belief).sort((a, b) => merit(b) - merit(a))[0];
}
