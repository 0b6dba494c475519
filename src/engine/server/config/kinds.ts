import { type Bytes, bytes, foldCase } from '../../data/bytes';
import { INT64_MAX, type Int64, parseInt64 } from '../../data/integer';

/** Why a value will not do, in Redis's words. */
export class Refusal {
  constructor(readonly reason: string) {}
}

export interface Traits {
  readonly alias?: string;
  /** An immutable setting is given only at start-up; a protected one needs `enable-protected-configs`. */
  readonly access?: 'immutable' | 'protected';
  /** `CONFIG GET` finds it by name, and not by pattern. */
  readonly hidden?: true;
  /** Values that Redis takes and the engine does not obey. */
  readonly unmodelled?: readonly string[];
  /** For a setting of which `CONFIG GET` does not show all. */
  readonly show?: (text: string) => string;
}

/** A setting is kept as the text that `CONFIG GET` shows, which is exact even past 2^53. */
export interface Setting<Value> extends Traits {
  readonly initial: string;
  readonly normalize: Normalize;
  readonly decode: (text: string) => Value;
}

/** Turns what the user gave into what `CONFIG GET` will show. */
export type Normalize = (given: Bytes, present: string) => string | Refusal;

export const INT32_MAX = 2 ** 31 - 1;
export const UINT64_MAX = 2n ** 64n - 1n;

export function flag(initial: 'yes' | 'no', traits?: Traits): Setting<boolean> {
  const normalize: Normalize = (given) =>
    /^(yes|no)$/.test(foldCase(given)) ? foldCase(given) : new Refusal("argument must be 'yes' or 'no'");
  return { ...traits, initial, normalize, decode: (text) => text === 'yes' };
}

export function text(initial: string, traits?: Traits): Setting<string> {
  return custom(initial, (given) => given, traits);
}

export function custom(initial: string, normalize: Normalize, traits?: Traits): Setting<string> {
  return { ...traits, initial, normalize, decode: String };
}

export function choice<const Option extends string>(
  initial: NoInfer<Option>,
  options: readonly Option[],
  traits?: Traits,
): Setting<Option> {
  const normalize: Normalize = (given) =>
    options.find((name) => name === foldCase(given)) ?? notAmong(options);
  return { ...traits, initial, normalize, decode: (text) => text as Option };
}

export function notAmong(options: readonly string[]): Refusal {
  return new Refusal(`argument(s) must be one of the following: ${options.join(', ')}`);
}

export function integer(initial: number, min: number, max: Int64, traits?: Traits): Setting<number> {
  const normalize: Normalize = (given) => {
    const value = parseInt64(given);
    return value === null
      ? new Refusal("argument couldn't be parsed into an integer")
      : within(value, min, max);
  };
  return { ...traits, initial: String(initial), normalize, decode: Number };
}

/** A number of bytes, with or without a unit. */
export function memory(initial: string, min = 0, max: Int64 = INT64_MAX, traits?: Traits): Setting<number> {
  const normalize: Normalize = (given) => {
    const value = parseMemory(given);
    return value === null ? new Refusal('argument must be a memory value') : within(value, min, max);
  };
  return { ...traits, initial: String(parseMemory(bytes(initial))), normalize, decode: Number };
}

/** Takes any value that `setting` takes, but then moves it into a narrower range. */
export function clamped(setting: Setting<number>, min: number, max: number): Setting<number> {
  const normalize: Normalize = (given, present) => {
    const value = setting.normalize(given, present);
    return value instanceof Refusal ? value : String(Math.min(max, Math.max(min, Number(value))));
  };
  return { ...setting, normalize };
}

function within(value: Int64, min: number, max: Int64): string | Refusal {
  if (value < min || value > max) return new Refusal(`argument must be between ${min} and ${max} inclusive`);
  return String(value);
}

const UNITS = { '': 1, b: 1, k: 1e3, kb: 2 ** 10, m: 1e6, mb: 2 ** 20, g: 1e9, gb: 2 ** 30 };

/** As in Redis, no digits mean 0, too many digits saturate, and the product wraps at 64 bits. */
export function parseMemory(given: Bytes): bigint | null {
  const match = /^(\d{0,127})([kmg]?b?)(?:\0|$)/.exec(foldCase(given));
  if (!match) return null;
  const count = BigInt(match[1]!);
  const unit = BigInt(UNITS[match[2] as keyof typeof UNITS]);
  return BigInt.asUintN(64, (count > UINT64_MAX ? UINT64_MAX : count) * unit);
}
