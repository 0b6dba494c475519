import { SLOTS } from '../../../engine/cluster/key-slot';
import type { Random } from '../../../engine/machine/random';
import { type Range, slotsFrom } from './ranges';
import { inspect } from './check';
import { address, ask, type Conversation, demand, Failure, type Tool } from './conversation';
import { TOOLS } from './messages';
import { awaitJoin, describe, loadNewcomer, loadRoster, type Member } from './roster';

/** Each range ends where the running total rounds to. `redis-cli` keeps that total in single precision. */
export function splitSlots(masters: number): Range[] {
  const share = Math.fround(SLOTS / masters);
  const ranges: Range[] = [];
  for (let total = share; ranges.length < masters; total = Math.fround(total + share)) {
    const first = (ranges.at(-1)?.[1] ?? -1) + 1;
    ranges.push([first, ranges.length === masters - 1 ? SLOTS - 1 : Math.round(total - 1)]);
  }
  return ranges;
}

function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const left = [...items];
  return items.map(() => left.splice(random.below(left.length), 1)[0]!);
}

/** Each master gets its share of the spare nodes in turn, and then one more while any are left. */
function assignReplicas({ call, screen, random }: Tool, masters: Member[], spare: Member[]): void {
  if (spare.length === 0) return;
  const due = masters.flatMap((master) => Array<Member>(call.replicas).fill(master));
  const served = spare.map((_, index) => due[index] ?? masters[(index - due.length) % masters.length]!);
  served.forEach((master, index) => {
    if (index >= due.length && (index - due.length) % masters.length === 0)
      screen.print('Adding extra replicas...');
    screen.print(`Adding replica ${address(spare[(index + 1) % spare.length]!)} to ${address(master)}`);
  });

  // It swaps replicas at random to get them off their masters' hosts. With one address for all, that only shuffles them.
  screen.print('>>> Trying to optimize slaves allocation for anti-affinity');
  screen.print('[WARNING] Some slaves are in the same host as their master');
  (call.tidy ? served : shuffled(served, random)).forEach(({ id }, index) => (spare[index]!.master = id));
}

export function* create(tool: Tool): Conversation {
  const { call, screen } = tool;
  const nodes: Member[] = [];
  for (const port of call.ports) nodes.push(yield* loadNewcomer(port));
  const masters = nodes.slice(0, Math.floor(nodes.length / (call.replicas + 1)));
  const replicas = nodes.slice(masters.length);
  if (masters.length < 3) {
    throw new Failure(
      [
        '*** ERROR: Invalid configuration for cluster creation.',
        '*** Redis Cluster requires at least 3 master nodes.',
        `*** This is not possible with ${nodes.length} nodes and ${call.replicas} replicas per node.`,
        `*** At least ${3 * (call.replicas + 1)} nodes are required.`,
      ].join('\n'),
    );
  }

  screen.print(`>>> Performing hash slots allocation on ${nodes.length} nodes...`);
  splitSlots(masters.length).forEach(([first, last], index) => {
    screen.print(`Master[${index}] -> Slots ${first} - ${last}`);
    masters[index]!.slots = new Set(slotsFrom(first, last));
  });
  assignReplicas(tool, masters, replicas);
  for (const master of masters) screen.print(describe([], master));
  for (const node of replicas) screen.print(`S: ${node.id} ${address(node)}\n   replicates ${node.master}`);
  if (!call.switches.has('yes'))
    throw new Failure("Can I set the above configuration? (type 'yes' to accept): ", TOOLS.sayYes);

  for (const master of masters) yield* demand(master, ['CLUSTER', 'ADDSLOTS', ...master.slots]);
  screen.print('>>> Nodes configuration updated');
  screen.print('>>> Assign a different config epoch to each node');
  for (const [index, node] of nodes.entries()) yield* ask(node, ['CLUSTER', 'SET-CONFIG-EPOCH', index + 1]);
  screen.print('>>> Sending CLUSTER MEET messages to join the cluster');
  const first = call.ports[0]!;
  for (const node of nodes.slice(1)) yield* demand(node, ['CLUSTER', 'MEET', '127.0.0.1', first]);
  yield* awaitJoin(tool, nodes);
  for (const node of replicas) yield* ask(node, ['CLUSTER', 'REPLICATE', node.master!]);
  yield* inspect(tool, yield* loadRoster(tool, first));
}
