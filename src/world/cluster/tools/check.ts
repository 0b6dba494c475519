/** `info`, `check` and `fix`. The last is a check that mends what it finds. */
import { SLOTS } from '../../../engine/cluster/key-slot';
import { slotsFrom } from './ranges';
import { address, type Conversation, demand, Failure, numberOf, type Tool } from './conversation';
import { closeSlot, coverSlots, settleOwners } from './fix';
import { countKeys } from './move-slot';
import { agree, describe, loadRoster, type Member, replicasOf, type Roster } from './roster';

export function* info(tool: Tool): Conversation<Roster> {
  const roster = yield* loadRoster(tool, tool.call.ports[0]!);
  let total = 0;
  for (const master of roster.masters) {
    const keys = numberOf(yield* demand(master, ['DBSIZE']));
    const replicas = replicasOf(roster.members, master).length;
    tool.screen.print(
      `${address(master)} (${master.id.slice(0, 8)}...) -> ${keys} keys | ${master.slots.size} slots | ${replicas} slaves.`,
    );
    total += keys;
  }
  tool.screen.print(`[OK] ${total} keys in ${roster.masters.length} masters.`);
  tool.screen.print(`${(total / SLOTS).toFixed(2)} keys per slot on average.`);
  return roster;
}

export function* check(tool: Tool): Conversation {
  const roster = yield* info(tool);
  if (!(yield* inspect(tool, roster))) throw new Failure('');
}

/** Returns whether it found nothing wrong or, as `fix`, nothing that it could not mend. */
export function* inspect(tool: Tool, roster: Roster, quiet = false): Conversation<boolean> {
  const { screen, call } = tool;
  const { members } = roster;
  screen.print(`>>> Performing Cluster Check (using node ${address(members[0]!)})`);
  if (!quiet) for (const member of members) screen.print(describe(members, member));
  const agreed = yield* agree(members);
  if (agreed) screen.print('[OK] All nodes agree about slots configuration.');
  else screen.warn("[ERR] Nodes don't agree about configuration!");

  const closed = yield* checkOpenSlots(tool, roster);
  const covered = yield* checkCoverage(tool, roster);
  const single = !call.switches.has('search-multiple-owners') || (yield* checkOwners(tool, roster));
  return (agreed || call.name === 'fix') && closed && covered && single;
}

function* checkOpenSlots(tool: Tool, roster: Roster): Conversation<boolean> {
  const { screen, call } = tool;
  screen.print('>>> Check for open slots...');
  const open = new Set<number>();
  for (const member of roster.members) {
    for (const state of ['migrating', 'importing'] as const) {
      const slots = [...member[state].keys()];
      if (slots.length > 0)
        screen.warn(`[WARNING] Node ${address(member)} has slots in ${state} state ${slots.join()}.`);
      for (const slot of slots) open.add(slot);
    }
  }
  if (open.size === 0) return true;
  screen.warn(`[WARNING] The following slots are open: ${[...open].join()}.`);
  if (call.name !== 'fix') return false;
  for (const slot of open) if (!(yield* closeSlot(tool, roster, slot))) return false;
  return true;
}

function* checkCoverage(tool: Tool, roster: Roster): Conversation<boolean> {
  const { screen, call } = tool;
  screen.print('>>> Check slots coverage...');
  const covered = new Set(roster.members.flatMap(({ slots }) => [...slots]));
  if (covered.size === SLOTS) {
    screen.print(`[OK] All ${SLOTS} slots covered.`);
    return true;
  }
  screen.warn(`[ERR] Not all ${SLOTS} slots are covered by nodes.\n`);
  const uncovered = slotsFrom(0, SLOTS - 1).filter((slot) => !covered.has(slot));
  if (call.name === 'fix') yield* coverSlots(tool, roster, uncovered);
  return call.name === 'fix';
}

/** A master that holds keys of a slot counts as one of its owners. */
function* checkOwners(tool: Tool, { masters }: Roster): Conversation<boolean> {
  const { screen, call } = tool;
  screen.print('>>> Check for multiple slot owners...');
  let single = true;
  for (let slot = 0; slot < SLOTS; slot++) {
    const owners: Member[] = [];
    for (const master of masters)
      if (master.slots.has(slot) || (yield* countKeys(master, slot)) > 0) owners.push(master);
    if (owners.length <= 1) continue;
    screen.warn(`[WARNING] Slot ${slot} has ${owners.length} owners:`);
    for (const owner of owners) screen.warn(`    ${address(owner)}`);
    single &&= call.name === 'fix';
    try {
      if (single) yield* settleOwners(tool, masters, owners, slot);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      throw new Failure(`${error.message}\nFailed to fix multiple owners for slot ${slot}`);
    }
  }
  if (single) screen.print('[OK] No multiple owners found.');
  return single;
}
