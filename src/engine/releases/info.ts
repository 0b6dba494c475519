/** The usual ways in which a release changes a section of `INFO`. */

import type { Server } from '../server/server';
import type { InfoFields, SectionChange } from './parts';

/** After this field, or at the end if the section does not have it. */
export function insert<Value>(
  fields: Record<string, Value>,
  after: string,
  added: Record<string, NoInfer<Value>>,
): Record<string, Value> {
  const entries = Object.entries(fields);
  const at = entries.findIndex(([name]) => name === after) + 1 || entries.length;
  return Object.fromEntries(entries.toSpliced(at, 0, ...Object.entries(added)));
}

export function inserted(after: string, added: (server: Server) => InfoFields): SectionChange {
  return (fields, server) => insert(fields, after, added(server));
}

export function omit<Value>(fields: Record<string, Value>, names: RegExp): Record<string, Value> {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !names.test(name)));
}
