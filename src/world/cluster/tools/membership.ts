/** `add-node` and `del-node`. Neither moves a slot. */
import { inspect } from './check';
import {
  address,
  ask,
  type Conversation,
  demand,
  failed,
  Failure,
  itemsOf,
  textOf,
  type Tool,
} from './conversation';
import { TOOLS } from './messages';
import { awaitJoin, find, loadNewcomer, loadRoster, type Member, replicasOf, type Roster } from './roster';

function leastReplicated(members: readonly Member[], masters: readonly Member[]): Member | undefined {
  return masters.toSorted((a, b) => replicasOf(members, a).length - replicasOf(members, b).length)[0];
}

function chooseMaster({ call, screen }: Tool, { members, masters }: Roster): Member {
  const master = call.node === null ? leastReplicated(members, masters) : find(members, call.node);
  if (!master) throw new Failure(`[ERR] No such master ID ${call.node}`, TOOLS.portForId);
  if (call.node === null) screen.print(`Automatically selected master ${address(master)}`);
  return master;
}

function* copyFunctions({ screen }: Tool, from: Member, to: Member): Conversation {
  screen.print('>>> Getting functions from cluster');
  const dump = yield* ask(from, ['FUNCTION', 'DUMP']);
  if (failed(dump)) {
    return screen.print(
      `>>> Failed retrieving Functions from the cluster, skip this step as Redis version do not support function command (error = '${textOf(dump)}')`,
    );
  }
  screen.print(`>>> Send FUNCTION LIST to ${address(to)} to verify there is no functions in it`);
  if (itemsOf(yield* demand(to, ['FUNCTION', 'LIST'])).length > 0) {
    throw new Failure(
      '>>> New node already contains functions and can not be added to the cluster. Use FUNCTION FLUSH and try again.',
    );
  }
  screen.print(`>>> Send FUNCTION RESTORE to ${address(to)}`);
  yield* demand(to, ['FUNCTION', 'RESTORE', textOf(dump)]);
}

export function* addNode(tool: Tool): Conversation {
  const { call, screen } = tool;
  const [port = 0, known = 0] = call.ports;
  screen.print(`>>> Adding node ${address({ port })} to cluster ${address({ port: known })}`);
  const roster = yield* loadRoster(tool, known);
  if (!(yield* inspect(tool, roster))) throw new Failure('');
  const master = call.switches.has('slave') ? chooseMaster(tool, roster) : null;
  const node = yield* loadNewcomer(port);
  if (!master) yield* copyFunctions(tool, roster.members[0]!, node);

  screen.print(`>>> Send CLUSTER MEET to node ${address(node)} to make it join the cluster.`);
  yield* demand(node, ['CLUSTER', 'MEET', '127.0.0.1', known]);
  if (master) {
    yield* awaitJoin(tool, [...roster.members, node]);
    screen.print(`>>> Configure node as replica of ${address(master)}.`);
    yield* demand(node, ['CLUSTER', 'REPLICATE', master.id]);
  }
  screen.print('[OK] New node added correctly.');
}

export function* deleteNode(tool: Tool): Conversation {
  const { call, screen } = tool;
  const known = call.ports[0]!;
  screen.print(`>>> Removing node ${call.node} from cluster ${address({ port: known })}`);
  const { members, masters } = yield* loadRoster(tool, known);
  const node = find(members, call.node!);
  if (!node) throw new Failure(`[ERR] No such node ID ${call.node}`, TOOLS.portForId);
  if (node.slots.size > 0)
    throw new Failure(`[ERR] Node ${address(node)} is not empty! Reshard data away and try again.`);

  screen.print('>>> Sending CLUSTER FORGET messages to the cluster...');
  const heir = leastReplicated(
    members,
    masters.filter((master) => master !== node),
  );
  for (const other of members) {
    if (other === node) continue;
    if (other.master === node.id && heir) {
      screen.print(`>>> ${address(other)} as replica of ${address(heir)}`);
      yield* demand(other, ['CLUSTER', 'REPLICATE', heir.id]);
    }
    yield* demand(other, ['CLUSTER', 'FORGET', node.id]);
  }
  screen.print('>>> Sending CLUSTER RESET SOFT to the deleted node.');
  yield* demand(node, ['CLUSTER', 'RESET', 'SOFT']);
}
