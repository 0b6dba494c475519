import { defineGroup } from '../define';
import { READS, READS_AND_UPDATES, keyAt, keysFrom } from '../key-spec';

// prettier-ignore
export const BITMAP = defineGroup('bitmap', '@bitmap', [
  { name: 'bitcount', usage: 'key [start:int end:int [BYTE|BIT]]',
    summary: 'Count the 1 bits in a string.',
    since: '2.6.0', arity: -2, flags: 'readonly', keys: [READS] },
  { name: 'bitfield',
    usage: 'key ' +
      '[(GET (encoding offset:int)|[OVERFLOW (WRAP|SAT|FAIL)] (SET (encoding offset:int value:int)|INCRBY (encoding offset:int increment:int)))...]',
    summary: 'Read and change small integers packed into a string.',
    since: '3.2.0', arity: -2, flags: 'write denyoom', keys: [keyAt(1, 'RW access update variable_flags')] },
  { name: 'bitfield_ro', usage: 'key [(GET (encoding offset:int))...]',
    summary: 'Like BITFIELD, but never writes.',
    since: '6.0.0', arity: -2, flags: 'readonly fast', keys: [READS] },
  { name: 'bitop', usage: 'operation destkey:key key...',
    summary: 'Combine strings with AND, OR, XOR or NOT, and save the result.',
    since: '2.6.0', arity: -4, flags: 'write denyoom',
    keys: [keyAt(2, 'OW update'), keysFrom(3, 'RO access')] },
  { name: 'bitpos', usage: 'key bit:int [start:int [end:int [BYTE|BIT]]]',
    summary: 'Find the first 0 or 1 bit in a string.',
    since: '2.8.7', arity: -3, flags: 'readonly', keys: [READS] },
  { name: 'getbit', usage: 'key offset:int',
    summary: 'Read one bit of a string.',
    since: '2.2.0', arity: 3, flags: 'readonly fast', keys: [READS] },
  { name: 'setbit', usage: 'key offset:int value:int',
    summary: 'Write one bit of a string, growing it if need be.',
    since: '2.2.0', arity: 4, flags: 'write denyoom', keys: [READS_AND_UPDATES] },
]);
