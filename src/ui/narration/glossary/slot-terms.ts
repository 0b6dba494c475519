import { term } from './definition';

export const SLOT_TERMS = {
  hashSlot: term(
    [
      ['hash slot', 'hash slots'],
      'One of the 16,384 parts into which a cluster divides its keys. A key’s slot is its CRC16 modulo 16384, and each slot belongs to one master.',
    ],
    [
      ['哈希槽'],
      '集群把所有键分成 16,384 份，每份是一个槽。键的槽号是 CRC16 对 16384 取模，每个槽属于一个主节点。',
    ],
  ),
  hashTag: term(
    [
      ['hash tag', 'hash tags'],
      'What lies between the first { of a key and the next }. If it is not empty, only it is hashed, so keys with one tag share a slot.',
    ],
    [
      ['哈希标签'],
      '键名中第一个 { 与其后第一个 } 之间的内容。只要不为空，就只对它求哈希，所以标签相同的键在同一个槽。',
    ],
  ),
};
