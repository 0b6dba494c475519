/** What a tool knows of the cluster: each node that it could reach, as that node describes itself. */
import { toRanges } from '../../../engine/cluster/ranges';
import { parseRange, slotsFrom } from './ranges';
import { portIn } from './call';
import {
  address,
  ask,
  complaint,
  type Conversation,
  demand,
  failed,
  Failure,
  sleep,
  textOf,
  type Tool,
} from './conversation';
import { TOOLS } from './messages';

export interface Member {
  id: string;
  port: number;
  /** Without `myself`. */
  flags: string[];
  /** The ID of its master. */
  master: string | null;
  slots: Set<number>;
  /** By slot, the ID of the node at the other end. */
  migrating: Map<number, string>;
  importing: Map<number, string>;
}

export interface Roster {
  /** The first is the one that the tool was pointed at. */
  members: Member[];
  masters: Member[];
  unreachableMasters: number;
}

const SECOND = 1_000_000;
const JOIN_SECONDS = 60;

/** The lines of `CLUSTER NODES`. Slots stay as text, since only a node's own are ever expanded. */
function linesOf(
  text: string,
): { id: string; port: number; flags: string[]; master: string; slots: string[] }[] {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const [id = '', at = '', flags = '', master = '-', , , , , ...slots] = line.split(' ');
      return { id, port: Number(/:(\d+)@/.exec(at)?.[1]), flags: flags.split(','), master, slots };
    });
}

function selfIn(text: string, port: number): Member {
  const own = linesOf(text).find(({ flags }) => flags.includes('myself'))!;
  const member: Member = {
    id: own.id,
    port,
    flags: own.flags.filter((flag) => flag !== 'myself'),
    master: own.master === '-' ? null : own.master,
    slots: new Set(),
    migrating: new Map(),
    importing: new Map(),
  };
  for (const word of own.slots) {
    const [, open, way, peer] = /^\[(\d+)-([<>])-(\w+)\]$/.exec(word) ?? [];
    if (peer) (way === '>' ? member.migrating : member.importing).set(Number(open), peer);
    else for (const slot of slotsFrom(...parseRange(word)!)) member.slots.add(slot);
  }
  return member;
}

/** Connects to a cluster node, and returns its `CLUSTER NODES`. */
function* approach(port: number): Conversation<string> {
  if (!textOf(yield* demand({ port }, ['INFO'])).includes('cluster_enabled:1'))
    throw new Failure(`[ERR] Node ${address({ port })} is not configured as a cluster node.`);
  return textOf(yield* demand({ port }, ['CLUSTER', 'NODES']));
}

/** A node that is about to join must have no keys and know nobody. */
export function* loadNewcomer(port: number): Conversation<Member> {
  const node = selfIn(yield* approach(port), port);
  const empty =
    !textOf(yield* demand(node, ['INFO'])).includes('db0:') &&
    textOf(yield* demand(node, ['CLUSTER', 'INFO'])).includes('cluster_known_nodes:1\r');
  if (empty) return node;
  throw new Failure(
    `[ERR] Node ${address(node)} is not empty. Either the node already knows other nodes (check with CLUSTER NODES) or contains some key in database 0.`,
  );
}

export function* loadRoster({ screen }: Tool, port: number): Conversation<Roster> {
  const text = yield* approach(port);
  const members = [selfIn(text, port)];
  let unreachableMasters = 0;
  for (const other of linesOf(text)) {
    if (other.flags.includes('myself')) continue;
    let member: Member | null = null;
    if (other.port > 0) {
      const heard = yield* ask(other, ['CLUSTER', 'NODES']);
      if (failed(heard)) screen.warn(complaint(other, heard));
      else member = selfIn(textOf(heard), other.port);
    }
    if (member && !other.flags.includes('fail') && !other.flags.includes('noaddr')) members.push(member);
    else if (!other.flags.includes('slave')) unreachableMasters++;
  }
  for (const member of members) {
    if (member.master !== null && !members.some(({ id }) => id === member.master))
      screen.warn(`*** WARNING: ${address(member)} claims to be slave of unknown node ID ${member.master}.`);
  }
  return { members, masters: members.filter(({ master }) => master === null), unreachableMasters };
}

/** By its ID, or by its port. */
export function find(among: readonly Member[], name: string): Member | undefined {
  return among.find(({ id, port }) => id === name.toLowerCase() || port === portIn(name));
}

export const replicasOf = (members: readonly Member[], { id }: Member): Member[] =>
  members.filter(({ master }) => master === id);

export const listSlots = (slots: Iterable<number>): string =>
  toRanges(slots)
    .map(([first, last]) => (first === last ? `[${first}]` : `[${first}-${last}]`))
    .join(',');

export function describe(members: readonly Member[], node: Member, indent = ''): string {
  const replicas = replicasOf(members, node).length;
  return [
    `${node.master === null ? 'M' : 'S'}: ${node.id} ${address(node)}`,
    `   slots:${listSlots(node.slots)} (${node.slots.size} slots) ${node.flags.join(',')}`,
    ...(node.master === null ? [] : [`   replicates ${node.master}`]),
    ...(replicas > 0 ? [`   ${replicas} additional replica(s)`] : []),
  ]
    .map((line) => indent + line)
    .join('\n');
}

/** Whether every node gives every slot the same owner. */
export function* agree(members: readonly Member[]): Conversation<boolean> {
  if (members.length <= 1) return true;
  let first: string | undefined;
  for (const member of members) {
    const heard = yield* ask(member, ['CLUSTER', 'NODES']);
    const claims = linesOf(failed(heard) ? '' : textOf(heard)).flatMap(({ id, slots }) => {
      const owned = slots.filter((word) => !word.startsWith('['));
      return owned.length > 0 ? [`${id}:${owned.join()}`] : [];
    });
    const signature = claims.sort().join('|');
    first ??= signature;
    if (signature === '' || signature !== first) return false;
  }
  return true;
}

/** `CLUSTER MEET` introduces a node to one other. Gossip does the rest, in its own time. */
export function* awaitJoin({ screen }: Tool, members: readonly Member[]): Conversation {
  yield* sleep(SECOND);
  screen.print('Waiting for the cluster to join');
  let dots = '';
  while (!(yield* agree(members))) {
    dots += '.';
    if (dots.length === JOIN_SECONDS) throw new Failure(dots, TOOLS.neverJoined);
    yield* sleep(SECOND);
  }
  screen.print(dots);
}
