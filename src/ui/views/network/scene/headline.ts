/** How things stand, in one sentence. What is happening comes before what has happened. */
import type { NodeFrame } from '../../../../world/api';
import type { Sides } from './cast';
import { type Context, isNews } from './context';
import { areRivals, pileOf } from './piles';
import { concernOf } from './standing';

/** More names than these are counted. */
const MOST_NAMED = 3;

const running = ({ frame }: Context): NodeFrame[] => frame.nodes.filter(({ state }) => state === 'up');

function ofSentinels(context: Context): string | undefined {
  const { name, nodeAt } = context;
  const text = context.text.headlines;
  const beliefs = running(context).flatMap(({ sentinel, name: who }) => {
    const belief = sentinel && concernOf(sentinel);
    return belief ? [{ who, ...belief }] : [];
  });
  // A Sentinel that is cut off may still be busy with a master that the others have replaced.
  const current = beliefs.filter(
    (one) =>
      !beliefs.some(
        (other) => other.name === one.name && other.configEpoch > one.configEpoch && !one.failover,
      ),
  );
  const leader = current.find(({ failover, election }) => failover && election?.won);
  if (leader) {
    const { choice, election, who } = leader;
    const chosen = choice.made && choice.candidates.find(({ excluded }) => !excluded);
    if (!chosen) return election!.forced ? text.forced(who) : text.leads(who);
    return nodeAt(chosen.port)?.master === null
      ? text.promoted(name(chosen.port), who)
      : text.picks(who, name(chosen.port));
  }
  const [first, ...rivals] = current.filter(({ failover }) => failover);
  if (first && rivals.length > 0) return text.rivals(rivals.length + 1);
  if (first) return text.stands(first.who, first.election!.votes, Math.max(first.quorum, first.majority));
  const doubters = current.filter(({ sdown }) => sdown);
  const sure = doubters.find(({ odown }) => odown);
  if (sure)
    return sure.notBefore === null ? text.agreed(sure.agree, name(sure.port)) : text.stalled(name(sure.port));
  const [one] = doubters;
  return (
    one &&
    text.suspected(
      doubters.map(({ who }) => who),
      name(one.port),
      one.quorum,
    )
  );
}

function ofCluster(context: Context, sides: Sides): string | undefined {
  const { name, nodeAt } = context;
  const text = context.text.headlines;
  const members = running(context).flatMap(({ cluster }) => cluster ?? []);
  for (const phase of ['voting', 'waiting', 'expired']) {
    const { election, port } = members.find((member) => member.election?.phase === phase) ?? {};
    if (!election || !port) continue;
    if (phase === 'voting') return text.stands(name(port), election.votes.length, election.needed);
    return phase === 'waiting'
      ? text.waits(name(election.master), name(port))
      : text.stalled(name(election.master));
  }
  // Those behind a wall suspect everyone else.
  const doubts = members
    .filter(({ port }) => !sides.of.get(String(port)))
    .flatMap(({ nodes, port, quorum }) => {
      const owners = nodes.filter(({ slotCount }) => slotCount > 0);
      const doubted = owners.filter(
        (owner) => owner.health !== 'ok' && !nodeAt(owner.port)?.writes?.successor,
      );
      const counts = owners.some((owner) => owner.port === port);
      return counts ? doubted.map((owner) => ({ ...owner, by: name(port), quorum })) : [];
    });
  const failed = doubts.find(({ health }) => health === 'fail');
  if (failed) return text.failed(name(failed.port));
  const [one] = doubts;
  if (one)
    return text.suspected(
      doubts.filter(({ port }) => port === one.port).map(({ by }) => by),
      name(one.port),
      one.quorum,
    );
  const isDown = members.length > 1 && members.every(({ state }) => state === 'fail');
  return isDown ? text.clusterDown : undefined;
}

function ofSplit(context: Context): string | undefined {
  const text = context.text.headlines;
  for (const node of running(context)) {
    const { master, name, writes } = node;
    const pile = pileOf(node, context);
    if (master === null && writes?.successor)
      return writes.doomed > 0
        ? text.twoMasters(name, writes.doomed)
        : text.deposed(name, context.name(writes.successor));
    if (pile?.kind === 'doomed' && !context.nodeAt(master)?.writes?.doomed)
      return text.rejoins(name, pile.count);
    if (pile?.kind === 'lost') return text.lost(name, pile.count);
  }
  return undefined;
}

function ofFaults(context: Context, { of, count }: Sides): string | undefined {
  const { events, frame, name, nodeAt } = context;
  const text = context.text.headlines;
  const stopped = frame.nodes.filter(({ state }) => state !== 'up');
  const master = stopped.find(
    (node) =>
      !node.writes?.successor &&
      node.role === 'master' &&
      frame.nodes.some((other) => other.master === node.port),
  );
  if (master && master.state !== 'up') {
    const watched = frame.nodes.some(({ kind }) => kind !== 'redis');
    return text[watched ? 'unnoticed' : 'unguarded'](master.name, text.stopped[master.state]);
  }
  const promotion = events.findLast(({ kind }) => kind === 'repl.promote');
  const heir = promotion && isNews(promotion.at, context) ? nodeAt(promotion.site) : undefined;
  if (heir?.master === null) {
    const rival = frame.nodes.find((node) => areRivals(node, heir));
    return rival ? text.bothMasters(rival.name, heir.name) : text.tookOver(heir.name);
  }
  if (count > 2) return text.sides(count);
  if (count === 2) {
    const cutOff = [...of]
      .filter(([, side]) => side === 1)
      .map(([site]) => (site === frame.app?.site ? text.theApp : name(site)));
    return cutOff.length > MOST_NAMED ? text.manyCutOff(cutOff.length) : text.cutOff(cutOff);
  }
  const syncing = running(context).find(({ replication }) => replication?.link?.state === 'sync');
  if (syncing) return text.syncing(syncing.name, name(syncing.master));
  const cuts = new Set(frame.links.filter(({ cut }) => cut).map(({ from, to }) => [from, to].sort().join()));
  if (cuts.size > 0) return text.linksCut(cuts.size);
  const [one] = stopped;
  if (stopped.length > 1) return text.manyStopped(stopped.length, frame.nodes.length);
  return one && one.state !== 'up' ? text.oneStopped(one.name, text.stopped[one.state]) : undefined;
}

function ofCalm({ frame: { nodes }, text: { headlines: text } }: Context): string {
  const having = (role: NodeFrame['role']): NodeFrame[] => nodes.filter((node) => node.role === role);
  const [masters, replicas] = [having('master'), having('replica').length];
  if (masters.length !== 1) return text.masters(masters.length, replicas);
  return text.master(masters[0]!.name, replicas, having('sentinel').length);
}

export function headlineOf(context: Context, sides: Sides): string {
  const split = ofSplit(context);
  const isLed = running(context).some(({ sentinel }) =>
    sentinel?.masters.some(({ failover, election }) => failover && election?.won),
  );
  return (
    (isLed ? undefined : split) ??
    ofSentinels(context) ??
    ofCluster(context, sides) ??
    ofFaults(context, sides) ??
    ofCalm(context)
  );
}
