/** Intersections, unions and differences of sets. A result is built as a real set, so it picks its encoding afresh. */
import type { Bytes } from '../data/bytes';
import { parseInt64 } from '../data/integer';
import type { Call, Handlers } from '../server/call';
import { SetTable, SetValue } from '../values/set';
import { error, nonNegative, positive, readOptions } from './arguments';
import { lookupsAreCheaper, storeResult } from './results';
import { replyWithMembers } from './set';

type Operand = SetValue | null;
type Operation = (sets: Operand[], result: SetValue) => void;

function operands({ db }: Call, keys: readonly Bytes[]): Operand[] {
  return keys.map((key) => db.read(key, 'set'));
}

/** Walks the smallest set, and tries the others from the smallest up. */
function intersection(sets: Operand[], limit = 0): Bytes[] {
  const present = sets.filter((set) => set !== null);
  if (present.length < sets.length) return [];
  const [smallest, ...others] = present.sort((a, b) => a.length - b.length);
  const common: Bytes[] = [];
  for (const member of smallest!.store.members()) {
    if (others.every((set) => set === smallest || set.store.has(member)) && common.push(member) === limit)
      break;
  }
  return common;
}

const unite: Operation = (sets, result) => {
  for (const set of sets) for (const member of set?.store.members() ?? []) result.add(member);
};

const subtract: Operation = ([first, ...rest], result) => {
  if (!first || rest.includes(first)) return;
  const others = rest.filter((set) => set !== null);
  if (lookupsAreCheaper([first, ...others].map((set) => set.length))) {
    others.sort((a, b) => b.length - a.length);
    for (const member of first.store.members())
      if (!others.some((set) => set.store.has(member))) result.add(member);
    return;
  }
  unite([first], result);
  for (const set of others) {
    if (result.length > 0) for (const member of set.store.members()) result.store.delete(member);
  }
};

function compute(call: Call, from: number, operation: Operation): SetValue {
  const sets = operands(call, call.args.slice(from));
  const { server } = call;
  const inTable =
    from === 1 &&
    server.machine.profile.traits.gathersInTable &&
    sets.some((set) => set && set.encoding !== 'intset');
  const result = inTable ? new SetValue(server, new SetTable(server.machine)) : SetValue.create(server);
  operation(sets, result);
  return result;
}

/** A result that turns out to be all integers is an intset, whatever it came from. */
function intersect(call: Call): SetValue {
  const { server } = call;
  const sets = operands(call, call.args.slice(2));
  const members = intersection(sets);
  const [smallest] = sets.filter((set) => set !== null).sort((a, b) => a.length - b.length);
  const integers =
    members.length <= server.limits['set-max-intset-entries'] &&
    members.every((each) => parseInt64(each) !== null);
  const result = integers ? SetValue.create(server) : SetValue.createLike(server, smallest!);
  for (const member of members) result.add(member);
  return result;
}

function answer(call: Call, operation: Operation): void {
  const result = compute(call, 1, operation);
  const members = result.store.members();
  call.server.machine.heap.release(result);
  replyWithMembers(call, members);
}

export const setAlgebraCommands: Handlers = {
  sinter: (call) => replyWithMembers(call, intersection(operands(call, call.args.slice(1)))),
  sunion: (call) => answer(call, unite),
  sdiff: (call) => answer(call, subtract),
  sinterstore: (call) => storeResult(call, intersect(call)),
  sunionstore: (call) => storeResult(call, compute(call, 2, unite)),
  sdiffstore: (call) => storeResult(call, compute(call, 2, subtract)),

  sintercard: (call) => {
    const { args, reply } = call;
    const end = 2 + positive(args[1]!, 'numkeys should be greater than 0');
    if (end > args.length) throw error("Number of keys can't be greater than number of args");
    let limit = 0;
    readOptions(args, end, { limit: (text) => (limit = nonNegative(text, "LIMIT can't be negative")) });
    reply.integer(intersection(operands(call, args.slice(2, end)), limit).length);
  },
};
