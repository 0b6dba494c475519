/** What `fix` does about a slot that is half moved, that nobody has, or that several have. */
import {
  address,
  ask,
  complaint,
  type Conversation,
  demand,
  failed,
  Failure,
  itemsOf,
  type Tool,
} from './conversation';
import { TOOLS } from './messages';
import { countKeys, isServed, keysIn, moveKeys, moveSlot, setSlot } from './move-slot';
import { listSlots, type Member, type Roster } from './roster';

const addresses = (nodes: Iterable<Member>): string => [...nodes].map(address).join();

function requireAllMasters({ call }: Tool, { unreachableMasters }: Roster, task: string): void {
  if (unreachableMasters === 0 || call.switches.has('fix-with-unreachable-masters')) return;
  throw new Failure(
    `*** Fixing ${task} with ${unreachableMasters} unreachable masters is dangerous: redis-cli will assume that slots about masters that are not reachable are not covered, and will try to reassign them to the reachable nodes. This can cause data loss and is rarely what you want to do. If you really want to proceed use the --cluster-fix-with-unreachable-masters option.`,
  );
}

function* withMostKeys(nodes: readonly Member[], slot: number): Conversation<Member> {
  const counts: number[] = [];
  for (const node of nodes) counts.push(yield* countKeys(node, slot));
  const most = nodes[counts.indexOf(Math.max(...counts))];
  if (!most) throw new Failure("[ERR] Can't select a slot owner. Impossible to fix.");
  return most;
}

/** The node claims the slot under a new epoch, so that its claim beats any other. */
function* claim(node: Member, slot: number, stable = false): Conversation {
  yield* demand(node, ['MULTI']);
  yield* ask(node, ['CLUSTER', 'DELSLOTS', slot]);
  yield* ask(node, ['CLUSTER', 'ADDSLOTS', slot]);
  if (stable) yield* ask(node, ['CLUSTER', 'SETSLOT', slot, 'STABLE']);
  yield* ask(node, ['CLUSTER', 'BUMPEPOCH']);
  const [, added] = itemsOf(yield* demand(node, ['EXEC']));
  if (added && failed(added)) throw new Failure(complaint(node, added));
  node.slots.add(slot);
}

function* cede(node: Member, slot: number, owner: Member): Conversation {
  const heard = yield* ask(node, ['CLUSTER', 'DELSLOTS', slot]);
  if (failed(heard) && (yield* isServed(node, slot))) throw new Failure(complaint(node, heard));
  node.slots.delete(slot);
  yield* setSlot(node, slot, 'NODE', owner);
}

interface OpenSlot {
  slot: number;
  owner: Member;
  migrating: Member[];
  importing: Member[];
}

/** Finds who has a part in the slot, and leaves it with one owner. A node with stray keys counts as importing. */
function* investigate({ screen }: Tool, masters: readonly Member[], slot: number): Conversation<OpenSlot> {
  const owners: Member[] = [];
  for (const node of masters) {
    const stray = !node.slots.has(slot) && (yield* countKeys(node, slot)) > 0;
    if (stray) screen.warn(`*** Found keys about slot ${slot} in non-owner node ${address(node)}!`);
    if (stray || node.slots.has(slot)) owners.push(node);
  }
  let owner = owners.length === 1 ? owners[0] : undefined;

  const migrating = new Set<Member>();
  const importing = new Set<Member>();
  for (const node of masters) {
    if (node.migrating.has(slot)) migrating.add(node);
    else if (node.importing.has(slot)) importing.add(node);
    else if (node !== owner && (yield* countKeys(node, slot)) > 0) {
      screen.warn(`*** Found keys about slot ${slot} in node ${address(node)}!`);
      importing.add(node);
    }
  }
  if (migrating.size > 0) screen.print(`Set as migrating in: ${addresses(migrating)}`);
  if (importing.size > 0) screen.print(`Set as importing in: ${addresses(importing)}`);

  if (!owner) {
    screen.print('>>> No single clear owner for the slot, selecting an owner by # of keys...');
    owner = yield* withMostKeys(masters, slot);
    screen.warn(`*** Configuring ${address(owner)} as the slot owner`);
    yield* setSlot(owner, slot, 'STABLE');
    yield* claim(owner, slot);
    migrating.delete(owner);
    importing.delete(owner);
    for (const rival of owners.length > 1 ? owners : []) {
      if (rival === owner) continue;
      yield* cede(rival, slot, owner);
      yield* setSlot(rival, slot, 'IMPORTING', owner);
      migrating.delete(rival);
      importing.add(rival);
    }
  }
  return { slot, owner, migrating: [...migrating], importing: [...importing] };
}

/** Nobody is migrating, so the keys that strayed go back to the owner. */
function* gatherKeys(
  tool: Tool,
  masters: readonly Member[],
  { slot, owner, importing }: OpenSlot,
): Conversation {
  tool.screen.print(`>>> Case 2: Moving all the ${slot} slot keys to its owner ${address(owner)}`);
  for (const source of importing) {
    if (source === owner) continue;
    yield* moveKeys(tool, { slot, source, target: owner });
    tool.screen.print(`>>> Setting ${slot} as STABLE in ${address(source)}`);
    yield* setSlot(source, slot, 'STABLE');
  }
  for (const node of masters) if (node !== owner) yield* setSlot(node, slot, 'NODE', owner);
}

/** Several nodes are importing, and none has keys yet. The source's choice among them stands. */
function* pickImporter(tool: Tool, masters: readonly Member[], open: OpenSlot, source: Member): Conversation {
  const { slot, importing } = open;
  const target = importing.find(({ id }) => id === source.migrating.get(slot));
  if (target) {
    tool.screen.print(
      `>>> Case 3: Moving slot ${slot} from ${address(source)} to ${address(target)} and closing it on all the other importing nodes.`,
    );
    yield* moveSlot(tool, masters, { slot, source, target });
  } else {
    tool.screen.print(`>>> Case 3: Closing slot ${slot} on both migrating and importing nodes.`);
    yield* setSlot(source, slot, 'STABLE');
  }
  for (const node of importing) if (node !== target) yield* setSlot(node, slot, 'STABLE');
}

function* holdNoKeys(nodes: readonly Member[], slot: number): Conversation<boolean> {
  for (const node of nodes) if ((yield* countKeys(node, slot)) > 0) return false;
  return true;
}

/** False if it knows no way to. */
export function* closeSlot(tool: Tool, roster: Roster, slot: number): Conversation<boolean> {
  const { screen } = tool;
  const { masters } = roster;
  requireAllMasters(tool, roster, 'open slots');
  screen.print(`>>> Fixing open slot ${slot}`);
  const open = yield* investigate(tool, masters, slot);
  const { owner, migrating, importing } = open;
  const source = migrating.length === 1 ? migrating[0] : undefined;

  if (source && importing.length === 1) {
    const target = importing[0]!;
    screen.print(`>>> Case 1: Moving slot ${slot} from ${address(source)} to ${address(target)}`);
    yield* moveSlot(tool, masters, { slot, source, target });
  } else if (migrating.length === 0 && importing.length > 0) yield* gatherKeys(tool, masters, open);
  else if (source && importing.length > 1 && (yield* holdNoKeys(importing, slot)))
    yield* pickImporter(tool, masters, open, source);
  else if (source && importing.length === 0 && (source === owner || (yield* holdNoKeys([source], slot)))) {
    screen.print(`>>> Case 4: Closing slot ${slot} on ${address(source)}`);
    yield* setSlot(source, slot, 'STABLE');
  } else {
    screen.warn(
      `[ERR] Sorry, redis-cli can't fix this slot yet (work in progress). Slot is set as migrating in ${addresses(migrating)}, as importing in ${addresses(importing)}, owner is ${address(owner)}`,
    );
    return false;
  }
  return true;
}

/** By how many masters hold keys of the slot: none, one or more. */
const UNCOVERED = [
  ['no keys across the cluster', 'covering with a random node'],
  ['keys in just one node', 'covering with those nodes'],
  ['keys in multiple nodes', 'moving keys into a single node'],
] as const;

function* cover(
  tool: Tool,
  masters: readonly Member[],
  slot: number,
  holders: readonly Member[],
): Conversation {
  if (holders.length <= 1) {
    const owner = holders[0] ?? masters[tool.random.below(masters.length)]!;
    tool.screen.list(`>>> Covering slot ${slot} with ${address(owner)}`);
    return yield* claim(owner, slot);
  }
  const target = yield* withMostKeys(holders, slot);
  tool.screen.list(`>>> Covering slot ${slot} moving keys to ${address(target)}`);
  yield* claim(target, slot, true);
  for (const source of holders) {
    if (source === target) continue;
    yield* setSlot(source, slot, 'NODE', target);
    yield* setSlot(source, slot, 'IMPORTING', target);
    yield* moveKeys(tool, { slot, source, target });
    yield* setSlot(source, slot, 'STABLE');
  }
}

export function* coverSlots(tool: Tool, roster: Roster, slots: readonly number[]): Conversation {
  const { screen, call } = tool;
  requireAllMasters(tool, roster, 'slots coverage');
  if (roster.masters.length === 0) throw new Failure("[ERR] Can't select a slot owner. Impossible to fix.");
  screen.print('>>> Fixing slots coverage...');
  const groups = UNCOVERED.map(() => new Map<number, Member[]>());
  for (const slot of slots) {
    const holders: Member[] = [];
    for (const node of roster.masters) if ((yield* keysIn(node, slot, 1)).length > 0) holders.push(node);
    groups[Math.min(holders.length, 2)]!.set(slot, holders);
  }
  for (const [index, [have, remedy]] of UNCOVERED.entries()) {
    const group = groups[index]!;
    if (group.size === 0) continue;
    screen.print(`The following uncovered slots have ${have}:\n${listSlots(group.keys())}`);
    const question = `Fix these slots by ${remedy}? (type 'yes' to accept): `;
    if (!call.switches.has('yes')) throw new Failure(question, TOOLS.sayYes);
    screen.print(`${question}yes`);
    for (const [slot, holders] of group) yield* cover(tool, roster.masters, slot, holders);
  }
}

export function* settleOwners(
  tool: Tool,
  masters: readonly Member[],
  owners: Member[],
  slot: number,
): Conversation {
  tool.screen.print(`>>> Fixing multiple owners for slot ${slot}...`);
  const target = yield* withMostKeys(owners, slot);
  tool.screen.print(`>>> Setting slot ${slot} owner: ${address(target)}`);
  yield* claim(target, slot);
  for (const source of masters) {
    if (source === target) continue;
    const keys = yield* countKeys(source, slot);
    yield* cede(source, slot, target);
    if (keys > 0) yield* moveKeys(tool, { slot, source, target });
  }
}
