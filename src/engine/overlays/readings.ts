/**
 * Redis does not know that a string is a bitmap, or a sorted set a map: that is only how commands read them.
 * These notes remember the latest reading, so that the diagram can show it. No reply depends on them.
 */
import { RawValue, SharedInteger, type StringValue } from '../values/string';
import type { SortedSetValue } from '../values/zset';
import type { GeoSearch } from './geo-search';

interface StringReading {
  as: 'bitmap' | 'hyperloglog';
  /** The byte or register last used. */
  position: number;
}

interface GeoReading {
  /** A GEO command has written to it. */
  written: boolean;
  length: number;
  search: GeoSearch | null;
}

const strings = new WeakMap<StringValue, StringReading & { edits: number }>();
const maps = new WeakMap<SortedSetValue, GeoReading>();

function editsOf(value: StringValue): number {
  return value instanceof RawValue ? value.sds.edits : 0;
}

export function noteString(value: StringValue, as: StringReading['as'], position?: number): void {
  // A shared integer belongs to other keys too.
  if (value instanceof SharedInteger) return;
  const last = strings.get(value);
  position ??= last?.as === as ? last.position : 0;
  strings.set(value, { as, position, edits: editsOf(value) });
}

/** A command has read the string as plain text. */
export function noteText(value: StringValue): void {
  if (strings.get(value)?.as === 'bitmap') strings.delete(value);
}

/** It lapses when another kind of command edits the string. */
export function stringReading(value: StringValue): StringReading | null {
  const reading = strings.get(value);
  return reading?.edits === editsOf(value) ? reading : null;
}

export function noteMap(value: SortedSetValue, use: 'read' | 'write' | GeoSearch): void {
  maps.set(value, {
    written: use === 'write' || Boolean(maps.get(value)?.written),
    length: value.length,
    search: typeof use === 'string' ? null : use,
  });
}

/** When members come or go, the search lapses, and so does the reading of a set that GEO commands only read. */
export function mapReading(value: SortedSetValue): { search: GeoSearch | null } | null {
  const reading = maps.get(value);
  if (reading?.length === value.length) return reading;
  return reading?.written ? { search: null } : null;
}
