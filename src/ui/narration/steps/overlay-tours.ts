const numbered = (count: number, item: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => item(index)).join(' ');

/** For tests. Between them these reach every step of the overlays, with empty, usual, huge and odd values. */
export const OVERLAY_TOURS = {
  bitmap: [
    'SET b ""',
    'GETBIT b 0',
    'SETBIT b 9 1',
    'SETBIT b 9 1',
    'GETBIT b 9',
    'BITFIELD b SET i64 3 -9223372036854775808 GET u4 9999 INCRBY u2 0 5 OVERFLOW SAT INCRBY u2 0 5 OVERFLOW FAIL INCRBY u2 0 5',
    'SET ones "\\xff"',
    'BITPOS ones 0',
    'BITPOS ones 0 0 0',
    'BITOP XOR sum b ones none b',
    'SETBIT b 8000000 1',
    'BITPOS b 1 100',
    'BITCOUNT b',
  ],
  hyperloglog: [
    'PFADD h',
    'PFADD h alice bob alice',
    'PFCOUNT h',
    'PFCOUNT h',
    `PFADD big ${numbered(3000, String)}`,
    'PFADD big a-very-long-name-for-one-more-visitor',
    'PFCOUNT h big',
    'PFMERGE h big',
    'PFADD bad a',
    'APPEND bad x',
    'PFADD bad b',
  ],
  geo: [
    'GEOADD g 116.397 39.909 Beijing 121.474 31.23 Shanghai',
    'GEODIST g Beijing Shanghai',
    'GEOSEARCH g FROMMEMBER Beijing BYRADIUS 900 km',
    'GEOADD g 180 85.05112878 corner -179.9 0 west 179.9 0 east',
    'GEOSEARCH g FROMMEMBER west BYBOX 100 50 km',
    'GEOSEARCH g FROMLONLAT 0 85 BYRADIUS 0 m',
    'GEOSEARCH g FROMLONLAT 0 0 BYRADIUS inf km',
    'ZADD g inf far -1.5 odd',
    'GEOPOS g far odd',
    'SORT g ALPHA',
    `GEOADD g ${numbered(400, (i) => `${i / 400} ${((i * 37) % 400) / 400} shop:${i}`)}`,
    'GEOSEARCH g FROMLONLAT 0.5 0.5 BYRADIUS 40 km COUNT 90 ANY',
  ],
};
