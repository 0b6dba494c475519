/** The tools that move slots. They differ only in how they choose them. */
import { SLOTS } from '../../../engine/cluster/key-slot';
import { ascending, slotsFrom } from './ranges';
import { inspect } from './check';
import { address, type Conversation, Failure, type Tool } from './conversation';
import { TOOLS } from './messages';
import { type Move, moveSlot } from './move-slot';
import { describe, find, loadRoster, type Member, type Roster } from './roster';

function* loadSound(tool: Tool, task: string, quiet: boolean): Conversation<Roster> {
  const port = tool.call.ports[0]!;
  const roster = yield* loadRoster(tool, port);
  if (yield* inspect(tool, roster, quiet)) return roster;
  throw new Failure(`*** Please fix your cluster problems before ${task}`, TOOLS.tryFix(port));
}

function masterNamed({ masters }: Roster, name: string): Member {
  const master = find(masters, name);
  if (master) return master;
  throw new Failure(
    `*** The specified node (${name}) is not known or not a master, please retry.`,
    TOOLS.portForId,
  );
}

/** Sources give their lowest slots, in proportion to their size. The largest rounds up and the others down. */
function plan(sources: readonly Member[], target: Member, count: number): Move[] {
  const total = sources.reduce((sum, { slots }) => sum + slots.size, 0);
  return sources
    .toSorted((a, b) => b.slots.size - a.slots.size)
    .flatMap((source, index) => {
      // In single precision, as `redis-cli` has it.
      const share = Math.fround(Math.fround(count / total) * source.slots.size);
      const slots = ascending(source.slots).slice(0, index === 0 ? Math.ceil(share) : Math.floor(share));
      return slots.map((slot) => ({ slot, source, target }));
    })
    .slice(0, count);
}

export function* reshard(tool: Tool): Conversation {
  const { call, screen } = tool;
  const roster = yield* loadSound(tool, 'resharding', false);
  const { members, masters } = roster;
  const target = masterNamed(roster, call.node!);
  const named = call.from.includes('all')
    ? null
    : new Set(call.from.map((name) => masterNamed(roster, name)));
  if (named?.delete(target)) screen.warn('*** It is not possible to use the target node as source node.');
  const sources = named ? [...named] : masters.filter((master) => master !== target);
  if (sources.length === 0) throw new Failure('*** No source nodes given, operation aborted.');

  screen.print(`\nReady to move ${call.slots} slots.\n  Source nodes:`);
  for (const source of sources) screen.print(describe(members, source, '    '));
  screen.print(`  Destination node:\n${describe(members, target, '    ')}\n  Resharding plan:`);
  const moves = plan(sources, target, call.slots);
  for (const { slot, source } of moves) screen.list(`    Moving slot ${slot} from ${source.id}`);
  screen.endList();
  if (!call.switches.has('yes'))
    throw new Failure('Do you want to proceed with the proposed reshard plan (yes/no)? ', TOOLS.sayYes);
  for (const move of moves) yield* moveSlot(tool, masters, move);
}

/** `redis-cli` has no way to name the slots, which dragging a range needs. */
export function* moveRange(tool: Tool): Conversation {
  const roster = yield* loadSound(tool, 'resharding', true);
  const target = masterNamed(roster, String(tool.call.ports[0]));
  const slots = slotsFrom(...tool.call.range!).filter((slot) => !target.slots.has(slot));
  if (slots.length === 0) tool.screen.advise(TOOLS.alreadyThere);
  for (const slot of slots) {
    const source = roster.masters.find((master) => master.slots.has(slot))!;
    yield* moveSlot(tool, roster.masters, { slot, source, target });
  }
}

interface Account {
  node: Member;
  weight: number;
  /** How many slots it has too many. */
  surplus: number;
}

function weigh({ call }: Tool, { masters }: Roster): Account[] {
  const weights = new Map<Member, number>();
  for (const [name, weight] of call.weights) {
    const node = find(masters, name) ?? masters.find(({ id }) => id.startsWith(name.toLowerCase()));
    if (!node) throw new Failure(`*** No such master node ${name}`, TOOLS.portForId);
    weights.set(node, weight);
  }
  return masters
    .filter(({ slots }) => slots.size > 0 || call.switches.has('use-empty-masters'))
    .map((node) => ({ node, weight: weights.get(node) ?? 1, surplus: 0 }));
}

function isOffBalance({ node, surplus }: Account, threshold: number): boolean {
  const { size } = node.slots;
  return threshold > 0 && (size > 0 ? (100 * Math.abs(surplus)) / size > threshold : surplus < -1);
}

export function* rebalance(tool: Tool): Conversation {
  const { call, screen } = tool;
  const roster = yield* loadSound(tool, 'rebalancing', true);
  const accounts = weigh(tool, roster);
  const total = accounts.reduce((sum, { weight }) => sum + weight, 0);
  if (total === 0) throw new Failure('', TOOLS.weightless);
  for (const account of accounts)
    account.surplus =
      account.node.slots.size - Math.floor(Math.fround(Math.fround(SLOTS / total) * account.weight));
  if (!accounts.some((account) => isOffBalance(account, call.threshold)))
    return screen.print(
      `*** No rebalancing needed! All nodes are within the ${call.threshold.toFixed(2)}% threshold.`,
    );

  // The shares were rounded down, so a few slots are left over. Those that are taking slots take these too.
  const takers = accounts.filter(({ surplus }) => surplus <= 0);
  const leftOver = accounts.reduce((sum, { surplus }) => sum + surplus, 0);
  for (let slot = 0; slot < leftOver && takers.length > 0; slot++) takers[slot % takers.length]!.surplus--;
  accounts.sort((a, b) => a.surplus - b.surplus);
  screen.print(`>>> Rebalancing across ${accounts.length} nodes. Total weight = ${total.toFixed(2)}`);

  while (accounts.length > 1) {
    const taker = accounts[0]!;
    const giver = accounts.at(-1)!;
    const count = Math.min(-taker.surplus, giver.surplus);
    if (count > 0) {
      screen.print(`Moving ${count} slots from ${address(giver.node)} to ${address(taker.node)}`);
      if (!call.switches.has('simulate'))
        for (const move of plan([giver.node], taker.node, count))
          yield* moveSlot(tool, roster.masters, move, true);
      screen.print(screen.tally('#', count));
      taker.surplus += count;
      giver.surplus -= count;
    }
    if (giver.surplus <= 0) accounts.pop();
    if (taker.surplus >= 0) accounts.shift();
  }
}
