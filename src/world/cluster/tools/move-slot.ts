/**
 * Moving one slot. The order keeps every key within reach throughout: the target learns that it is importing before
 * the source sends anyone there, and learns that it is the owner before the source disowns the slot.
 */
import { bytes } from '../../../engine/data/bytes';
import { show } from '../../../engine/data/display';
import {
  address,
  ask,
  complaint,
  type Conversation,
  demand,
  failed,
  Failure,
  type Heard,
  itemsOf,
  numberOf,
  requestOf,
  sleep,
  textOf,
  type Tool,
} from './conversation';
import { TOOLS } from './messages';
import type { Member } from './roster';

export interface Move {
  slot: number;
  source: Member;
  target: Member;
}

const NO_DIGEST = '0'.repeat(40);

export function* countKeys(node: Member, slot: number): Conversation<number> {
  return numberOf(yield* demand(node, ['CLUSTER', 'COUNTKEYSINSLOT', slot]));
}

export function* keysIn(node: Member, slot: number, most: number): Conversation<string[]> {
  return itemsOf(yield* demand(node, ['CLUSTER', 'GETKEYSINSLOT', slot, most])).map(textOf);
}

export function* setSlot(
  node: Member,
  slot: number,
  state: 'IMPORTING' | 'MIGRATING' | 'NODE' | 'STABLE',
  peer?: Member,
): Conversation {
  yield* demand(node, ['CLUSTER', 'SETSLOT', slot, state, ...(peer ? [peer.id] : [])]);
}

/** Whether this node believes that anyone has the slot. */
export function* isServed(node: Member, slot: number): Conversation<boolean> {
  return itemsOf(yield* demand(node, ['CLUSTER', 'SLOTS'])).some((range) => {
    const [first = 0, last = 0] = itemsOf(range).map(numberOf);
    return first <= slot && slot <= last;
  });
}

function* migrate(
  { call }: Tool,
  { source, target }: Move,
  keys: string[],
  replace: boolean,
): Conversation<Heard> {
  const words = ['MIGRATE', '127.0.0.1', target.port, '', 0, call.timeout, ...(replace ? ['REPLACE'] : [])];
  const request = requestOf([...words, 'KEYS', ...keys]);
  return yield { kind: 'send', port: source.port, request, micros: call.timeout * 1000 };
}

/** A `MIGRATE` that was cut short leaves a key on both nodes. The target's copy may go only if the two are equal. */
function* requireEqual({ screen }: Tool, { source, target }: Move, keys: string[]): Conversation {
  screen.warn('*** Checking key values on both nodes...');
  const here = itemsOf(yield* demand(source, ['DEBUG', 'DIGEST-VALUE', ...keys])).map(textOf);
  const there = itemsOf(yield* demand(target, ['DEBUG', 'DIGEST-VALUE', ...keys])).map(textOf);
  const differing = keys.filter(
    (_, at) => here[at] !== there[at] && here[at] !== NO_DIGEST && there[at] !== NO_DIGEST,
  );
  if (differing.length === 0) return;
  throw new Failure(
    [
      `*** Found ${differing.length} key(s) in both source node and target node having different values.`,
      `    Source node: ${address(source)}`,
      `    Target node: ${address(target)}`,
      '    Keys(s):',
      ...differing.map((key) => `    - ${show(bytes(key))}`),
      'Please fix the above key(s) manually and try again or relaunch the command ',
      'with --cluster-replace option to force key overriding.',
    ].join('\n'),
  );
}

function* moveBatch(tool: Tool, move: Move, keys: string[]): Conversation {
  const { call, screen } = tool;
  const { slot, source, target } = move;
  let heard = yield* migrate(tool, move, keys, false);
  if (textOf(heard).includes('BUSYKEY')) {
    screen.warn('\n*** Target key exists');
    if (!call.switches.has('replace')) yield* requireEqual(tool, move, keys);
    screen.warn('*** Replacing target keys...');
    heard = yield* migrate(tool, move, keys, true);
  } else if (heard.type === 'error' && call.name === 'fix' && !(yield* isServed(source, slot))) {
    screen.warn(`*** Slot was not served, setting owner to node ${address(target)}.`);
    yield* setSlot(source, slot, 'NODE', target);
    heard = yield* migrate(tool, move, keys, false);
  }
  if (failed(heard)) throw new Failure(complaint(source, heard), TOOLS.tryFix(target.port));
}

/** Until the source has none left. Unless it is `quiet`, it prints a dot for each. */
export function* moveKeys(tool: Tool, move: Move, quiet = false): Conversation {
  const { call, screen } = tool;
  const { slot, source, target } = move;
  let moved = 0;
  try {
    for (let keys; (keys = yield* keysIn(source, slot, call.pipeline)).length > 0;) {
      yield* sleep(call.pause);
      yield* moveBatch(tool, move, keys);
      moved += keys.length;
    }
  } finally {
    if (!quiet)
      screen.list(
        `Moving slot ${slot} from ${address(source)} to ${address(target)}: ${screen.tally('.', moved)}`,
      );
  }
}

export function* moveSlot(tool: Tool, masters: readonly Member[], move: Move, quiet = false): Conversation {
  const { slot, source, target } = move;
  yield* setSlot(target, slot, 'IMPORTING', source);
  yield* setSlot(source, slot, 'MIGRATING', target);
  yield* sleep(tool.call.pause);
  yield* moveKeys(tool, move, quiet);
  yield* setSlot(target, slot, 'NODE', target);
  // A source that has already heard of losing its last slot is a replica by now.
  const heard = yield* ask(source, ['CLUSTER', 'SETSLOT', slot, 'NODE', target.id]);
  if (failed(heard) && !textOf(heard).includes('only with masters'))
    throw new Failure(complaint(source, heard));
  // Gossip would tell the others too, only later.
  for (const other of masters)
    if (other !== source && other !== target) yield* setSlot(other, slot, 'NODE', target);
  source.slots.delete(slot);
  target.slots.add(slot);
}
