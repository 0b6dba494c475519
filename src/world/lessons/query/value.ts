/** What queries give: plain data, compared as the text that a learner would see. */
import { QUERY } from '../mistakes/messages';
import { Mistake } from '../mistakes/problems';

export type Value = null | boolean | number | string | Value[] | { [name: string]: Value | undefined };

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)$/;

/** Frames and steps are plain data, which TypeScript cannot tell from their interfaces. */
export const asValue = (data: object | null): Value => data as Value;

const isRecord = (value: Value): value is Record<string, Value | undefined> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const namesIn = (record: Record<string, Value | undefined>): string[] =>
  Object.keys(record).filter((name) => record[name] !== undefined);

export function listOf(value: Value): Value[] {
  return Array.isArray(value) ? value : value === null ? [] : [value];
}

export function display(value: Value): string {
  if (value === null) return 'nil';
  if (Array.isArray(value)) return value.map(display).join(' ');
  if (isRecord(value)) throw new Mistake(QUERY.notPlain(namesIn(value)));
  return String(typeof value === 'number' && !Number.isInteger(value) ? Number(value.toFixed(2)) : value);
}

export function numberOf(value: Value): number {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  const text = display(value);
  if (NUMBER.test(text)) return Number(text);
  throw new Mistake(QUERY.notNumber(text));
}

/** `7`, `07` and `7.0` are one number. They are compared as text, since Redis's integers outgrow a double. */
function canonical(text: string): string {
  if (!NUMBER.test(text)) return text;
  const [whole = '', fraction = ''] = text.replace(/^[-+]/, '').split('.');
  const digits = `${whole.replace(/^0+/, '')}.${fraction.replace(/0+$/, '')}`;
  return text.startsWith('-') && digits !== '.' ? `-${digits}` : digits;
}

export function same(a: Value, b: Value): boolean {
  return canonical(display(a)) === canonical(display(b));
}

function inside(value: Value, name: string): Value {
  if (value === null) return null;
  if (isRecord(value)) {
    const found = Object.hasOwn(value, name) ? value[name] : undefined;
    if (found === undefined) throw new Mistake(QUERY.noField(name, namesIn(value)));
    // What a frame leaves out of its window is no element.
    return Array.isArray(found) ? found.filter((item: Value) => !(isRecord(item) && item.gap)) : found;
  }
  if (!Array.isArray(value)) throw new Mistake(QUERY.noInside(name, display(value)));
  if (/^-?\d+$/.test(name)) return value.at(Number(name)) ?? null;
  const [, field, wanted] = /^(\w+)=(.*)$/s.exec(name) ?? [];
  if (field === undefined) return value.flatMap((item) => listOf(inside(item, name)));
  return (
    value.find(
      (item) => isRecord(item) && Object.hasOwn(item, field) && same(item[field] ?? null, wanted!),
    ) ?? null
  );
}

/** Follows `a.b.0.name=x`: a field, a position, or the first element with that name. A field of a list is that of each element. */
export function follow(value: Value, path: string | undefined): Value {
  return path === undefined ? value : path.split('.').reduce(inside, value);
}
