/** A Lua thread's stack, through the C API. Index 1 is the first argument, and -1 the top. */
import { type Bytes, bytes } from '../../data/bytes';
import type { Meter } from './meter';
import type { Wasm } from './wasm';

export const REGISTRY = -10_000;
export const GLOBALS = -10_002;
export const upvalue = (index: number): number => GLOBALS - index;

// prettier-ignore
const TYPES = [
  'no value', 'nil', 'boolean', 'userdata', 'number', 'string', 'table', 'function', 'userdata', 'thread',
] as const;
type LuaType = (typeof TYPES)[number];
const LIGHT_USERDATA = 2;

/** What can be pushed in one go. Null is nil, and a string has one character per byte. */
export type Plain = null | boolean | number | string | readonly Plain[] | { readonly [field: string]: Plain };

/** Thrown by a library function to raise the value on top of its stack. */
export const RAISED = Symbol('raised');

/** As C reads a string. */
export function untilNul(text: string): Bytes {
  return bytes(text.split('\0', 1)[0]!);
}

export class Stack {
  protected readonly api: Wasm['api'];

  constructor(
    readonly wasm: Wasm,
    readonly meter: Meter,
    readonly state: number,
  ) {
    this.api = wasm.api;
  }

  get top(): number {
    return this.api.lua_gettop(this.state);
  }

  set top(index: number) {
    this.api.lua_settop(this.state, index);
  }

  /** False if a function may not have that many more values. */
  reserve(count: number): boolean {
    return this.api.lua_checkstack(this.state, count) !== 0;
  }

  pop(count = 1): void {
    this.top = -count - 1;
  }

  copy(index: number): void {
    this.api.lua_pushvalue(this.state, index);
  }

  insert(index: number): void {
    this.api.lua_insert(this.state, index);
  }

  replace(index: number): void {
    this.api.lua_replace(this.state, index);
  }

  moveTo(other: Stack, count: number): void {
    if (!other.reserve(count)) throw other.error('stack overflow');
    this.api.lua_xmove(this.state, other.state, count);
  }

  type(index: number): LuaType {
    return TYPES[this.api.lua_type(this.state, index) + 1]!;
  }

  isAbsent(index: number): boolean {
    return this.api.lua_type(this.state, index) <= 0;
  }

  /** Lua takes a number wherever it takes a string. */
  isText(index: number): boolean {
    const type = this.type(index);
    return type === 'string' || type === 'number';
  }

  isNumeric(index: number): boolean {
    return this.api.lua_isnumber(this.state, index) !== 0;
  }

  /** `cjson.null` is the only light userdata that a script can have. */
  isNull(index: number): boolean {
    return this.api.lua_type(this.state, index) === LIGHT_USERDATA;
  }

  boolean(index: number): boolean {
    return this.api.lua_toboolean(this.state, index) !== 0;
  }

  number(index: number): number {
    return this.api.lua_tonumber(this.state, index);
  }

  /** A number is turned into a string where it lies. Any other value reads as empty. */
  string(index: number, limit = Infinity): Bytes {
    const address = this.api.lua_tolstring(this.state, index, this.wasm.out);
    return this.wasm.read(address, Math.min(limit, this.wasm.int(this.wasm.out)));
  }

  address(index: number): number {
    return this.api.lua_topointer(this.state, index);
  }

  length(index: number): number {
    return this.api.lua_objlen(this.state, index);
  }

  push(value: Plain): void {
    const { api, state } = this;
    if (typeof value === 'string') {
      this.meter.requireRoom(value.length);
      this.wasm.lend(value, (address) => api.lua_pushlstring(state, address, value.length));
    } else if (typeof value === 'number') api.lua_pushnumber(state, value);
    else if (typeof value === 'boolean') api.lua_pushboolean(state, Number(value));
    else if (value === null) api.lua_pushnil(state);
    else {
      api.lua_createtable(state, 0, 0);
      if (Array.isArray(value)) value.forEach((item: Plain, index) => this.setItem(-1, index + 1, item));
      else for (const [name, item] of Object.entries(value)) this.setField(-1, name, item);
    }
  }

  pushNull(): void {
    this.api.lua_pushlightuserdata(this.state, 0);
  }

  /** Pushes a library function's results, and counts them. */
  results(...values: Plain[]): number {
    for (const value of values) this.push(value);
    return values.length;
  }

  /** Pushes `table[position]`. Like all the methods on tables, it ignores metatables. */
  item(table: number, position: number): LuaType {
    this.api.lua_rawgeti(this.state, table, position);
    return this.type(-1);
  }

  /** Pushes `table[name]`. */
  field(table: number, name: string): LuaType {
    const index = this.absolute(table);
    this.push(name);
    this.api.lua_rawget(this.state, index);
    return this.type(-1);
  }

  /** Stores `value`, or else pops the value to store. */
  setItem(table: number, position: number, value?: Plain): void {
    const index = this.absolute(table);
    if (value !== undefined) this.push(value);
    this.api.lua_rawseti(this.state, index, position);
  }

  /** Stores `value`, or else pops the value to store. */
  setField(table: number, name: string, value?: Plain): void {
    const index = this.absolute(table);
    if (value !== undefined) this.push(value);
    this.push(name);
    this.insert(-2);
    this.setPair(index);
  }

  /** Pops a key and a value into the table. */
  setPair(table: number): void {
    this.api.lua_rawset(this.state, table);
  }

  /** Pops the metatable. */
  setMetatable(index: number): void {
    this.api.lua_setmetatable(this.state, index);
  }

  /** Stops at each entry, with its key at -2 and its value at -1. Clears up after the loop's body. */
  *pairs(table: number): Generator<void> {
    const index = this.absolute(table);
    const { top } = this;
    for (this.push(null); this.api.lua_next(this.state, index); this.top = top + 1) yield;
  }

  /** Pops a value, and keeps it from the collector until it is released. */
  retain(): number {
    return this.api.luaL_ref(this.state, REGISTRY);
  }

  release(reference: number): void {
    this.api.luaL_unref(this.state, REGISTRY, reference);
  }

  /** Pushes the function, or the compiler's message. Bytecode is never loaded: it could corrupt memory. */
  compile(source: string, name: string): boolean {
    const text = source.startsWith('\x1b') ? ` ${source}` : source;
    this.meter.requireRoom(text.length);
    const load = (address: number): number =>
      this.api.luaL_loadbuffer(this.state, address, text.length, address + text.length);
    return this.wasm.lend(text + name, load) === 0;
  }

  /** The caller's place in its source, as error messages begin. */
  where(): Bytes {
    this.api.luaL_where(this.state, 1);
    const place = this.string(-1);
    this.pop();
    return place;
  }

  /** To be thrown. */
  raise(value: Plain): symbol {
    this.push(value);
    return RAISED;
  }

  /** To be thrown. */
  error(message: string): symbol {
    return this.raise(this.where() + message);
  }

  // Lua itself raises the errors of the methods below, so a function may use them only before it first pauses.

  check(index: number, condition: boolean, message: string): void {
    if (!condition) this.wasm.lend(message, (address) => this.api.luaL_argerror(this.state, index, address));
  }

  checkAny(index: number): void {
    this.api.luaL_checkany(this.state, index);
  }

  checkType(index: number, type: 'table' | 'function'): void {
    this.api.luaL_checktype(this.state, index, TYPES.indexOf(type) - 1);
  }

  checkNumber(index: number): number {
    return this.api.luaL_checknumber(this.state, index);
  }

  checkInteger(index: number, fallback?: number): number {
    return fallback !== undefined && this.isAbsent(index)
      ? fallback
      : Math.trunc(this.checkNumber(index)) || 0;
  }

  /** Where a string argument lies in memory. It stays there while it is on the stack. */
  checkSpan(index: number): { address: number; length: number } {
    const address = this.api.luaL_checklstring(this.state, index, this.wasm.out);
    return { address, length: this.wasm.int(this.wasm.out) };
  }

  checkString(index: number): Bytes {
    const { address, length } = this.checkSpan(index);
    this.meter.charge(length);
    return this.wasm.read(address, length);
  }

  private absolute(index: number): number {
    return index < 0 && index > REGISTRY ? this.top + 1 + index : index;
  }
}
