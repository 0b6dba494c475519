/** Scripts for `play`. A login that fails begins its line, since 7.2.6 gives it no answer later in a pipeline. */
const call = (body: string, ...rest: string[]): string => `EVAL "return ${body}" ${rest.join(' ') || 0}`;
const HASH_OF_PW = '30c952fab122c3f9759f02a6d95c3758b246b4fee239957b2d4fee46e26170c4';

export const SCENARIOS = {
  'passwords, hashes and being switched off': `
    op: ACL WHOAMI ; ACL LIST ; ACL GETUSER default ; ACL SETUSER ada >one #${HASH_OF_PW} +acl +ping ; ACL GETUSER ada
    x: AUTH ada one
    x: AUTH nobody one
    op: ACL SETUSER ada on
    x: AUTH ada wrong ; AUTH ada pw ; ACL WHOAMI
    x: AUTH ada wrong ; ACL WHOAMI ; RESET ; ACL WHOAMI
    y: HELLO 3 AUTH ada one SETNAME y ; ACL GETUSER ada ; ACL GETUSER nobody
    y: HELLO 2 SETNAME z AUTH ada wrong
    y: HELLO 2 AUTH default any WHAT ; ACL WHOAMI ; CLIENT GETNAME
    op: ACL SETUSER ada off <one !${HASH_OF_PW} ; ACL SETUSER ada <one ; ACL SETUSER ada #abc ; ACL SETUSER "a b"
    y: AUTH ada one ; PING
    op: ACL SETUSER ada on nopass ; AUTH ada "" ; AUTH default "" ; ACL USERS ; ACL LOG`,

  'requirepass is the password of default': `
    op: ACL SETUSER default >extra ; CONFIG GET requirepass ; CONFIG SET requirepass "" ; ACL LIST
    x: PING ; HELLO ; AUTH extra ; PING
    op: CONFIG SET requirepass pw ; ACL LIST ; ACL SETUSER default >more ; CONFIG SET requirepass pw ; ACL LIST
    y: AUTH extra
    y: AUTH more ; AUTH pw
    op: CONFIG SET requirepass "" ; ACL LIST ; ACL SETUSER default off
    z: AUTH default "" ; PING ; AUTH pw
    op: PING ; ACL SETUSER default on
    z: PING ; HELLO`,

  'commands, keys and channels, and the log of them': `
    op: ACL SETUSER ada on nopass resetchannels +@string +config|get +select|1 +@pubsub +sort ~k* &news.* ; RPUSH kl 1
    x: AUTH ada "" ; SET k 1 ; SET other 1 ; SET other 2 ; MSET k 1 other 2 ; LLEN kl ; GET ; NOSUCH
    x: CONFIG GET hz ; CONFIG SET hz 10 ; CONFIG NOSUCH ; SELECT 2 ; SELECT 1 ; SORT kl ; SORT kl BY nosort
    x: SORT kl BY w* ; SORT kl GET # ; SORT kl STORE other ; PUBLISH news.a m ; PUBLISH sport m
    x: SUBSCRIBE news.a sport ; PSUBSCRIBE news.a* ; PSUBSCRIBE news.* ; PUNSUBSCRIBE ; QUIT
    op: ACL LOG 20 ; ACL LOG 1 ; ACL LOG -1 ; ACL LOG x ; ACL LOG 1 2 ; CONFIG SET acllog-max-len 2
    op: AUTH no body ; HELLO 3 ; ACL LOG ; ACL LOG RESET ; ACL LOG`,

  'SORT with patterns needs a selector that reads every key': `
    op: RPUSH l 1 ; ACL SETUSER ada on nopass +sort ~l "(+get ~*)"
    x: AUTH ada "" ; SORT l GET #
    op: ACL SETUSER ada "(+sort %W~* ~l)"
    x: SORT l BY w*
    op: ACL SETUSER ada "(+sort %R~*)"
    x: SORT l BY w* GET # ; SORT l GET # STORE l`,

  'a transaction is checked as it is queued, and again as it runs': `
    op: ACL SETUSER ada on nopass ~* &* +@all -lpush
    x: AUTH ada "" ; MULTI ; LPUSH l a ; INCR n ; EXEC ; MULTI ; INCR n ; GET k ; PUBLISH c m ; PING ; AUTH ada
    op: ACL SETUSER ada -incr resetkeys resetchannels
    x: EXEC ; MULTI ; PING
    op: ACL SETUSER ada -exec
    x: EXEC ; PING ; MULTI ; DISCARD
    op: MULTI ; AUTH ada "" ; INCR n ; AUTH default "" ; INCR n ; EXEC ; ACL LOG`,

  'a script has the permissions of its caller': `
    op: ACL SETUSER ada on nopass resetchannels ~k +@scripting +set +publish +sort ; RPUSH k 1
    x: AUTH ada "" ; ${call("redis.call('get', 'k')")} ; ${call("redis.pcall('set', 'other', 1)")}
    x: ${call("redis.call('publish', 'c', 'm')")} ; ${call('1', '1 other')} ; ${call("redis.pcall('sort', 'k', 'get', '#')")}
    x: ${call("{redis.acl_check_cmd('set', 'k', 1), redis.acl_check_cmd('set', 'o', 1), redis.acl_check_cmd('get', 'k')}")}
    x: FUNCTION LOAD "#!lua name=l\\nredis.register_function('f', function() return redis.call('get', 'k') end)" ; FCALL f 0
    op: ACL LOG`,

  'clients go with their user': `
    op: ACL SETUSER ada on nopass ~* +@all ; ACL SETUSER bob on nopass ~* +@all ; ACL SETUSER cy on nopass +@all
    x: AUTH ada "" ; BLPOP l 0
    y: AUTH bob ""
    z: AUTH cy ""
    op: CLIENT KILL USER nobody ; CLIENT KILL USER cy ; ACL DELUSER ada default ; ACL DELUSER ada ada nobody
    y: ACL DELUSER bob ; PING
    op: ACL USERS`,

  'subscribers go with their channels': `
    op: CONFIG SET acl-pubsub-default allchannels ; ACL SETUSER ada on nopass +@all "(+get)" ; ACL SETUSER ada on nopass +@all ; ACL LIST
    x: AUTH ada "" ; SUBSCRIBE news.a
    y: AUTH ada "" ; PSUBSCRIBE news.*
    z: AUTH ada "" ; SUBSCRIBE sport
    w: AUTH ada "" ; SSUBSCRIBE news.b
    op: ACL SETUSER ada resetchannels &news.*
    op: CONFIG SET acl-pubsub-default resetchannels ; ACL SETUSER ada clearselectors
    op: ACL SETUSER ada resetchannels &n*
    op: ACL SETUSER ada resetchannels &news.a
    op: ACL SETUSER ada reset ; ACL LIST`,

  'MONITOR and the slow log hear no password': `
    m: MONITOR
    op: MULTI ; CONFIG SET slowlog-log-slower-than 0 ; ACL SETUSER ada on >pw +@all ; ACL SETUSER ada <wrong ; AUTH ada pw ; HELLO 2 AUTH ada pw ; CONFIG SET slowlog-log-slower-than -1 ; EXEC
    m: RESET
    op: SLOWLOG GET`,

  'the other subcommands': `
    op: ACL CAT ; ACL CAT nosuch ; ACL CAT a b ; ACL GENPASS 0 ; ACL GENPASS 4097 ; ACL GENPASS x ; ACL GENPASS 1 2
    op: ACL LOAD ; ACL SAVE ; ACL NOSUCH ; ACL ; ACL SETUSER ; MODULE LIST
    op: ACL SETUSER ada +migrate ; ACL DRYRUN ada MIGRATE h 1 k 0 5 KEYS ; ACL DRYRUN ada MIGRATE h 1 "" 0 5 KEYS k
    op: ACL DRYRUN nobody GET k ; ACL DRYRUN default NOSUCH ; ACL DRYRUN default GET ; ACL DRYRUN default CONFIG NO`,
};
