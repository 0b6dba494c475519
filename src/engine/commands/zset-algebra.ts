/** Unions, intersections and differences of sorted sets. A plain set may take part, with every score 1. */
import type { Bytes } from '../data/bytes';
import type { Call, Handlers } from '../server/call';
import { WRONG_TYPE } from '../server/database';
import type { Scored } from '../structures/range';
import type { ValueOf } from '../values/types';
import { SortedSetValue } from '../values/zset';
import { SkiplistSorted } from '../values/zset-skiplist';
import { double, keyword, long, nonNegative, readOptions, refuseIf } from './arguments';
import { lookupsAreCheaper, storeResult } from './results';
import { replyWithElements } from './zset';
import { fault } from '../protocol/errors';

class Operand {
  weight = 1;

  constructor(readonly value: ValueOf['set' | 'zset'] | null) {}

  get length(): number {
    return this.value?.length ?? 0;
  }

  /** A sorted set is read from its highest score down, so that each insert into a result is at the head. */
  elements(): Scored[] {
    if (this.value?.type === 'set') return this.value.store.members().map((member) => ({ member, score: 1 }));
    return this.value?.store.elements().reverse() ?? [];
  }

  score(member: Bytes): number | null {
    if (this.value?.type === 'set') return this.value.store.has(member) ? 1 : null;
    return this.value?.store.score(member) ?? null;
  }
}

/** Infinity minus infinity, or times zero, counts as zero. */
function orZero(score: number): number {
  return Number.isNaN(score) ? 0 : score;
}

const AGGREGATES = {
  sum: (total: number, score: number): number => orZero(total + score),
  min: (total: number, score: number): number => (score < total ? score : total),
  max: (total: number, score: number): number => (score > total ? score : total),
};

interface Request {
  operands: Operand[];
  aggregate: keyof typeof AGGREGATES;
  withScores: boolean;
  limit: number;
}

type Operation = (request: Request, result: SkiplistSorted) => void;
type Output = 'reply' | 'store' | 'count';

function readRequest(call: Call, output: Output, weighted: boolean): Request {
  const { args, db, name } = call;
  const countAt = output === 'store' ? 2 : 1;
  const count = long(args[countAt]!);
  if (count < 1) throw fault('noInputKeys', name);
  refuseIf(countAt + count >= args.length);
  const operands = args.slice(countAt + 1, countAt + 1 + count).map((key) => {
    const value = db.lookup(key);
    if (value && value.type !== 'set' && value.type !== 'zset') throw WRONG_TYPE;
    return new Operand(value);
  });

  const request: Request = { operands, aggregate: 'sum', withScores: false, limit: 0 };
  const weigh = (weights: Bytes[]): void =>
    operands.forEach(
      (operand, i) => (operand.weight = double(call, weights[i]!, 'weight value is not a float')),
    );
  readOptions(args, countAt + 1 + count, {
    weights: weighted && [count, weigh],
    aggregate: weighted && ((word) => (request.aggregate = keyword(word, 'sum', 'min', 'max'))),
    withscores: output === 'reply' && (() => (request.withScores = true)),
    limit: output === 'count' && ((text) => (request.limit = nonNegative(text, "LIMIT can't be negative"))),
  });
  return request;
}

/** Also the order in which scores are added up, which shows in their last digits. */
function smallestFirst(operands: Operand[]): Operand[] {
  return operands.toSorted((a, b) => a.length - b.length);
}

function intersection({ operands, aggregate, limit }: Request): Scored[] {
  const [first, ...others] = smallestFirst(operands);
  const common: Scored[] = [];
  for (const { member, score } of first!.elements()) {
    let total = orZero(score * first!.weight);
    const everywhere = others.every((other) => {
      const found = other.value === first!.value ? score : other.score(member);
      if (found !== null) total = AGGREGATES[aggregate](total, found * other.weight);
      return found !== null;
    });
    if (everywhere && common.push({ member, score: total }) === limit) break;
  }
  return common;
}

const intersect: Operation = (request, result) => {
  for (const { member, score } of intersection(request)) result.insert(member, score);
};

const unite: Operation = ({ operands, aggregate }, result) => {
  const totals = new Map<Bytes, number>();
  for (const operand of smallestFirst(operands)) {
    for (const { member, score } of operand.elements()) {
      const weighted = orZero(score * operand.weight);
      const total = totals.get(member);
      totals.set(member, total === undefined ? weighted : AGGREGATES[aggregate](total, weighted));
    }
  }
  const { unitesInPlace } = result.dict.machine.profile.traits;
  result.dict.resize(unitesInPlace ? smallestFirst(operands).at(-1)!.length : totals.size);
  for (const [member, score] of totals) result.insert(member, score);
};

const subtract: Operation = ({ operands }, result) => {
  const [first, ...others] = operands;
  if (!first?.value || others.some((other) => other.value === first.value)) return;
  if (lookupsAreCheaper(operands.map((operand) => operand.length))) {
    others.sort((a, b) => b.length - a.length);
    for (const { member, score } of first.elements()) {
      if (others.every((other) => other.score(member) === null)) result.insert(member, score);
    }
    return;
  }
  for (const { member, score } of first.elements()) result.insert(member, score);
  for (const other of others)
    for (const { member } of other.elements()) result.deleteWithoutShrinking(member);
  result.dict.refit();
};

function combine(call: Call, operation: Operation, output: 'reply' | 'store'): void {
  const { server } = call;
  const request = readRequest(call, output, operation !== subtract);
  const result = new SkiplistSorted(server.machine);
  operation(request, result);
  if (output === 'store') return storeResult(call, SortedSetValue.fromResult(server, result));
  const elements = result.elements();
  server.machine.heap.release(result);
  replyWithElements(call, elements, request.withScores);
}

export const sortedAlgebraCommands: Handlers = {
  zunion: (call) => combine(call, unite, 'reply'),
  zinter: (call) => combine(call, intersect, 'reply'),
  zdiff: (call) => combine(call, subtract, 'reply'),
  zunionstore: (call) => combine(call, unite, 'store'),
  zinterstore: (call) => combine(call, intersect, 'store'),
  zdiffstore: (call) => combine(call, subtract, 'store'),
  zintercard: (call) => call.reply.integer(intersection(readRequest(call, 'count', false)).length),
};
