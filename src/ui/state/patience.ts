/** What a network that has gone quiet is waiting for, and how long the player waits with it. */
import type { MasterBelief } from '../../engine/inspect/sentinel-frame';
import type { NetworkFrame, NodeFrame } from '../../world/api';

/** Longer than any of the presets' time-outs, so that nothing happening in it means that all is settled. */
export const PATIENCE_SECONDS = 30;
/** Microseconds. A frame does not say what `repl-timeout` is, and this is ten times its default. */
const UNKNOWN_TIMER = 600_000_000;
/** Microseconds in which a ping is answered, unless something is wrong. */
const USUAL_SILENCE = 300_000;

export interface Wait {
  what:
    | 'silence'
    | 'votes'
    | 'promotion'
    | 'retry'
    | 'replTimeout'
    | 'quorum'
    | 'majority'
    | 'noReplica'
    | 'unwatched';
  /** The ports of the node that waits, and of the one that it waits about. */
  who: number;
  about: number;
  /** Microseconds until its timer runs out. Null if time alone will not end it. */
  left: number | null;
  /** The timer's length, or how many agree of how many are needed. */
  of?: number;
  has?: number;
}

const isUp = ({ state }: NodeFrame): boolean => state === 'up';

function sentinelWaits({ at, nodes }: NetworkFrame): Wait[] {
  const beliefs = nodes
    .filter(isUp)
    .flatMap(({ port, sentinel }) => (sentinel?.masters ?? []).map((belief) => ({ ...belief, who: port })));
  // A Sentinel that is cut off may wait for a failover that the others have already carried out.
  const isTended = ({ name, configEpoch }: MasterBelief): boolean =>
    beliefs.some(
      (other) => other.name === name && (other.failover !== null || other.configEpoch > configEpoch),
    );
  const until = (time: number | null): number => Math.max(0, (time ?? at) - at);
  return beliefs.flatMap((belief): Wait[] => {
    const { who, port: about, failover, silentSince, downAfter } = belief;
    const chosen = belief.replicas.find(({ stage }) => stage === 'promoted')?.port;
    if (failover?.state === 'wait_start')
      return [{ what: 'votes', who, about, left: until(failover.deadline) }];
    if (failover && chosen && /send_slaveof|wait_promotion/.test(failover.state))
      return [{ what: 'promotion', who, about: chosen, left: until(failover.deadline) }];
    if (isTended(belief)) return [];
    if (belief.odown) return [{ what: 'retry', who, about, left: until(belief.notBefore) }];
    if (belief.sdown)
      return [{ what: 'quorum', who, about, left: null, has: belief.agree, of: belief.quorum }];
    if (silentSince === null || at - silentSince < USUAL_SILENCE) return [];
    return [
      { what: 'silence', who, about, left: until(silentSince + downAfter * 1000), of: downAfter * 1000 },
    ];
  });
}

function clusterWaits({ at, nodes }: NetworkFrame): Wait[] {
  const views = nodes.filter(isUp).flatMap(({ cluster }) => cluster ?? []);
  const isFailed = (port: number): boolean =>
    views.some((view) => view.nodes.some((peer) => peer.port === port && peer.health === 'fail'));
  const anyUp = views.some(({ state }) => state === 'ok');
  return views.flatMap(({ port: who, nodes: peers, quorum, nodeTimeoutMs }) =>
    peers.flatMap(({ port: about, health, slotCount, pingSentAt }): Wait[] => {
      if (slotCount === 0) return [];
      const heirs = peers.filter((peer) => peer.master === about && peer.health === 'ok');
      if (health === 'fail') return heirs.length > 0 ? [] : [{ what: 'noReplica', who, about, left: null }];
      if (health === 'pfail') {
        const has = peers.filter((peer) => peer.slotCount > 0 && peer.health === 'ok').length;
        const stuck = has < quorum && !anyUp && !isFailed(about);
        return stuck ? [{ what: 'majority', who, about, left: null, has, of: quorum }] : [];
      }
      if (pingSentAt === null || at - pingSentAt < USUAL_SILENCE) return [];
      const of = nodeTimeoutMs * 1000;
      return [{ what: 'silence', who, about, left: Math.max(0, pingSentAt + of - at), of }];
    }),
  );
}

function replicaWaits({ nodes, links }: NetworkFrame): Wait[] {
  const watched = nodes.some(({ kind }) => kind !== 'redis');
  return nodes.filter(isUp).flatMap(({ port: who, site, replication }): Wait[] => {
    const master = nodes.find(({ port }) => port === replication?.link?.master);
    if (!master) return [];
    const cut = links.some(({ from, to, cut }) => cut && from === master.site && to === site);
    const about = master.port;
    if (
      replication?.link?.state === 'connected' &&
      (cut || master.state === 'off' || master.state === 'paused')
    )
      return [{ what: 'replTimeout', who, about, left: UNKNOWN_TIMER }];
    return !watched && !isUp(master) ? [{ what: 'unwatched', who, about, left: null }] : [];
  });
}

/** The one whose timer runs out first, or else one that has none. A failover comes before a replica's link. Null if nobody waits. */
export function awaited(frame: NetworkFrame): Wait | null {
  const waits = [...sentinelWaits(frame), ...clusterWaits(frame)];
  const order = ({ left }: Wait): number => left ?? Number.MAX_SAFE_INTEGER;
  return waits.sort((a, b) => order(a) - order(b))[0] ?? replicaWaits(frame)[0] ?? null;
}
