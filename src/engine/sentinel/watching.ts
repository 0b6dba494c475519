/** What a Sentinel does for every process that it knows: stay connected, ping it, and time its silence. */
import type { SentinelFacts } from './event-kinds';
import type { Reply } from '../protocol/reply';
import { HELLO_CHANNEL, hearHello, sendHello } from './hello';
import type { Instance, Master, Replica } from './instances';
import { Connection } from './link';
import { readInfo } from './reports';
import type { Sentinel } from './sentinel';

/** A process that answers nothing is not sent requests without end. */
const MAX_PENDING = 100;
/** How often a replica is asked for `INFO` while its answer could decide a failover. */
const URGENT_INFO_PERIOD = 1000;
/** A node that is loading, or has lost its own master, is alive all the same. */
const GOOD_REPLY = /^(PONG|LOADING|MASTERDOWN)/;

/** `sentinelReconnectInstance`. Every attempt queues a ping, so a refused connection starts the count too. */
export function reconnect(sentinel: Sentinel, instance: Instance, now: number): void {
  const { address, link, master } = instance;
  if (link.connected || address.port === 0 || now - link.dialledAt < sentinel.periods['ping-period']) return;
  link.dialledAt = now;
  if (link.commands?.closed !== false) {
    link.commands = dial(sentinel, instance, 'cmd');
    ping(sentinel, instance, now);
  }
  if (instance.kind === 'sentinel' || link.hellos?.closed === false) return;
  const hear = (reply: Reply): void => {
    link.heardAt = sentinel.now;
    const [kind, , text] = reply.type === 'array' ? reply.items : [];
    if (kind?.type !== 'bulk' || kind.text !== 'message' || text?.type !== 'bulk') return;
    if (!text.text.includes(sentinel.id)) hearHello(sentinel, text.text);
  };
  link.hellos = dial(sentinel, instance, 'pubsub');
  link.hellos.onMessage = hear;
  link.hellos.send([master.command('SUBSCRIBE'), HELLO_CHANNEL], hear);
}

function dial(sentinel: Sentinel, instance: Instance, purpose: 'cmd' | 'pubsub'): Connection {
  const { address, master } = instance;
  const connection = new Connection(sentinel.server, address, purpose === 'cmd' ? 'sentinel' : 'hello');
  const [user, password] = credentials(sentinel, instance);
  if (password !== '') connection.send([master.command('AUTH'), ...(user === '' ? [] : [user]), password]);
  connection.send([master.command('CLIENT'), 'SETNAME', `sentinel-${sentinel.id.slice(0, 8)}-${purpose}`]);
  return connection;
}

/** Unless it is told otherwise, it takes the other Sentinels to have the password that it has itself. */
function credentials(
  { options, server }: Sentinel,
  { kind, master }: Instance,
): [user: string, password: string] {
  if (kind !== 'sentinel') return [master.options['auth-user'], master.options['auth-pass']];
  if (options['sentinel-pass'] !== '') return [options['sentinel-user'], options['sentinel-pass']];
  return ['', server.config.values.requirepass];
}

/** `sentinelSendPeriodicCommands`. Each period runs from the last reply, so a late one is asked for again. */
export function probe(sentinel: Sentinel, instance: Instance, now: number): void {
  const { periods } = sentinel;
  const { link, master } = instance;
  if (!link.connected || link.commands!.pending >= MAX_PENDING * link.users) return;
  if (instance.kind !== 'sentinel' && now - instance.infoAt > infoPeriod(sentinel, instance))
    link.commands!.send([master.command('INFO')], (reply) => {
      if (reply.type === 'bulk') readInfo(sentinel, instance, reply.text);
    });
  const period = Math.min(master.options['down-after-milliseconds'], periods['ping-period']);
  if (now - link.repliedAt > period && now - link.pingedAt > period / 2) ping(sentinel, instance, now);
  if (now - instance.greetedAt > periods['publish-period']) sendHello(sentinel, instance);
}

function infoPeriod({ periods }: Sentinel, node: Master | Replica): number {
  const urgent =
    node.kind === 'replica' && (node.master.odown || node.master.failover || node.linkDownFor !== 0);
  return urgent ? URGENT_INFO_PERIOD : periods['info-period'];
}

function ping(sentinel: Sentinel, instance: Instance, now: number): void {
  const { link, master } = instance;
  link.pingedAt = now;
  link.owedSince ??= now;
  link.commands!.send([master.command('PING')], (reply) => {
    link.repliedAt = sentinel.now;
    if (reply.type !== 'status' && reply.type !== 'error') return;
    if (GOOD_REPLY.test(reply.text)) {
      link.goodReplyAt = link.repliedAt;
      link.owedSince = null;
      if (instance.kind === 'master' && reply.text === 'PONG') instance.rebootedAt = null;
    } else if (reply.text.startsWith('BUSY') && instance.sdown && !instance.scriptKillSent) {
      // Stopping a runaway script is cheaper than a failover.
      instance.scriptKillSent = true;
      link.commands!.send([master.command('SCRIPT'), 'KILL']);
    }
  });
}

/** A connection can die without a word. One that has been quiet for too long is closed, to be dialled anew. */
export function dropQuietConnections({ periods }: Sentinel, { link, master }: Instance, now: number): void {
  const { commands, hellos, owedSince } = link;
  const minAge = periods['min-link-reconnect-period'];
  const patience = master.options['down-after-milliseconds'] / 2;
  const unanswered = owedSince !== null && now - Math.max(owedSince, link.repliedAt) > patience;
  if (commands && unanswered && now - commands.openedAt > minAge) commands.close();
  if (hellos && now - link.heardAt > 3 * periods['publish-period'] && now - hellos.openedAt > minAge)
    hellos.close();
}

/** `sentinelCheckSubjectivelyDown` */
export function checkSdown(sentinel: Sentinel, instance: Instance, now: number): void {
  const why = whyDown(sentinel, instance, now);
  if (instance.sdown === (why !== null)) return;
  const { address, kind, master } = instance;
  const { port } = address;
  instance.sdown = why !== null;
  if (why === null) {
    instance.scriptKillSent = false;
    return sentinel.events.warn('-sdown', instance).announce('sentinel.sdown-end', { port, kind });
  }
  instance.sdownAt = now;
  if (kind === 'master' && !master.failover) master.election = master.choice = null;
  const downAfter = master.options['down-after-milliseconds'];
  sentinel.events.warn('+sdown', instance).announce('sentinel.sdown', { port, kind, downAfter, why });
}

function whyDown(
  { periods }: Sentinel,
  instance: Instance,
  now: number,
): SentinelFacts['sentinel.sdown']['why'] | null {
  const { options } = instance.master;
  const downAfter = options['down-after-milliseconds'];
  if (now - (instance.link.silentSince ?? now) > downAfter) return 'silent';
  if (instance.kind !== 'master') return null;
  if (instance.reports === 'slave' && now - instance.reportsSince > downAfter + 2 * periods['info-period'])
    return 'role';
  return now - (instance.rebootedAt ?? now) > options['master-reboot-down-after-period'] ? 'reboot' : null;
}
