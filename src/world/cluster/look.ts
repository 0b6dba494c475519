/** Turns the nodes' slots, and what is said about them, into plain data. Looking changes nothing. */
import { crc16, hashTag, keySlot, SLOTS } from '../../engine/cluster/key-slot';
import { type Bytes, bytes } from '../../engine/data/bytes';
import { asArgument, label, quote } from '../../engine/data/display';
import { frameCluster, slotKeys, slotLoad, slotState } from '../../engine/inspect/cluster-frame';
import type { Server } from '../../engine/server/server';
import type { Request } from '../clients/connection';
import type { Holder, KeyHash, OwnedRange, SlotFrame, SlotsFrame } from './api';
import type { Heard } from './tools/conversation';

/** The running nodes, by port. */
export type Servers = () => ReadonlyMap<number, Server>;

const KEYS_SHOWN = 24;
const WORDS_SHOWN = 10;
const BYTES_SHOWN = 48;

function mastersOf(servers: Servers): [number, Server][] {
  return [...servers()].filter(([, server]) => server.cluster?.myself.role === 'master');
}

/** `also`: ports to list even if they have no part in the slot. */
export function frameSlot(servers: Servers, slot: number, also: readonly number[] = []): SlotFrame {
  const holders: Holder[] = [];
  for (const [port, server] of mastersOf(servers)) {
    const { mine, owner, migratingTo, importingFrom } = slotState(server, slot)!;
    const keys = slotKeys(server, slot, KEYS_SHOWN);
    if (mine || importingFrom !== null || migratingTo !== null || keys.total > 0 || also.includes(port))
      holders.push({ port, owner, migratingTo, importingFrom, ...keys });
  }
  return { slot, holders };
}

export function frameMap(servers: Servers, port: number): OwnedRange[] {
  const server = servers().get(port);
  const nodes = (server && frameCluster(server)?.nodes) ?? [];
  return nodes.flatMap((node) => node.slots.map(([first, last]) => ({ first, last, port: node.port })));
}

export function frameOpenSlot(servers: Servers): SlotFrame | null {
  const open = mastersOf(servers).flatMap(([, server]) => {
    const { migrating, importing } = frameCluster(server)!;
    return [...migrating, ...importing].map(({ slot }) => slot);
  });
  return open.length > 0 ? frameSlot(servers, Math.min(...open)) : null;
}

export function frameLoad(servers: Servers): Pick<SlotsFrame, 'keys' | 'requests'> {
  const keys = new Uint32Array(SLOTS);
  const requests = new Uint32Array(SLOTS);
  for (const [, server] of mastersOf(servers)) {
    const load = slotLoad(server)!;
    for (let slot = 0; slot < SLOTS; slot++) {
      keys[slot]! += load.keys[slot]!;
      requests[slot]! += load.requests[slot]!;
    }
  }
  return { keys, requests };
}

export function frameHash(key: Bytes): KeyHash {
  const tag = hashTag(key);
  const { start, end } = tag ?? { start: 0, end: key.length };
  const hashed = bytes(key.slice(start, end));
  const open = key.indexOf('{');
  const flaw = key[open + 1] === '}' ? 'empty' : 'unclosed';
  return {
    before: label(bytes(key.slice(0, start))),
    tag: label(hashed),
    after: label(bytes(key.slice(end))),
    tagged: tag !== null,
    flaw: tag || open < 0 ? null : flaw,
    crc: crc16(hashed),
    slot: keySlot(key),
  };
}

/** A few words of it, with node IDs cut to eight digits as `redis-cli` cuts them. */
export function briefRequest(request: Request): string {
  const words = request.slice(0, WORDS_SHOWN).map((word) => {
    if (/^[\da-f]{40}$/.test(word)) return `${word.slice(0, 8)}…`;
    return word.length > BYTES_SHOWN ? label(word) : asArgument(word);
  });
  return words.join(' ') + (request.length > WORDS_SHOWN ? ' …' : '');
}

export function briefReply(reply: Heard): string {
  if (reply.type === 'nil') return '(nil)';
  if (reply.type === 'bulk') return reply.text.length > BYTES_SHOWN ? label(reply.text) : quote(reply.text);
  if ('text' in reply) return label(bytes(reply.text));
  if ('value' in reply) return String(reply.value);
  const [first] = reply.items;
  return first ? `[${briefReply(first)}${reply.items.length > 1 ? ', …' : ''}]` : '[]';
}
