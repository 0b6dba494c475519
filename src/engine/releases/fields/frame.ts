/** A hash's fields in the order in which they will expire. It looks at no more of them than it shows. */
import { label } from '../../data/display';
import type { Mark } from '../../inspect/frames';
import type { StepEvent } from '../../steps';
import type { TimedField } from '../../values/field-expiry';
import type { FieldEntry } from '../embedded/hash-table';
import type { DeadlineIndex, Group } from './deadline-index';
import type { IndexForm } from './steps';
import type { TimedTable } from './timed-table';

const GROUPS = 3;
const FIELDS = 10;
/** How far it searches for the field of a step, or for fields without a deadline. */
const SEARCH = 1000;

export interface TimedFieldFrame {
  name: string;
  value: string;
  /** Negative once it has expired. */
  inMs: number | null;
  mark?: Mark;
}

export interface FieldRow {
  /** The time that a tree has it under, from now. */
  boundMs: number | null;
  size: number;
  /** How many come before `fields`. */
  skipped: number;
  fields: TimedFieldFrame[];
}

export interface DeadlinesFrame {
  form: IndexForm | 'listpackex';
  /** Fields with a deadline. */
  count: number;
  /** Segments or windows. `rows` are a few of them in a run. */
  groupCount: number;
  rows: FieldRow[];
  /** The fields of a table that have no deadline. */
  others: FieldRow | null;
}

function markedBy(event: StepEvent | undefined): { field: string; mark: Mark } | null {
  switch (event?.kind) {
    case 'field.place':
    case 'field.index':
    case 'field.persist':
      return { field: event.vars.field, mark: 'new' };
    case 'field.expire':
      return { field: event.vars.field, mark: 'removed' };
    case 'field.hide':
      return { field: event.vars.field, mark: 'current' };
    case 'listpack.pass':
      return { field: event.vars.entry, mark: 'current' };
    case 'listpack.found':
      return { field: event.vars.wanted, mark: 'current' };
    case 'listpack.remove':
      return { field: event.vars.value, mark: 'removed' };
    default:
      return null;
  }
}

function take<T>(items: Iterable<T>, most: number): T[] {
  const taken: T[] = [];
  for (const item of items) if (taken.push(item) === most) break;
  return taken;
}

function rowOf(group: Group<TimedField>, now: number, event: StepEvent | undefined): FieldRow {
  const marked = markedBy(event);
  const seen = take(group.items(), marked ? SEARCH : FIELDS);
  const at = seen.findIndex(({ field }) => field === marked?.field);
  const skipped = Math.max(0, Math.min(at - FIELDS / 2, seen.length - FIELDS));
  return {
    boundMs: group.bound === null ? null : group.bound - now,
    size: group.size,
    skipped,
    fields: seen.slice(skipped, skipped + FIELDS).map(({ field, text, deadline }) => ({
      name: label(field),
      value: label(text),
      inMs: deadline === null ? null : Number(deadline) - now,
      mark: field === marked?.field ? marked.mark : undefined,
    })),
  };
}

export function packedDeadlines(
  fields: readonly TimedField[],
  now: number,
  event?: StepEvent,
): DeadlinesFrame {
  return {
    form: 'listpackex',
    count: fields.filter(({ deadline }) => deadline !== null).length,
    groupCount: 1,
    rows: [rowOf({ bound: null, size: fields.length, items: () => fields }, now, event)],
    others: null,
  };
}

export function tableDeadlines(
  table: TimedTable<DeadlineIndex<FieldEntry>>,
  now: number,
  event?: StepEvent,
): DeadlinesFrame | undefined {
  const { dict, index } = table;
  if (!index || (index.size === 0 && event?.kind !== 'field.persist')) return undefined;
  const marked = markedBy(event);
  const focus = marked && dict.peek(marked.field as FieldEntry['field'])?.value;
  const timed = focus && focus.deadline !== null ? focus : undefined;
  const first = take(index.groups(), GROUPS);
  const holder = timed && take(index.groups(timed), 1)[0];
  const groups =
    !holder || first.some(({ bound }) => bound === holder.bound) ? first : take(index.groups(timed), GROUPS);

  const plain = take(dict, SEARCH).flatMap(({ value }) =>
    value.deadline === null && value !== focus ? value : [],
  );
  const others = {
    bound: null,
    size: dict.size - index.size,
    items: () => (focus && !timed ? [focus, ...plain] : plain),
  };
  return {
    form: index.form,
    count: index.size,
    groupCount: index.groupCount,
    rows: groups.map((group) => rowOf(group, now, event)),
    others: others.size > 0 ? rowOf(others, now, event) : null,
  };
}
