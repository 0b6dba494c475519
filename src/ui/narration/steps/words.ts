/** The small phrases that captions share. */
import type { DictFrame, Step, ValueType } from '../../../world/api';
import { plural } from '../../kit/drawing/format';
import { formatCount } from '../../kit/text/format';
import { type Catalogue, catalogue } from '../../kit/text/language';

const QUOTE_LENGTH = 32;

/** A user's key or value. The glossary finds no terms between these quotes. */
export function q(text: string): string {
  const characters = Array.from(text);
  return `“${characters.length > QUOTE_LENGTH ? `${characters.slice(0, QUOTE_LENGTH).join('')}…` : text}”`;
}

/** A count or a size. Indexes, scores and cursors are not grouped, since people type them. */
export const n = formatCount;
export const count = plural;

export const bytes = (value: number): string => count(value, 'byte');
export const entries = (value: number): string => count(value, 'entry', 'entries');

export function score(value: number): string {
  return String(value).replace('Infinity', 'inf');
}

export function binary(value: number, bits: number): string {
  return (value % 2 ** bits).toString(2).padStart(bits, '0');
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function duration(ms: number): Catalogue<string> {
  if (ms < 1000) return catalogue(`${ms} ms`, `${ms} 毫秒`);
  const seconds = n(Math.round(ms / 100) / 10);
  return catalogue(`${seconds} s`, `${seconds} 秒`);
}

export const TYPE_NAMES: Record<ValueType, Catalogue<string>> = {
  string: catalogue('string', '字符串'),
  list: catalogue('list', '列表'),
  hash: catalogue('hash', '哈希'),
  set: catalogue('set', '集合'),
  zset: catalogue('sorted set', '有序集合'),
  stream: catalogue('stream', '流'),
};

const SERVER_DICTS: Partial<Record<Step['target'], Catalogue<string>>> = {
  keys: catalogue('the keyspace', '键空间'),
  expires: catalogue('the expires dict', '过期字典'),
};

export function valueType({ frame }: Step): ValueType | undefined {
  return frame.view === 'key' ? frame.value?.type : undefined;
}

export function tableOf({ frame, target }: Step): DictFrame | undefined {
  if (frame.view === 'keyspace') return target === 'expires' ? frame.expires : frame.keys;
  return frame.view === 'key' ? frame.value?.parts.find((part) => part.part === 'dict') : undefined;
}

/** Which dict a step works on. */
export function dictOf(step: Step): Catalogue<string> {
  const { en, zh } = TYPE_NAMES[valueType(step) ?? 'zset'];
  if (tableOf(step)?.wide && step.target !== 'keys')
    return step.target === 'expires'
      ? catalogue('the expires table', '过期表')
      : catalogue(`the ${en}’s hashtable`, `${zh}底层哈希表`);
  return SERVER_DICTS[step.target] ?? catalogue(`the ${en}’s dict`, `${zh}底层字典`);
}
