/** The bytes that say what follows in an RDB file (`rdb.h`). */

/** Redis 8.6's version, which has key metadata and idempotent producers. */
export const NEWEST_READ = 13;
/** Valkey 9's. It has other uses for the codes that Redis added after 7.2. */
export const VALKEY_VERSION = 80;

export const OPCODE = {
  /** Key metadata in Redis's files, and a slot import in Valkey's. */
  keyMetadata: 243,
  slotInfo: 244,
  function: 245,
  previewFunction: 246,
  moduleAux: 247,
  idle: 248,
  frequency: 249,
  aux: 250,
  resize: 251,
  expireMs: 252,
  expireSeconds: 253,
  select: 254,
  end: 255,
} as const;

export const TYPE = {
  string: 0,
  list: 1,
  set: 2,
  zsetText: 3,
  hash: 4,
  zset: 5,
  previewModule: 6,
  module: 7,
  hashZipmap: 9,
  listZiplist: 10,
  setIntset: 11,
  zsetZiplist: 12,
  hashZiplist: 13,
  quicklistZiplists: 14,
  stream1: 15,
  hashListpack: 16,
  zsetListpack: 17,
  quicklist: 18,
  stream2: 19,
  setListpack: 20,
  stream3: 21,
  previewHashExpiry: 22,
  previewHashListpackExpiry: 23,
  hashExpiry: 24,
  hashListpackExpiry: 25,
  stream4: 26,
} as const;

export type OpcodeName = keyof typeof OPCODE | 'slotImport';
export type TypeName = keyof typeof TYPE;

function byNumber<Name extends string>(codes: Record<Name, number>): ReadonlyMap<number, Name> {
  return new Map((Object.keys(codes) as Name[]).map((name) => [codes[name], name]));
}

export const OPCODE_NAMES = byNumber(OPCODE);
export const TYPE_NAMES = byNumber(TYPE);

/** The first version of the format that has this type. */
export function versionWith(type: TypeName): number {
  if (type === 'stream4') return NEWEST_READ;
  return TYPE[type] >= TYPE.setListpack ? 11 : TYPE[type] >= TYPE.hashListpack ? 10 : 1;
}

/** What a quicklist node holds. */
export const PLAIN_NODE = 1;
export const PACKED_NODE = 2;
