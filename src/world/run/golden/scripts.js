/** The golden runs, as they are typed. `;;` ends a line, and `~5s` lets the clock run with no line. */
const FAILOVER =
  ':app rate 5 ;; :wait 2s ;; :crash 6379 ;; :wait 6s ;; :wait 14s ;; :restart 6379 ;; :wait 15s';
const EVICT = (policy) =>
  `CONFIG SET maxmemory-policy ${policy} ;; DEBUG POPULATE 60 k 2000 ;; :wait 2s ;; 5 GET k:1 ;; EXPIRE k:2 100 ;; ` +
  'CONFIG SET maxmemory 1000000 ;; SET late x ;; DBSIZE';
const LABS =
  'penetration breakdown avalanche consistency multilevel locks lock-kinds redlock rate-limits flash-sale job-queues';

const single = {
  strings: 'SET a 1 ;; INCRBYFLOAT a 0.1 ;; APPEND a 好 ;; SETRANGE b 50 x ;; GET a ;; KEYS * ;; RANDOMKEY',
  conversions:
    'CONFIG SET hash-max-listpack-entries 2 zset-max-listpack-entries 2 ;; HSET h a 1 b 2 c 3 ;; HGETALL h ;; ' +
    'ZADD z 1 a 2 b 3 c ;; SADD s 1 2 x ;; SPOP s ;; OBJECT ENCODING z',
  streams:
    'XADD s 1-1 a 1 ;; XGROUP CREATE s g 0 ;; XREADGROUP GROUP g c STREAMS s > ;; XACK s g 1-1 ;; XLEN s',
  overlays:
    'PFADD u a b c ;; PFCOUNT u ;; SETBIT b 9 1 ;; GEOADD g 13.4 52.5 x 2.35 48.85 y ;; GEODIST g x y',
  expiry: 'SET a 1 EX 1 ;; SET b 1 EX 5 ;; SET c 1 EX 60 ;; :wait 2s ;; DBSIZE ;; ~5s',
  blocking: 'BLPOP q 0 ;; :client 2 ;; RPUSH q a b ;; BLPOP none 1 ;; :wait 2s ;; LRANGE q 0 -1',
  transaction: 'WATCH a ;; :client 2 ;; SET a 1 ;; :client 1 ;; MULTI ;; INCR a ;; EXEC',
  lua: `EVAL "redis.call('set', 'r', math.random(1000))" 0 ;; EVAL "return redis.call('incr', 'n')" 0`,
  lru: EVICT('allkeys-lru'),
  lfu: EVICT('allkeys-lfu'),
  random: EVICT('allkeys-random'),
  snapshot: 'SET a 1 ;; BGSAVE ;; :wait 1s ;; SET b 2 ;; :crash ;; :restart ;; KEYS *',
  'power-cut':
    'CONFIG SET appendonly yes ;; :wait 3s ;; SET a 1 ;; :wait 2500ms ;; SET b 2 ;; :powercut ;; :restart ;; DBSIZE',
  rewrite:
    'CONFIG SET appendonly yes ;; :wait 1s ;; 50 INCR n ;; BGREWRITEAOF ;; :wait 2s ;; :restart ;; GET n',
  traffic: ':traffic rate 200 keys 50 ttl 2s ;; :wait 3s ;; :traffic off ;; :wait 3s',
  ...Object.fromEntries(LABS.split(' ').map((lab) => [`lab-${lab}`, `:lab start ${lab} ;; :wait 3s`])),
};

const replicas = {
  'partial-resync': 'SET a 1 ;; :wait 1s ;; :on 6380 CLIENT KILL TYPE master ;; SET b 2 ;; :wait 3s',
  'full-resync': 'SET a 1 ;; :crash 6380 ;; :restart 6380 ;; :wait 8s ;; :on 6380 GET a',
  'by-hand':
    ':isolate 6379 ;; SET lost 1 ;; :on 6380 REPLICAOF NO ONE ;; :heal ;; REPLICAOF 127.0.0.1 6380 ;; :wait 8s',
};

const sentinel = {
  failover: FAILOVER,
  unattended: ':crash 6379 ;; ~20s',
  'split-brain': ':app rate 5 ;; :wait 2s ;; :isolate 6379 app ;; :wait 15s ;; :heal ;; :wait 20s',
  forced: ':on 26379 SENTINEL FAILOVER mymaster ;; :wait 15s',
  'no-majority': ':crash 26380 26381 ;; :crash 6379 ;; :wait 20s',
};

const cluster = {
  'cluster-failover': FAILOVER,
  'slot-move': 'SET bar 1 ;; SET foo 2 ;; :cluster move 5061 6380 ;; GET bar ;; :wait 2s',
  minority: ':isolate 6379 ;; :wait 25s ;; :heal ;; :wait 10s',
};

const on = (topology, scripts, options) =>
  Object.entries(scripts).map(([name, script]) => ({ name, script, options: { topology, ...options } }));

export const SCRIPTS = [
  ...on('single', single),
  ...on('single', { 'conversions-6.2': single.conversions }, { version: '6.2' }),
  ...on('single', { 'conversions-7.2': single.conversions }, { version: '7.2' }),
  ...on('replicas', replicas),
  ...on('sentinel', sentinel),
  ...[1, 2, 3, 4].flatMap((seed) =>
    on('sentinel', { [`election-${seed}`]: ':crash 6379 ;; :wait 15s' }, { seed }),
  ),
  ...on('cluster', cluster),
];
