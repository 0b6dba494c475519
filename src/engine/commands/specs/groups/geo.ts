import { defineGroup } from '../define';
import { OVERWRITES, READS, UPDATES, keyAt, keysAfter } from '../key-spec';

// prettier-ignore
export const GEO = defineGroup('geo', '@geo', [
  { name: 'geoadd', usage: 'key [NX|XX] [CH] (longitude:double latitude:double member)...',
    summary: 'Record places by longitude and latitude, in a sorted set.',
    since: '3.2.0', arity: -5, flags: 'write denyoom', keys: [UPDATES] },
  { name: 'geodist', usage: 'key member1 member2 [M|KM|FT|MI]',
    summary: 'Measure how far apart two places are.',
    since: '3.2.0', arity: -4, flags: 'readonly', keys: [READS] },
  { name: 'geohash', usage: 'key member...',
    summary: 'Show places as geohash text.',
    since: '3.2.0', arity: -2, flags: 'readonly', keys: [READS] },
  { name: 'geopos', usage: 'key member...',
    summary: 'Show the longitude and latitude of places.',
    since: '3.2.0', arity: -2, flags: 'readonly', keys: [READS] },
  { name: 'georadius',
    usage: 'key longitude:double latitude:double radius:double (M|KM|FT|MI) [WITHCOORD] [WITHDIST] ' +
      '[WITHHASH] [COUNT count:int [ANY]] [ASC|DESC] [STORE key] [STOREDIST key]',
    summary: 'Find places near a point. Older form of GEOSEARCH.',
    since: '3.2.0', arity: -6, flags: 'write denyoom movablekeys',
    keys: [READS, keysAfter('STORE', 6, 'OW update'), keysAfter('STOREDIST', 6, 'OW update')] },
  { name: 'georadius_ro',
    usage: 'key longitude:double latitude:double radius:double (M|KM|FT|MI) [WITHCOORD] [WITHDIST] ' +
      '[WITHHASH] [COUNT count:int [ANY]] [ASC|DESC]',
    summary: 'Like GEORADIUS, but never writes.',
    since: '3.2.10', arity: -6, flags: 'readonly', keys: [READS] },
  { name: 'georadiusbymember',
    usage: 'key member radius:double (M|KM|FT|MI) [WITHCOORD] [WITHDIST] [WITHHASH] ' +
      '[COUNT count:int [ANY]] [ASC|DESC] [STORE key] [STOREDIST key]',
    summary: 'Find places near another place. Older form of GEOSEARCH.',
    since: '3.2.0', arity: -5, flags: 'write denyoom movablekeys',
    keys: [READS, keysAfter('STORE', 5, 'OW update'), keysAfter('STOREDIST', 5, 'OW update')] },
  { name: 'georadiusbymember_ro',
    usage: 'key member radius:double (M|KM|FT|MI) [WITHCOORD] [WITHDIST] [WITHHASH] ' +
      '[COUNT count:int [ANY]] [ASC|DESC]',
    summary: 'Like GEORADIUSBYMEMBER, but never writes.',
    since: '3.2.10', arity: -5, flags: 'readonly', keys: [READS] },
  { name: 'geosearch',
    usage: 'key (FROMMEMBER member|FROMLONLAT (longitude:double latitude:double)) ' +
      '(BYRADIUS radius:double (M|KM|FT|MI)|BYBOX width:double height:double (M|KM|FT|MI)) ' +
      '[ASC|DESC] [COUNT count:int [ANY]] [WITHCOORD] [WITHDIST] [WITHHASH]',
    summary: 'Find the places inside a circle or a box.',
    since: '6.2.0', arity: -7, flags: 'readonly', keys: [READS] },
  { name: 'geosearchstore',
    usage: 'destination:key source:key (FROMMEMBER member|' +
      'FROMLONLAT (longitude:double latitude:double)) (BYRADIUS radius:double (M|KM|FT|MI)|' +
      'BYBOX width:double height:double (M|KM|FT|MI)) [ASC|DESC] [COUNT count:int [ANY]] ' +
      '[STOREDIST]',
    summary: 'Like GEOSEARCH, but save the result under a key.',
    since: '6.2.0', arity: -8, flags: 'write denyoom', keys: [OVERWRITES, keyAt(2, 'RO access')] },
]);
