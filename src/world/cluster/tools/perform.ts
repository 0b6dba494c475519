import { check, info } from './check';
import { type Conversation, Failure, sleep, type Tool } from './conversation';
import { create } from './create';
import { addNode, deleteNode } from './membership';
import { moveRange, rebalance, reshard } from './reshard';

const TOOLS = {
  create,
  check,
  info,
  fix: check,
  reshard,
  rebalance,
  'add-node': addNode,
  'del-node': deleteNode,
  move: moveRange,
};

const MOVERS = new Set(['reshard', 'rebalance', 'move', 'fix']);
/** Replicas hear of a move by gossip. Nobody types the next tool before they have, but a script would. */
const AFTERWARDS = 100_000;

/** From start to exit. Returns whether the exit status is 0. */
export function* perform(tool: Tool): Conversation<boolean> {
  const { call, screen } = tool;
  try {
    if (call.name !== 'stop') yield* TOOLS[call.name](tool);
    if (MOVERS.has(call.name)) yield* sleep(AFTERWARDS);
    return true;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (error.message) screen.warn(error.message);
    if (error.advice) screen.advise(error.advice);
    return false;
  } finally {
    screen.endList();
  }
}
