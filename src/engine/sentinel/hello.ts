/**
 * Every two seconds a Sentinel tells every process that it knows who it is and where it thinks the master is:
 *
 *     own ip, own port, own ID, current epoch, master's name, master's ip, master's port, config epoch
 *
 * That is how Sentinels find each other, and how the result of a failover spreads.
 */
import { LOCALHOST } from '../machine/station';
import { type Address, leadingInteger, sameAddress } from './address';
import type { Instance, Master, Peer } from './instances';
import { NEVER } from './periods';
import type { Sentinel } from './sentinel';

export const HELLO_CHANNEL = '__sentinel__:hello';

type Fields = [string, string, string, string, string, string, string, string];

export function sendHello(sentinel: Sentinel, instance: Instance): void {
  const { epoch, id, options, port } = sentinel;
  const { announced, configEpoch, name } = instance.master;
  const own = `${options['announce-ip'] || LOCALHOST},${options['announce-port'] || port},${id},${epoch}`;
  const hello = `${own},${name},${sentinel.hostOf(announced)},${announced.port},${configEpoch}`;
  instance.link.commands!.send([instance.master.command('PUBLISH'), HELLO_CHANNEL, hello], (reply) => {
    if (reply.type !== 'error') instance.greetedAt = sentinel.now;
  });
}

/** Makes a hello to everyone due at the next tick. */
export function hastenHellos(master: Master): void {
  for (const instance of [master, ...master.replicas, ...master.peers]) instance.greetedAt = NEVER;
}

/** `sentinelProcessHelloMessage` */
export function hearHello(sentinel: Sentinel, hello: string): void {
  const fields = hello.split(',', 9);
  if (fields.length !== 8) return;
  const [host, port, id, epoch, name, masterHost, masterPort, configEpoch] = fields as Fields;
  const master = sentinel.masters.get(name);
  if (!master) return;
  const address = sentinel.locate(host, leadingInteger(port));
  const known =
    address && master.peers.find((peer) => peer.name === id && sameAddress(peer.address, address));
  const peer = known ?? (address && meet(sentinel, master, id, address));
  sentinel.adoptEpoch(master, leadingInteger(epoch));
  if (!peer) return;
  peer.helloAt = sentinel.now;

  if (leadingInteger(configEpoch) <= master.configEpoch) return;
  master.configEpoch = leadingInteger(configEpoch);
  const newer = sentinel.locate(masterHost, leadingInteger(masterPort));
  if (!newer || sameAddress(newer, master.address)) return;
  sentinel.events.warn('+config-update-from', peer);
  sentinel.switchMaster(master, newer, peer);
}

/** One ID has one address and one address one ID, or a Sentinel that moved would be counted twice. */
function meet(sentinel: Sentinel, master: Master, id: string, address: Address): Peer {
  const { events, masters } = sentinel;
  const moved = master.forgetPeers(({ name }) => name === id) > 0;
  const ousted = master.peers.find((peer) => sameAddress(peer.address, address));
  if (moved) {
    const text = `${events.describe(master)} ip ${address.hostname} port ${address.port} for ${id}`;
    events.notice('+sentinel-address-switch', master, text);
  } else if (ousted) {
    events.notice('+sentinel-invalid-addr', ousted);
    for (const each of masters.values()) each.forgetPeers(({ name }) => name === ousted.name);
  }
  const peer = sentinel.addPeer(master, id, address);
  if (moved) moveEverywhere(sentinel, peer);
  else
    events
      .notice('+sentinel', peer)
      .announce('sentinel.found-peer', { port: address.port, known: master.voters });
  sentinel.save();
  return peer;
}

function moveEverywhere({ events, masters }: Sentinel, peer: Peer): void {
  const twins = [...masters.values()].flatMap(({ peers }) =>
    peers.filter((other) => other !== peer && other.name === peer.name),
  );
  peer.link.close();
  for (const twin of twins) twin.address = peer.address;
  if (twins.length === 0) return;
  const text = `${events.describe(peer)} ${twins.length} additional matching instances`;
  events.notice('+sentinel-address-update', peer, text);
}
