import { describe, expect, test } from 'vitest';
import { bytes } from '../data/bytes';
import { frameScript } from '../inspect/script-frame';
import { ScriptListing } from './steps';
import { TestServer } from '../testing';

async function start(thresholdMs = 5) {
  const server = new TestServer({ settings: { 'busy-reply-threshold': `${thresholdMs}` } });
  await server.runAsync('SCRIPT FLUSH');
  const evaluate = (script, ...rest) =>
    server.send(['EVAL', script, ...(rest.length > 0 ? rest : ['0'])].map(bytes)).raw;
  return { server, other: server.connect(), evaluate };
}

describe('an endless script', () => {
  test.each([
    'while true do end',
    'while true do pcall(function() while true do end end) end',
    'xpcall(error, function() while true do end end)',
    'coroutine.wrap(function() pcall(function() while true do end end) end)()',
    'table.sort({1, 2, 3}, function() while true do end end)',
    "string.gsub('a', '.', function() while true do end end)",
    "load(function() return ' ' end)",
    "string.find(('a'):rep(60), ('a*'):rep(30) .. 'b')",
    "while true do redis.call('get', 'k') end",
    "local s = ('x'):rep(1e6) while true do local t = s .. s end",
    'local t = setmetatable({}, {__index = function() for i = 1, 1e5 do end end}) while true do local x = t.x end',
    'local function f() return f() end f()',
  ])('makes the server busy, and can be killed: %s', async (script) => {
    const { server, other, evaluate } = await start();
    server.post(`EVAL "${script}" 0`);
    server.wait(10_000);
    expect(other.run('PING').raw).toMatch(/^-BUSY .* SCRIPT KILL or/);
    expect(other.run('FUNCTION KILL').raw).toMatch(/^-BUSY/);
    expect(other.run('SCRIPT KILL').raw).toBe('+OK\r\n');
    server.wait(10_000);
    expect(server.heard()).toEqual([
      expect.stringMatching(
        /^-ERR Script killed by user with SCRIPT KILL\.\.\. script: \w{40}, on @user_script:1\./,
      ),
    ]);
    expect(evaluate('return select(2, pcall(function() return 7 end))')).toBe(':7\r\n');
  });

  test('keeps others waiting in silence until the threshold', async () => {
    const { server, other } = await start(50);
    server.post('EVAL "while true do end" 0');
    other.post('PING');
    other.wait(45_000);
    expect(other.heard()).toEqual([]);
    other.wait(6000);
    expect(other.heard()).toEqual([expect.stringMatching(/^-BUSY/)]);
  });

  test('cannot be killed once it has written', async () => {
    const { server, other } = await start();
    server.post(`EVAL "redis.call('set', 'k', 1) while true do end" 0`);
    expect(other.run('SCRIPT KILL').raw).toMatch(/^-UNKILLABLE/);
    expect(other.run('GET k').raw).toMatch(/^-BUSY/);
  });

  test('as a function, shows in FUNCTION STATS and gives way to FUNCTION KILL', async () => {
    const { server, other } = await start();
    server.run(
      `FUNCTION LOAD "#!lua name=a\\nredis.register_function('spin', function() while true do end end)"`,
    );
    server.post('FCALL spin 0');
    expect(other.run('FUNCTION STATS').raw).toMatch(/spin\r\n\$7\r\ncommand.*duration_ms\r\n:[56]\r/s);
    expect(other.run('SCRIPT KILL').raw).toMatch(/^-BUSY .* FUNCTION KILL or/);
    expect(other.run('FUNCTION KILL').raw).toBe('+OK\r\n');
    expect(other.run('PING').raw).toBe('+PONG\r\n');
  });
});

const NO_PAUSE =
  "-ERR beyond Redscope's limit of 1 second inside one Lua metamethod, iterator or library call\r\n";
const NO_MEMORY = "-ERR beyond Redscope's limit of 128 MB of Lua memory\r\n";

test.each([
  ['pcall(function() return setmetatable({}, {__index = function() while true do end end}).x end)', NO_PAUSE],
  ['for _ in function() pcall(function() while true do end end) end do end', NO_PAUSE],
  ["for _ in ('a'):rep(60):gmatch(('a*'):rep(30) .. 'b') do end", NO_PAUSE],
  ['table.insert({}, -2^31, 1)', NO_PAUSE],
  ["local s = 'x' while true do pcall(function() s = s .. s end) end", NO_MEMORY],
  ["local t, s = {}, ('x'):rep(1e5) while true do t[#t + 1] = s .. #t end", NO_MEMORY],
  ["return ('x'):rep(1e12)", NO_MEMORY],
  ["local t = {('x'):rep(1e6)} for i = 1, 40 do t = {t, t} end return cjson.encode(t)", NO_MEMORY],
])('a limit ends the script and spares the server: %s', async (script, reply) => {
  const { evaluate } = await start();
  expect(evaluate(script)).toBe(reply);
  expect(evaluate("return #('x'):rep(1e7)")).toBe(':10000000\r\n');
});

test.each([
  ["return select(2, loadstring('return ' .. ('function() return '):rep(300)))", /too many syntax levels/],
  ["local function f() return ('a'):gsub('.', f) end f()", /C stack overflow/],
  [
    "local function f() return string.format('%s', table.concat{setmetatable({}, {__index = f}).x}) end f()",
    /C stack overflow/,
  ],
  ['local t = {} t[1] = t return t', /reached lua stack limit/],
  ["return cmsgpack.unpack(('\\145'):rep(1e5))", /stack overflow/],
  ['error({})', /^-ERR unknown error script/],
])('deep nesting and odd errors get a reply: %s', async (script, reply) => {
  const { evaluate } = await start();
  expect(evaluate(script)).toMatch(reply);
  expect(evaluate('return 1')).toBe(':1\r\n');
});

function listen(server) {
  const steps = [];
  const step = (source, kind, vars) =>
    source instanceof ScriptListing && steps.push({ kind, vars, frame: frameScript(source) });
  server.server.machine.trace = { begin() {}, end() {}, step };
  return steps;
}

test('addresses, chance and cost are the same on every server, watched or not', async () => {
  const script = `local t, order = {}, {}
    for i = 1, 20000 do t[{}] = i end
    for key, i in pairs(t) do if #order < 9 then order[#order + 1] = tostring(key) .. i end end
    return {order, math.random(1e9), collectgarbage('count') * 1024, redis.call('time')}`;
  const [plain, watched] = [await start(), await start()];
  const steps = listen(watched.server);
  for (let round = 0; round < 2; round++) expect(watched.evaluate(script)).toBe(plain.evaluate(script));
  expect(watched.server.server.machine.cpu.spent).toBe(plain.server.server.machine.cpu.spent);
  expect(steps.filter(({ kind }) => kind === 'script.line')).toHaveLength(400);
});

test('steps follow the lines, the variables and the calls', async () => {
  const { server, evaluate } = await start();
  const steps = listen(server);
  evaluate(
    "local n = redis.call('incrby', KEYS[1], ARGV[1])\r\nlocal t = {n, a = 'b'}\r\nreturn t",
    '1',
    'k',
    '5',
  );
  evaluate("local a\nredis.call('lpop', 'k')");
  expect(steps.map(({ kind, vars }) => [kind, ...Object.values(vars)].join(' '))).toEqual([
    'script.start {"k"} {"5"}',
    'script.line 1',
    'script.call 1 incrby k 5',
    'script.reply 1 5 false',
    'script.line 2',
    'script.line 3',
    'script.return {5, a = "b"}',
    'script.start {} {}',
    'script.line 2',
    'script.call 2 lpop k',
    expect.stringMatching(/^script.reply 2 \{err = "WRONGTYPE[^"]*"\} true$/),
    expect.stringMatching(/^script.error 2 WRONGTYPE/),
  ]);
  expect(steps[5].frame).toMatchObject({ line: 3, lineCount: 3, firstLine: 1 });
  expect(steps[5].frame.variables.map(({ name, value }) => `${name} = ${value}`)).toEqual([
    'KEYS = {"k"}',
    'ARGV = {"5"}',
    'n = 5',
    't = {5, a = "b"}',
  ]);
});

test('a long script is framed around its line', async () => {
  const { server, evaluate } = await start();
  const steps = listen(server);
  evaluate(`${'\n'.repeat(500)}return 1${'\n'.repeat(500)}`);
  const { lines, line, firstLine } = steps[1].frame;
  expect([lines.length, line, lines[line - firstLine]]).toEqual([120, 501, 'return 1']);
});

test('prints cjson.null as a real server does, and all else as Lua does', async () => {
  const named = "setmetatable({}, {__tostring = function() return 'named' end})";
  const script = `return tostring(cjson.null) .. tostring(nil) .. tostring(1.5) .. tostring(${named})`;
  expect((await new TestServer().runAsync(`EVAL "${script}" 0`)).reply.text).toBe(
    'userdata: (nil)nil1.5named',
  );
});
