/** What a prediction can ask the learner to click, and the answer that each element stands for. */
import { bytes } from '../../../engine/data/bytes';
import { keyFrame, keyspaceFrame } from '../../../engine/inspect/queries';
import type { Server } from '../../../engine/server/server';
import type { Gap, Part } from '../../api';
import type { Show, Target } from '../api';
import { type Excerpt, rowOf } from './fields';
import { BLOCK } from '../mistakes/messages';
import { Mistake } from '../mistakes/problems';

type Found = Omit<Target, 'part'>;

const shown = <T extends { gap?: false }>(items: (T | Gap)[]): T[] =>
  items.filter((item): item is T => !item.gap);
const target = (element: Target['element'], id: string, value: string, label = value): Found => ({
  element,
  id,
  value,
  label,
});

const named = (element: Target['element'], id: string, role: NonNullable<Target['role']>): Found => ({
  ...target(element, id, role),
  role,
});

function buckets(part: Part, table: number): Found[] {
  if (part.part !== 'dict') return [];
  return shown(part.tables[table]?.buckets ?? []).map(({ index }) =>
    target('bucket', `${table}:${index}`, String(index)),
  );
}

const CLICKABLE: Readonly<Record<string, (part: Part) => Found[]>> = {
  bucket: (part) => buckets(part, 0),
  'new-bucket': (part) => buckets(part, 1),
  entry: (part) =>
    (part.part === 'dict' ? part.tables : [])
      .flatMap((table) => shown(table.buckets))
      .flatMap((bucket) => shown(bucket.chain))
      .map(({ id, key }) => target('entry', id, key)),
  node(part) {
    if (part.part === 'skiplist')
      return shown(part.columns).map(({ id, member }) =>
        member === null ? named('node', id, 'header') : target('node', id, member),
      );
    if (part.part !== 'quicklist') return [];
    return shown(part.nodes).map(({ id, index, items }) => {
      const texts = items.map((item) => (item.gap ? '…' : item.text));
      return target('node', id, String(index), `[${texts.join(' ')}]`);
    });
  },
  element: (part) =>
    shown('fields' in part ? part.fields : [])
      .filter(({ index }) => index !== undefined)
      .map(({ id, text }) => target('field', id, text)),
  field: (part) =>
    shown('fields' in part ? part.fields : []).map(({ id, index, role, text }) =>
      index === undefined ? named('field', id, role) : target('field', id, text),
    ),
};

export function targetsOf(kind: Excerpt, { view, db, key }: Show, server: Server): Target[] {
  const find = rowOf(CLICKABLE, kind);
  let parts: Part[];
  if (view === 'keyspace') parts = [keyspaceFrame(server, db).keys];
  else if (view === 'key' && key) parts = keyFrame(server, { db, key: bytes(key.key) }).value?.parts ?? [];
  else throw new Mistake(BLOCK.nothingShown, kind.line);
  return parts.flatMap((part) => find(part).map((found) => ({ part: part.part, ...found })));
}
