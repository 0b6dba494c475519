import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bytes, decodeUtf8, encodeUtf8 } from '../../engine/data/bytes';
import { asArgument, quote } from '../../engine/data/display';
import { Paste } from './paste';
import { tidy } from './tidy';
import { argumentsOf } from './words';

function read(text, db = 0) {
  const paste = new Paste(text);
  const lines = [];
  for (let index = 0; index < paste.length;) {
    const { line, next } = paste.read(index, false);
    if (line) lines.push(tidy(line, { port: 6379, db }));
    index = next;
  }
  return lines;
}

const ran = (text, db) => read(text, db).map((line) => (line.instead ? null : line.text));
const notes = (text) => read(text).flatMap((line) => line.notes.map((note) => note.en));
const explanation = (text) => read(text)[0].instead?.text.en;

describe('runs as it is', () => {
  test.each([
    'SET tint #0af',
    'SADD topics #db #缓存',
    'SET memo "a # b"',
    'RPUSH keys 1 #',
    'SORT ids GET # GET pet:*',
    'RPUSH ops a | b',
    'SET word it’s',
    'SET pet：1 你好，世界',
    'SET doc {"age":3}',
    'GET #tag',
    'SET # hash',
    'HSET h a 1 b # c d',
    'ZADD z 1 a 2 # 3 c',
    'SET a 你好\u3000世界\u00a0',
    'SET a "“b c”"',
    'SET a “你好”，他说“再见”',
    'SET a 5”',
    'SET a 1;',
    'SET redis-cli >',
    'SET a //',
    'SET url //host/path',
    'RPUSH ops a --',
    'RPUSH flags a --force',
    'SET a `b`',
    'SET a –1',
    ':restart --appendonly yes',
    'SAVE',
    'REPLICAOF no one',
  ])('%s', (line) => expect(read(line)).toEqual([{ text: line, notes: [] }]));
});

describe('tidies, and says so', () => {
  test.each([
    ['RPUSH chores sweep   # oldest first', 'RPUSH chores sweep'],
    ["GET pet # it's a cat", 'GET pet'],
    ['GET pet #读一下', 'GET pet'],
    ['SET k v EX 10 NX #note', 'SET k v EX 10 NX'],
    ['ZADD z 1 a #note', 'ZADD z 1 a'],
    ['ZRANGEBYSCORE z (1 +inf # all', 'ZRANGEBYSCORE z (1 +inf'],
    ['3 INCR n # thrice', '3 INCR n'],
    ['DEBUG POPULATE 10 # ten', 'DEBUG POPULATE 10'],
    [':wait 5s # a pause', ':wait 5s'],
    [':db 2 SADD s #a # note', ':db 2 SADD s #a'],
    ['SET town “St Ives”', 'SET town "St Ives"'],
    ["MSET ‘a b’ “” c “it's # so”", 'MSET \'a b\' "" c "it\'s # so"'],
    ['SET doc “{"a":1}”', 'SET doc "{\\"a\\":1}"'],
    ['GET\u3000pet', 'GET pet'],
    ['SET\u00a0a b\u00a0c', 'SET a b\u00a0c'],
    ['CONFIG\u3000GET\u3000hz', 'CONFIG GET hz'],
    ['ＧＥＴ ｐｅｔ', 'GET ｐｅｔ'],
    ['：wait 2s', ':wait 2s'],
    ['EVAL "local n = #KEYS\nreturn n" 1 pet', 'EVAL "local n = #KEYS\\nreturn n" 1 pet'],
    ["SET a 'x\r\n\r\n# y\r\n> z' # note", 'SET a "x\\n\\n# y\\n> z"'],
    ['$ redis-cli -p 6379 -n 2 GET pet', ':db 2 GET pet'],
    ['redis-server --port 6380 --replicaof 127.0.0.1 6379 &', ':add node 6380 --replicaof "127.0.0.1 6379"'],
    ['redis-server --port 7000 --cluster-enabled yes --daemonize yes', ':add cluster 7000'],
    ['redis-cli --verbose --cluster check 127.0.0.1:7000 &', ':cluster check 127.0.0.1:7000 --verbose &'],
    ['root@box:~# /usr/bin/redis-cli -h localhost --raw -r 3 INCR n', '3 INCR n'],
    ['redis-cli -n 2', 'SELECT 2'],
    ['redis-cli INFO memory | grep peak', ':grep peak INFO memory'],
    ["redis-cli INFO | grep -i 'a\\|^b'", ':grep -i "a|^b" INFO'],
    ['redis-cli SET a "x\\ny $ z" # note', 'SET a "x\\\\ny $ z"'],
    ['redis-cli SET doc \'{"a": 1}\'', 'SET doc "{\\"a\\": 1}"'],
    ["redis-cli RPUSH ops a '|' '#' b\\ c ''", 'RPUSH ops a "|" "#" "b c" ""'],
    ['127.0.0.1:6379[3]> GET a', 'GET a'],
    ['> GET a', 'GET a'],
    ['valkey> set tide high\nOK', 'set tide high'],
    ['测试:0>set tide high\n"OK"', 'set tide high'],
    ['local:db2> get a', 'get a'],
    ['[::1]:6379> get a', 'get a'],
    ['127.0.0.1:6379(subscribed mode)> unsubscribe news', 'unsubscribe news'],
    ['1 127.0.0.1:6379> incr n\n2 (integer) 1', 'incr n'],
    ['> 127.0.0.1:6379> type s\n> set', 'type s'],
    ['set\u00a0tide\u00a0high', 'set tide high'],
    ['redis>\u00a0set\u00a0a\u00a0"b\u00a0c d"\u00a0', 'set a "b\u00a0c d"'],
    ['redis-cli\u00a0-n\u00a02\u00a0get\u00a0a', ':db 2 get a'],
    ["redis-cli --scan --pattern 'user:*'", ':scan MATCH user:*'],
    ['redis-cli -n 1 --count 5 --scan | grep a', ':grep a :db 1 :scan COUNT 5'],
    ['set k v // 设置', 'set k v'],
    ['get k //读取', 'get k'],
    ['zadd z 1 a -- 添加', 'zadd z 1 a'],
    ['rpush l a b // 右边插入', 'rpush l a b // 右边插入'],
    ['sadd s a b -- 添加', 'sadd s a b -- 添加'],
    ['`get k`', 'get k'],
    ['2. `set k "a b"`', 'set k "a b"'],
    ['C:\\Redis>redis-cli.exe get k', 'get k'],
    ['PS D:\\Program Files\\Redis> .\\redis-cli.exe set k "a b"', 'set k "a b"'],
  ])('%s', (line, tidied) => {
    expect(ran(line)).toEqual([tidied]);
    expect(notes(line)).not.toEqual([]);
  });

  test('a comment that real redis-cli would push', () => {
    expect(notes('RPUSH chores sweep   # oldest first')[0]).toContain('send 4 items instead of 1');
  });

  test('special spaces that stay in the data', () => {
    expect(notes('DEL\u00a0a b\u00a0c')[0]).toContain('kept as data');
  });

  test.each(['rpush queue a #排队', 'HSET h a 1 #b', 'MSET a 1 #b 2', 'PING #one'])(
    '%s is sent whole, with a warning',
    (line) => {
      expect(ran(line)).toEqual([line]);
      expect(notes(line)).toEqual([expect.stringMatching(/^# and what follows were sent as data/)]);
    },
  );

  test('a redis-cli call uses database 0, wherever the console is', () => {
    expect(ran('redis-cli GET a', 5)).toEqual([':db 0 GET a']);
  });

  test('in a paste with prompts, the other lines are replies', () => {
    const paste = '127.0.0.1:6379> TYPE pets\nset\nredis> SCARD pets\n(integer) 2\n:wait 1s\nredis> ';
    expect(ran(paste)).toEqual(['TYPE pets', 'SCARD pets', ':wait 1s']);
    expect(notes(paste)).toEqual(['Dropped the prompts, and took 2 lines without one for output.']);
    expect(ran('$ redis-cli TYPE pets\nset')).toEqual(['TYPE pets']);
  });

  test('plain commands may follow a shell line that only connects', () => {
    expect(ran('$ redis-cli -h localhost -p 6379\nSET a 1')).toEqual([null, 'SET a 1']);
  });
});

test('a > is a prompt only before a command, and only if no commands are written without it', () => {
  expect(ran('# 字符串\n> 注意：键区分大小写\nset a 1\nget a')).toEqual([null, 'set a 1', 'get a']);
  expect(ran('> DEL removes a key\nset a 1')).toEqual([null, 'set a 1']);
  expect(ran('redis> GET a\n"1"\n> DEL removes a key')).toEqual(['GET a', null]);
  expect(ran('> note\n> TYPE s\nset\n> HELP GET\n  GET key')).toEqual([null, 'TYPE s', 'HELP GET']);
});

test('drops whole-line comments of other languages, but not within a script', () => {
  expect(ran('// 注释\n-- 注释\nEVAL "\n-- one\nreturn 1" 0')).toEqual(['EVAL "\\n-- one\\nreturn 1" 0']);
});

test('drops code fences, blank lines, whole-line comments, a BOM and CRs', () => {
  const paste = "\ufeff```redis\r\n# it's first\r\n\r\n  SET a 1 \r\n\t\r\nGET a\rGET b\r\n```\r\n";
  expect(ran(paste)).toEqual(['SET a 1', 'GET a', 'GET b']);
});

test("drops a terminal's colour codes, but not those in a value", () => {
  expect(ran('\x1b[1;32mGET a\x1b[0m\nSET a \x1b[0m')).toEqual(['GET a', 'SET a \x1b[0m']);
});

test('a wrong quote does not swallow the next line', () => {
  for (const lines of [
    ['SET doc {"age":3}', 'GET doc'],
    ['SET a "open', 'SET b "closed"'],
    ["SET a it's", "SET b dogs'"],
    ['SET a "open', 'GET a'],
  ]) {
    expect(ran(lines.join('\n'))).toEqual(lines);
  }
});

describe('explains, and runs nothing', () => {
  test.each([
    ['redis-cli -h cache.example DEL pet', /no node at cache.example:6379.*type: DEL pet/],
    ['$ redis-cli -p 6380 -n 2 GET pet', /no node at 127.0.0.1:6380/],
    ["redis-cli KEYS 'tmp:*' | xargs redis-cli DEL", /needs a shell/],
    ['redis-cli SET a $HOME', /needs a shell/],
    ['redis-cli SET a "$(date)"', /needs a shell/],
    ['redis-cli GET a > out.txt', /needs a shell/],
    ['redis-cli INFO | grep "a.*b"', /needs a shell/],
    ['$ sudo apt install redis', /needs a shell/],
    ['redis-benchmark -n 10', /needs a shell/],
    ['redis-cli --latency', /--latency/],
    ['redis-cli --pattern a KEYS b', /follow redis-cli’s --pattern/],
    ['1. get k', /type: get k$/],
    ['- DEL removes a key', /command or a sentence/],
    ['- `get k`：读取', /type: get k$/],
    ['> 注意', /quoted remark/],
    ['C:\\Redis>redis-cli set dir C:\\tmp', /Windows shells/],
    ['maxmemory 8mb', /type: CONFIG SET maxmemory 8mb$/],
    ['save 120 5', /type: CONFIG SET save "120 5"$/],
    ['save ""', /type: CONFIG SET save ""$/],
    ['appendfsync no   #由系统决定', /would not start.*CONFIG SET appendfsync no$/],
    ['AppendOnly yes', /CONFIG SET appendonly yes$/],
    ['requirepass a#b', /conf\. .*CONFIG SET requirepass "a#b"$/],
    ['redis-server --replicaof 127.0.0.1 6380', /already running on port 6379.*--port/],
    ['redis-sentinel sentinel.conf', /paste the text of its sentinel.conf/],
    ['redis-server --maxmemory 8mb --save 1 2', /type: CONFIG SET maxmemory 8mb save "1 2"$/],
    ['redis-server', /already running/],
  ])('%s', (line, message) => expect(explanation(line)).toMatch(message));
});

describe('never changes data', () => {
  const pieces = [
    '#',
    ' ',
    '"',
    "'",
    '“',
    '”',
    '‘',
    '’',
    '\u3000',
    '\u00a0',
    '|',
    '\\',
    '\n',
    '>',
    '$',
    '：',
    'a',
    '中',
  ];
  const values = fc.array(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 }), {
    minLength: 1,
    maxLength: 4,
  });
  const sent = (text) => ran(text).map((line) => argumentsOf(line).map(decodeUtf8));

  test.each([
    ['in straight quotes', quote],
    ['as completion types it', asArgument],
  ])('%s', (_, write) => {
    const property = fc.property(values, (items) => {
      const line = `RPUSH k ${items.map((item) => write(encodeUtf8(item))).join(' ')}`;
      expect(sent(`${line}\n${line}`)).toEqual(Array(2).fill(['RPUSH', 'k', ...items]));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('in shell quotes', () => {
    const property = fc.property(values, (items) => {
      fc.pre(!items.join().includes('\n'));
      const line = `redis-cli RPUSH k ${items.map((item) => `'${item.replaceAll("'", `'"'"'`)}'`).join(' ')}`;
      expect(sent(line)).toEqual([['RPUSH', 'k', ...items]]);
    });
    fc.assert(property, { seed: 2, numRuns: 500 });
  });

  test('and any text gives single lines', () => {
    const unit = fc.constantFrom(
      ...pieces,
      'SET k ',
      'redis-cli ',
      'redis> ',
      'save ',
      ':db 1 ',
      bytes('\r'),
    );
    const property = fc.property(fc.string({ unit, maxLength: 20 }), (text) => {
      for (const line of ran(text)) expect(line ?? '').not.toMatch(/[\r\n]/);
    });
    fc.assert(property, { seed: 3, numRuns: 3000 });
  });
});
