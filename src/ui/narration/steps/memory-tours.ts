const numbered = (count: number, item: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => item(index)).join(' ');

/** For tests. Between them these reach every step of memory. A number waits for that many milliseconds. */
export const MEMORY_TOURS = {
  activeExpiry: ['SET a v PX 20', 'SET b v EX 60', 'SET c v PX 20', 250],
  eviction: [
    'CONFIG SET maxmemory-policy volatile-lfu',
    'SET a v EX 60',
    'GET a',
    'MSET b v c v d v',
    'MULTI',
    'CONFIG SET maxmemory 1',
    'SET e v',
    'EXEC',
    'SET f v',
    'CONFIG SET maxmemory-policy allkeys-lru',
    'PING',
  ],
  lazyFree: [`SADD big ${numbered(65, (i) => `m${i}`)}`, 'MSET a v b v', 'UNLINK a big', 'FLUSHDB ASYNC'],
  defrag: [
    'DEBUG POPULATE 16 key 1000',
    `DEL ${numbered(12, (i) => `key:${i + Math.floor(i / 3)}`)}`,
    'CONFIG SET activedefrag yes active-defrag-ignore-bytes 1 active-defrag-threshold-lower 1',
    1100,
  ],
};
