/**
 * Makes a WebAssembly module count its own work. QuickJS can be interrupted only between the steps of a script, and
 * one step, such as `indexOf` on a vast array, may take years. A metered module exports `fuel`, takes one from it
 * at each turn of a loop and for each 16 bytes that it copies, and traps when none is left.
 */

const SECTION = { globals: 6, exports: 7, code: 10 };
const LOOP = 0x03;
const PREFIXED = 0xfc;
const MEMORY_COPY = 10;
const MEMORY_FILL = 11;
const [GLOBAL_GET, GLOBAL_SET, I32_CONST, I32_SUB, END] = [0x23, 0x24, 0x41, 0x6b, 0x0b];

function leb128(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb128(value >>> 7)];
}

const sized = (content: number[]): number[] => leb128(content.length).concat(content);

class Reader {
  at = 0;

  constructor(readonly data: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.data.length;
  }

  number(): number {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = this.data[this.at++]!;
      value += (byte & 0x7f) * 2 ** shift;
    }
    return value;
  }

  /** A part that starts with its size. */
  part(): Reader {
    const size = this.number();
    return new Reader(this.data.subarray(this.at, (this.at += size)));
  }

  /** Goes past one instruction, and gives its code, or the number that follows the prefix. */
  instruction(): [code: number, sub?: number] {
    const code = this.data[this.at++]!;
    const within = (least: number, most: number): boolean => code >= least && code <= most;
    let numbers = 0;
    if (code === PREFIXED) {
      const sub = this.number();
      if (sub > 7 && sub !== MEMORY_COPY && sub !== MEMORY_FILL)
        throw new Error(`Unknown instruction ${sub}`);
      this.at += sub === MEMORY_COPY ? 2 : Number(sub === MEMORY_FILL);
      return [code, sub];
    }
    // Blocks, branches, calls, variables, the memory's size and integer constants have one operand.
    if (within(0x02, 0x04) || within(0x0c, 0x0d) || code === 0x10 || within(0x20, 0x24) || within(0x3f, 0x42))
      numbers = 1;
    // Indirect calls, loads and stores have two, and a table of branches has its labels.
    else if (code === 0x11 || within(0x28, 0x3e)) numbers = 2;
    else if (code === 0x0e) numbers = this.number() + 1;
    else if (within(0x43, 0x44)) this.at += code === 0x43 ? 4 : 8;
    else if (!within(0x45, 0xc4) && ![0x00, 0x01, 0x05, END, 0x0f, 0x1a, 0x1b].includes(code))
      throw new Error(`Unknown instruction ${code}`);
    while (numbers-- > 0) this.number();
    return [code];
  }
}

function meteredBody(body: Reader, atLoop: number[], atCopy: number[]): number[] {
  for (let locals = 2 * body.number(); locals > 0; locals--) body.number();
  const out = [...body.data.subarray(0, body.at)];
  while (!body.done) {
    const start = body.at;
    const [code, sub] = body.instruction();
    if (sub === MEMORY_COPY || sub === MEMORY_FILL) out.push(...atCopy);
    for (let at = start; at < body.at; at++) out.push(body.data[at]!);
    if (code === LOOP) out.push(...atLoop);
  }
  return out;
}

/** The module must have globals of its own, and import none. */
export function metered(binary: Uint8Array): Uint8Array {
  const module = new Reader(binary);
  module.at = 8;
  const out = [[...binary.subarray(0, module.at)]];
  let fuel = 0;
  while (!module.done) {
    const id = module.number();
    const section = module.part();
    const extended = (count: number, ...items: number[][]): number[] =>
      leb128(count + items.length).concat([...section.data.subarray(section.at)], ...items);
    let content: number[];
    if (id === SECTION.globals) {
      const mutableInteger = [0x7f, 1, I32_CONST, 0, END];
      fuel = section.number();
      content = extended(fuel, mutableInteger, mutableInteger);
    } else if (id === SECTION.exports) {
      const name = sized('fuel'.split('').map((letter) => letter.charCodeAt(0)));
      content = extended(section.number(), [...name, 3, fuel]);
    } else if (id === SECTION.code) {
      const size = fuel + 1;
      // fuel -= 1; if (fuel < 0) unreachable
      const atLoop = [GLOBAL_GET, fuel, I32_CONST, 1, I32_SUB, GLOBAL_SET, fuel];
      atLoop.push(GLOBAL_GET, fuel, I32_CONST, 0, 0x48, 0x04, 0x40, 0x00, END);
      // fuel -= size >>> 4, where the size is the last operand
      const atCopy = [GLOBAL_SET, size, GLOBAL_GET, fuel, GLOBAL_GET, size, I32_CONST, 4, 0x76, I32_SUB];
      atCopy.push(GLOBAL_SET, fuel, GLOBAL_GET, size);
      const count = section.number();
      const bodies = Array.from({ length: count }, () => sized(meteredBody(section.part(), atLoop, atCopy)));
      content = leb128(count).concat(...bodies);
    } else content = [...section.data];
    out.push([id], sized(content));
  }
  return Uint8Array.from(([] as number[]).concat(...out));
}
