/** Scripts for `play`. Real Redis supplies the expected answers. */
const EVENTS = 'n: CONFIG SET notify-keyspace-events EAmn ; PSUBSCRIBE __key*';
const SAMPLES = 'string integer double bignum null array set map attrib push verbatim true false other';
const samples = SAMPLES.split(' ').map((type) => `DEBUG PROTOCOL ${type}`);

export const SCENARIOS: Record<string, string> = {
  'a transaction queues, does not roll back, and is doomed by a refusal': `
    a: EXEC ; DISCARD ; MULTI ; MULTI ; WATCH k ; SET k v ; INCR k ; SELECT 1 ; GET k ; SELECT 0
    b: GET k
    a: BLPOP none 0 ; BLMOVE none x LEFT LEFT 0 ; BZPOPMIN none 0 ; SSUBSCRIBE s ; MONITOR ; EXEC
    b: GET k
    a: MULTI ; SET k w ; NOSUCH ; GET ; EXEC ; GET k
    a: MULTI ; SAVE ; EXEC ; MULTI ; PING ; EXEC now ; EXEC ; MULTI ; EXEC
    a: MULTI ; SET k x ; DISCARD ; MULTI ; SET k y ; RESET ; GET k ; MULTI ; QUIT`,

  'a transaction without memory': `
    a: MULTI ; SET k v
    b: CONFIG SET maxmemory 1
    a: EXEC ; MULTI ; GET k ; EXEC
    b: CONFIG SET maxmemory 0
    a: MULTI ; GET k
    b: CONFIG SET maxmemory 1
    a: EXEC`,

  'the flags of a script decide whether it is held back or refused': `
    a: CLIENT PAUSE 60000 WRITE ; EVAL "#!lua flags=no-writes\\nreturn 1" 0 ; EVAL "return 2" 0
    b: CLIENT UNPAUSE
    a: MULTI ; EVAL "#!lua\\nreturn 3" 0
    c: MULTI ; EVAL "#!lua flags=allow-oom\\nreturn 4" 0
    d: MULTI ; SCRIPT LOAD "#!lua\\nreturn 5" ; EVALSHA 5a587e284055f48beb407ddaaa03be829725631c 0
    b: CONFIG SET maxmemory 1
    a: EXEC
    c: EXEC
    d: EXEC`,

  'a dump of functions is compressed as the setting says': `
    a: FUNCTION LOAD "#!lua name=l\\nredis.register_function('f', function() return '${'x'.repeat(99)}' end)"
    a: FUNCTION DUMP ; CONFIG SET rdbcompression no ; FUNCTION DUMP`,

  'WATCH sees writes, flushes, swaps and expiry': `
    a: WATCH k
    b: DEL k ; FLUSHALL ; SELECT 1 ; SET k v ; SELECT 0
    a: MULTI ; PING ; EXEC ; WATCH k
    b: SWAPDB 0 1
    a: MULTI ; PING ; EXEC ; WATCH k
    b: SET k v
    a: MULTI ; PING ; EXEC ; WATCH k
    b: SET k v
    a: UNWATCH ; MULTI ; PING ; EXEC ; WATCH k
    b: FLUSHDB
    a: HELLO 3 ; MULTI ; PING ; EXEC
    a: DEBUG SET-ACTIVE-EXPIRE 0 ; SET k v PX 100 ; SET stale v PX 1 ; WATCH k
    wait 200
    a: MULTI ; PING ; EXEC ; WATCH stale ; GET stale ; MULTI ; PING ; EXEC`,

  'the longest waiting is served first, after the whole command': `
    ${EVENTS}
    a: BLPOP x y 0 ; PING
    b: BRPOP y 0
    c: BLMPOP 0 2 z y LEFT COUNT 2
    d: BLPOP y 0
    w: MULTI ; RPUSH y gone ; DEL y ; EXEC ; SET y text ; DEL y
    w: RPUSH y 1 2 3 4 ; LLEN y
    d: hangs up
    w: RPUSH y 5 ; LLEN y ; BLPOP none y 0`,

  'a woken move wakes the next, or fails on its target': `
    ${EVENTS}
    a: BLMOVE one two RIGHT LEFT 0
    b: BRPOPLPUSH two text 0
    c: BRPOPLPUSH two two 0
    d: BLPOP two 0
    w: SET text t ; LPUSH one item ; EXISTS one two ; INFO errorstats`,

  'sorted sets wake their own waiters': `
    ${EVENTS}
    a: BLPOP z 0
    b: BZPOPMAX z 0
    c: HELLO 3 ; BZPOPMIN z 0
    d: HELLO 3 ; BZMPOP 0 1 z MIN COUNT 5
    w: ZADD z 1 a 2 b 3.5 c 4 d
    w: RPUSH list x ; RENAME list z
    a: BZPOPMIN z 0
    w: SELECT 1 ; ZADD z 1 there ; SWAPDB 0 1`,

  'a key that has expired wakes nobody': `
    a: DEBUG SET-ACTIVE-EXPIRE 0 ; BRPOP k 0
    b: SELECT 1 ; RPUSH k old ; PEXPIRE k 50
    wait 150
    b: SWAPDB 0 1 ; SELECT 0 ; DBSIZE
    b: MULTI ; RPUSH k brief ; PEXPIRE k 20 ; DEBUG SLEEP 0.05 ; EXISTS k ; EXEC ; DBSIZE ; RPUSH k new`,

  'a wait times out, or is ended by another client': `
    a: BLPOP k 0.05
    b: HELLO 3 ; BLMOVE k j LEFT LEFT 0.05
    wait 400
    a: BLPOP k -1 ; BLPOP k soon ; BLMPOP x 0 k LEFT ; BLMPOP x 1 k LEFT ; BLMOVE k j UP LEFT x ; BLPOP k -0.0001
    b: BZPOPMIN k 0
    c: CLIENT UNBLOCK @a ; CLIENT UNBLOCK @b ERROR ; CLIENT UNBLOCK @b ; CLIENT UNBLOCK 1 why ; CLIENT UNBLOCK x
    c: CLIENT UNBLOCK 1 error more`,

  'messages reach those who listen now': `
    p: PUBLISH news early
    a: SUBSCRIBE news sport news ; PSUBSCRIBE n* ; SSUBSCRIBE news ; GET k ; PING ; PING hello ; MULTI
    b: HELLO 3 ; PSUBSCRIBE n* ; SUBSCRIBE news ; GET k ; PING ; PUBLISH news self
    p: PUBLISH news one ; SPUBLISH news two ; PUBSUB NUMSUB news none ; PUBSUB NUMPAT ; PUBSUB CHANNELS s*
    p: PUBSUB SHARDCHANNELS ; PUBSUB SHARDNUMSUB news ; PUBSUB CHANNELS a b ; PUBSUB WHAT
    a: UNSUBSCRIBE sport never ; UNSUBSCRIBE ; UNSUBSCRIBE ; PUNSUBSCRIBE ; GET k ; SUNSUBSCRIBE ; GET k
    b: RESET ; GET k
    p: PUBLISH news late
    a: MULTI ; SUBSCRIBE x ; PING ; EXEC`,

  'expiry is announced, whoever finds it': `
    n: CONFIG SET notify-keyspace-events KEx ; PSUBSCRIBE *
    a: SET found v PX 100
    wait 400
    a: DBSIZE ; DEBUG SET-ACTIVE-EXPIRE 0 ; SELECT 3 ; SET asked v PX 1
    wait 250
    a: DBSIZE ; GET asked
    a: CONFIG SET notify-keyspace-events AnK ; CONFIG GET notify-keyspace-events ; SET k v`,

  'CLIENT REPLY silences replies and not messages': `
    a: CLIENT REPLY SKIP ; ECHO 1 ; ECHO 2 ; CLIENT REPLY SKIP ; CLIENT REPLY SKIP ; ECHO 3 ; ECHO 4
    a: HELLO 3 ; CLIENT REPLY OFF ; ECHO 5 ; NOSUCH ; CLIENT REPLY SKIP ; SUBSCRIBE c ; ECHO 6
    b: PUBLISH c heard
    a: CLIENT REPLY ON ; CLIENT REPLY MAYBE ; CLIENT REPLY SKIP ; BLPOP k 0 ; ECHO 7
    b: RPUSH k v
    a: CLIENT REPLY OFF ; RESET`,

  'CLIENT names, lists and kills': `
    a: CLIENT GETNAME ; CLIENT SETNAME "a b" ; CLIENT SETNAME ann ; CLIENT GETNAME ; CLIENT NO-EVICT on
    a: CLIENT SETINFO lib-name x ; CLIENT LIST TYPE what ; CLIENT LIST ID x ; CLIENT LIST ID 999 ; CLIENT LIST x
    b: SUBSCRIBE c
    c: BLPOP k 0
    a: CLIENT KILL TYPE pubsub ; CLIENT KILL ID @c ; CLIENT KILL ID @a ; RPUSH k v ; LLEN k
    a: CLIENT KILL 1.2.3.4:5 ; CLIENT KILL ID 0 ; CLIENT KILL USER bob ; CLIENT KILL ID 1 SKIPME
    a: CLIENT KILL ID @a SKIPME no ; PING`,

  'CLIENT PAUSE holds writes and expiry': `
    a: SET k v PX 100 ; CLIENT PAUSE x ; CLIENT PAUSE -1 ; CLIENT PAUSE 1 reads ; CLIENT PAUSE 60000 WRITE
    b: ECHO before ; INCR n ; ECHO after
    c: PUBLISH c m
    wait 300
    a: GET k ; DBSIZE ; GET n
    a: CLIENT UNPAUSE
    a: CLIENT PAUSE 300 WRITE ; INCR n
    wait 600`,

  'HELLO, AUTH and requirepass': `
    a: HELLO ; HELLO 4 ; HELLO x ; HELLO 3 WHAT ; HELLO 3 AUTH default ; HELLO 3 SETNAME n ; CLIENT GETNAME
    a: AUTH pw ; AUTH default pw ; AUTH bob pw ; AUTH a b c ; CONFIG SET requirepass secret ; PING
    b: PING ; NOSUCH ; GET ; HELLO 3 ; AUTH wrong ; HELLO 3 AUTH default wrong ; AUTH secret ; RESET ; PING
    b: HELLO 2 AUTH default secret ; AUTH wrong ; PING
    c: raw "*11\\r\\n"
    d: raw "*1\\r\\n$16385\\r\\n"`,

  'MONITOR hears commands, without secrets': `
    m: MONITOR ; MONITOR ; GET k
    a: SET k "a \\"b\\"\\n\\xff" ; SELECT 2 ; CONFIG GET hz ; AUTH x y ; HELLO 2 AUTH default y ; NOSUCH ; GET
    a: MULTI ; INCR n ; EXEC ; MULTI ; EXEC now
    m: RESET
    a: PING`,

  'the slow log abridges and redacts': `
    a: CLIENT SETNAME ann ; MULTI ; CONFIG SET slowlog-log-slower-than 0 ; SET k ${'v'.repeat(130)} ; SADD s ${'m '.repeat(40)} ; CONFIG SET masteruser "" ; AUTH a b ; CONFIG SET slowlog-log-slower-than -1 ; EXEC
    a: SLOWLOG LEN ; SLOWLOG GET -1 ; SLOWLOG GET 1 ; SLOWLOG GET -2 ; SLOWLOG GET 1 2 ; SLOWLOG RESET ; SLOWLOG GET`,

  'every type of reply': `
    a: ${samples.join(' ; ')} ; LOLWUT
    a: HELLO 3 ; ${samples.join(' ; ')} ; LOLWUT ; CONFIG GET hz`,

  'bad input closes only its own connection': `
    a: PING
    b: raw "PING\\r\\n*x\\r\\n"
    c: raw "*1\\r\\n$999999999999\\r\\n"
    d: raw "ECHO \\"open\\r\\n"
    e: raw "POST / HTTP/1.1\\r\\n\\r\\nSET k v\\r\\n"
    f: raw "GET / HTTP/1.1\\r\\nHost: localhost\\r\\n\\r\\nSET k v\\r\\n"
    g: raw "${'x'.repeat(70_000)}"
    wait 50
    a: EXISTS k`,

  'a subscriber that is sent too much is dropped': `
    a: CONFIG SET client-output-buffer-limit "pubsub 20000 0 0"
    b: SUBSCRIBE c
    a: MULTI ; ${`PUBLISH c ${'m'.repeat(1000)} ; `.repeat(8)}EXEC
    a: CONFIG SET client-output-buffer-limit "pubsub 1 0 0" ; PUBLISH c ${'m'.repeat(30_000)}
    a: PUBLISH c m`,

  'the sizes of structures': `
    a: DEBUG STRUCTSIZE ; DEBUG STRUCTSIZE more`,

  'plain nodes hold large list items': `
    a: DEBUG QUICKLIST-PACKED-THRESHOLD 5gb ; DEBUG QUICKLIST-PACKED-THRESHOLD 5b
    a: RPUSH l a b c d 123456 e ; LINSERT l AFTER b larger ; LINSERT l BEFORE larger f ; MEMORY USAGE l SAMPLES 0
    a: LSET l 1 largest ; LSET l 3 g ; LSET l 1 longest ; COPY l m ; LRANGE m 0 -1 ; MEMORY USAGE m SAMPLES 0
    a: LPOS l 123456 ; LREM l 0 longest ; RPOP l 2 ; LRANGE l 0 -1 ; DEBUG DIGEST`,
};
