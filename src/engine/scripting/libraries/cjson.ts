/** `cjson`: its functions and settings. Each table from `cjson.new` keeps its own, in an upvalue. */
import type { Library, LibraryFunction, Lua } from '../lua/lua';
import { upvalue } from '../lua/stack';
import type { Thread } from '../lua/thread';
import { JsonDecoder } from './json-decoder';
import { JsonEncoder } from './json-encoder';

/** A switch is 0 for off and 1 for on. Invalid numbers can also be encoded as null, which is 2. */
const DEFAULTS = {
  sparseConvert: 0,
  sparseRatio: 2,
  sparseSafe: 10,
  encodeDepth: 1000,
  decodeDepth: 1000,
  precision: 14,
  keepBuffer: 1,
  encodeInvalid: 0,
  decodeInvalid: 1,
};
type Setting = keyof typeof DEFAULTS;
const NAMES = Object.keys(DEFAULTS);

const INT_MAX = 2 ** 31 - 1;
/** The encoder and the decoder recurse, so a higher setting counts as this. */
const MAX_DEPTH = 1000;

function read(thread: Thread, setting: Setting): number {
  thread.item(upvalue(2), NAMES.indexOf(setting) + 1);
  const value = thread.number(-1);
  thread.pop();
  return value;
}

/** Changes a setting if the argument is given, and pushes its value. */
type Option = (thread: Thread, index: number) => void;

function integer(setting: Setting, min: number, max = INT_MAX): Option {
  return (thread, index) => {
    const value = thread.checkInteger(index, read(thread, setting));
    thread.check(1, value >= min && value <= max, `expected integer between ${min} and ${max}`);
    thread.setItem(upvalue(2), NAMES.indexOf(setting) + 1, value);
    thread.push(value);
  };
}

function choice(setting: Setting, ...further: string[]): Option {
  const words = ['off', 'on', ...further];
  return (thread, index) => {
    let value = read(thread, setting);
    if (thread.type(index) === 'boolean') value = Number(thread.boolean(index));
    else if (!thread.isAbsent(index)) value = words.indexOf(thread.checkString(index));
    thread.check(index, value >= 0, `invalid option '${thread.string(index)}'`);
    thread.setItem(upvalue(2), NAMES.indexOf(setting) + 1, value);
    thread.push(value < 2 ? value === 1 : words[value]!);
  };
}

function configure(...options: Option[]): LibraryFunction {
  return (thread) => {
    thread.check(options.length + 1, thread.top <= options.length, 'found too many arguments');
    thread.top = options.length;
    options.forEach((option, index) => option(thread, index + 1));
    return options.length;
  };
}

const FUNCTIONS: Library = {
  encode(thread) {
    thread.check(1, thread.top === 1, 'expected 1 argument');
    const encoder = new JsonEncoder(thread, {
      maxDepth: Math.min(MAX_DEPTH, read(thread, 'encodeDepth')),
      precision: read(thread, 'precision'),
      invalidNumbers: (['refuse', 'print', 'null'] as const)[read(thread, 'encodeInvalid')]!,
      sparseAsObject: read(thread, 'sparseConvert') === 1,
      sparseRatio: read(thread, 'sparseRatio'),
      sparseSafe: read(thread, 'sparseSafe'),
    });
    return thread.results(encoder.encode(0));
  },
  decode(thread) {
    thread.check(1, thread.top === 1, 'expected 1 argument');
    const maxDepth = Math.min(MAX_DEPTH, read(thread, 'decodeDepth'));
    new JsonDecoder(thread, thread.checkString(1), maxDepth, read(thread, 'decodeInvalid') === 1).decode();
    return 1;
  },
  encode_sparse_array: configure(
    choice('sparseConvert'),
    integer('sparseRatio', 0),
    integer('sparseSafe', 0),
  ),
  encode_max_depth: configure(integer('encodeDepth', 1)),
  decode_max_depth: configure(integer('decodeDepth', 1)),
  encode_number_precision: configure(integer('precision', 1, 14)),
  encode_keep_buffer: configure(choice('keepBuffer')),
  encode_invalid_numbers: configure(choice('encodeInvalid', 'null')),
  decode_invalid_numbers: configure(choice('decodeInvalid')),
};

/** Pushes the library's table. */
export function pushCjson(lua: Lua): void {
  const create = (thread: Thread): number => {
    thread.push(Object.values(DEFAULTS));
    thread.push({ _NAME: 'cjson', _VERSION: '2.1.0' });
    for (const [name, body] of Object.entries({ ...FUNCTIONS, new: create })) {
      thread.copy(-2);
      lua.pushFunction(thread, body, 1);
      thread.setField(-2, name);
    }
    thread.pushNull();
    thread.setField(-2, 'null');
    thread.replace(-2);
    return 1;
  };
  create(lua.main);
}
