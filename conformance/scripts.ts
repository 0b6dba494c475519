/** Scripts whose replies, errors included, must be the real server's to the byte. One to a line. */
export const SCRIPTS = String.raw`
return {1, 2.9, -2.9, 'a\0b', true, false, {nil}, 2^53, nil, 5}
return {tostring(10/2), tostring(1e15), tostring(0.1), 1e100 .. '', tostring(2^63), _VERSION, tostring(1/0)}
return {KEYS, ARGV, #KEYS, #ARGV}
return
return {{ok='a\r\nb'}, {err='X y\n'}, {double=1.5}, {big_number='12'}, {map={a=1}}, {set={b=true}}, print}
return {{ok='a\r\nb'}, {err='X y\n'}, {double=1.5}, {big_number='12'}, {map={a=1}}, {set={b=true}}, type}
return {verbatim_string={format='md', string='hi'}}
redis.setresp(3) return {true, false}
return {redis.error_reply('oops'), redis.error_reply('-A b'), redis.error_reply('a b'), redis.error_reply(''), redis.error_reply(1)}
return {redis.status_reply('FINE'), redis.status_reply(), redis.sha1hex(''), redis.sha1hex(12), redis.REDIS_VERSION, redis.REDIS_VERSION_NUM}
return {redis.call('set', KEYS[1], 0.1), redis.call('get', KEYS[1]), redis.call('get', 'none'), redis.pcall('lpush', KEYS[1], 1)}
redis.call('set', KEYS[1], 'a') return redis.call('incr', KEYS[1])
return cjson.encode(redis.pcall('incr', KEYS[1]))
return {redis.pcall(), redis.pcall('nope'), redis.pcall('get'), redis.pcall('get', {}), redis.pcall('multi'), redis.pcall('object', 'x')}
return redis.call('nope')
return redis.call()
return {pcall(redis.call, 'incr', KEYS[1])}
return {xpcall(function() redis.call('nope') end, function(e) return e.err end)}
redis.call('hset', 'h', 'a', 1) redis.call('zadd', 'z', 1.5, 'm') redis.call('sadd', 's', 'x') redis.setresp(3) return cjson.encode{redis.call('hgetall', 'h'), redis.call('zscore', 'z', 'm'), redis.call('smembers', 's'), redis.call('mget', 'no', KEYS[1]), redis.call('get', 'no') == nil}
redis.call('select', 3) redis.call('set', 'elsewhere', 1) return redis.call('dbsize')
return {redis.call('exists', 'elsewhere'), redis.acl_check_cmd('get', 'a'), redis.replicate_commands(), redis.breakpoint(), redis.set_repl(redis.REPL_ALL)}
redis.call('set', 'brief', 1, 'px', 1) for i = 1, 2e6 do end return redis.call('get', 'brief')
return {select(2, pcall(redis.setresp, 4)), select(2, pcall(redis.log, 9, 'x')), select(2, pcall(redis.log, 'x')), select(2, pcall(redis.set_repl, 8)), select(2, pcall(redis.acl_check_cmd, 'x')), select(2, pcall(redis.sha1hex))}
return 1 +
error('plain')
error('none', 0)
error({err='CODE mine'})
error(42)
error()
local function f() error('up', 2) end f()
local function f() return error('tail') end f()
local t return t.x
return #5
return {} < {}
assert(false, 'why')
local function f() return 1 + f() end return f()
local function f() return pcall(f) end return (f())
return {pcall(error, 'x')}
return {pcall(nil)}
return {pcall(string.rep)}
return {pcall(function(...) return select('#', ...), ... end, 1, 2)}
return {xpcall(function() error('a') end, function(e) return e .. '!' end)}
return {xpcall(function() return 1, 2 end, type)}
return {xpcall(error, error)}
x = 1
return x
return os.time()
return io
return debug
return require
redis.call = nil
string.x = 1
_G.tostring = 1
rawset(_G, 'x', 1)
setmetatable(_G, nil)
table.insert(math, 1)
getmetatable(_G).__index = nil
getmetatable('').__index.len = nil
return {rawget(_G, 'x') == nil, type(rawget(_G, 'redis')), getmetatable(redis) == nil, _G._G == _G, ('').len == string.len}
local all = {} for _, t in ipairs{redis, string, table, math, coroutine, cjson, bit, struct} do local names = {} for k in pairs(t) do names[#names + 1] = k end table.sort(names) all[#all + 1] = table.concat(names, ' ') end return all
local names = {} for k in next, _G do if not (k:find('^__') or k:find('fenv$') or k == 'newproxy') then names[#names + 1] = k end end table.sort(names) return names
return {loadstring('return 1 + ...')(2), loadstring('x =')}
return {select(2, loadstring(string.dump(function() end), 'dump'))}
local parts, i = {'return ', '7'}, 0 return load(function() i = i + 1 return parts[i] end)()
local co = coroutine.create(function(a) local b = coroutine.yield(a + 1) error(b) end) return {{coroutine.resume(co, 1)}, coroutine.status(co), {coroutine.resume(co, 'e')}, coroutine.status(co), {coroutine.resume(co)}}
local t = {} for v in coroutine.wrap(function() for i = 1, 3 do coroutine.yield(redis.call('incr', 'n')) end end) do t[#t + 1] = v end return t
local co co = coroutine.create(function() return coroutine.status(co), select(2, pcall(coroutine.running)) == co, {coroutine.resume(co)}, {pcall(coroutine.yield)} end) return {coroutine.resume(co)}
coroutine.wrap(function() error('in') end)()
local f = coroutine.wrap(function() end) f() f()
coroutine.yield()
return {coroutine.running() == nil, pcall(coroutine.resume, 1)}
local f = coroutine.wrap(function() for k = 1, 3 do local s = 0 pcall(function() for i = 1, 2e5 do s = s + i end end) coroutine.yield(s + k) end end) return {f(), f(), f()}
local t = setmetatable({}, {__index = function(_, k) local n = 0 for i = 1, 3e5 do n = n + 1 end return redis.call('echo', k .. n) end}) return {t.a, t.b}
local t = {} for i = 1, 3000 do t[i] = {i * 7919 % 13, i} end table.sort(t, function(a, b) return a[1] < b[1] end) for i, v in ipairs(t) do t[i] = v[2] end return redis.sha1hex(table.concat(t, ','))
local t = {3, 1, 2, 5, 4} table.sort(t, function() return true end)
table.sort({1, 'a', 2})
table.sort({1, 2, 3}, function() error('cmp') end)
local t = {1, 2, 3} table.insert(t, 1, 0) table.insert(t, 9) return {table.remove(t, 2), table.remove(t), table.concat(t, '-', 2), table.maxn(t), unpack(t)}
local t = {} for k in pairs{one=1, two=2, three=3, [10]=1, [2.5]=1, a_key_of_fewer_than_32_bytes=1} do t[#t + 1] = tostring(k) end return t
return string.format('%d|%5d|%-5d|%05d|%+d|%.3d|%x|%#X|%#o|%u|%%|%i', 1700000000001, 42, 42, -42, 7, 5, 2^40, 255, 8, 3, 2.9)
return string.format('%s|%5.2f|%e|%g|%q|%c|%10s|%.2s', 1, math.pi, 1e10, 1e20, 'a"\n\0', 65, 'r', 'abc')
return string.format('%d', 'x')
return string.format('%d %y', 1, 2)
return string.format('%d')
return {tonumber('ffffffffff', 16), tonumber(' 101 ', 2), tonumber('z', 36), tonumber('0x10'), tonumber('0x1f', 16), tonumber('1e2'), tonumber('8', 8) == nil, ('hello'):sub(2, 2^40)}
return {{('hello world'):find('o w')}, {('a.b'):find('.', 1, true)}, {('abc'):find('(b)()')}, {('abc'):find('', 9)}, {('abc'):find('c', -1)}, {('abc'):find('^b')}}
return {{('k1=v1'):match('^(%w+)=(%w-)$')}, (' x '):match('^%s*(.-)%s*$'), ('f(a(b))c'):match('%b()'), ('THE (q)'):match('%f[%a]%l+'), ('abab'):match('(ab)%1'), ('a]-'):match('[]-]+'), ('a^b'):match('[^%a]')}
local t = {} for k, v in ('a=1, b=2'):gmatch('(%w)=(%w)') do t[#t + 1] = k .. v end for w in ('a,,b'):gmatch('[^,]*') do t[#t + 1] = w end return t
return {{('hello'):gsub('l', '%0%%')}, {('abc'):gsub('', '-')}, {('a b'):gsub('(%w) (%w)', '%2 %1')}, {('abc'):gsub('.', {a=1, b=false})}, {('abc'):gsub('.', string.upper, 2)}, {('aaa'):gsub('^a', 'b')}, {('ab'):gsub('()', '%1')}}
return #(('x'):rep(30000):gsub('.', function(c) return c .. redis.call('echo', c) end))
return ('x'):rep(30000):gsub('.', function(c) return c end):gsub('$', '%2')
return ('a'):gsub('.', function() return {} end)
return ('a'):gsub('.')
local t = {} for i, p in ipairs{'[a', '%', '(a', 'a)', '%1', '%f', '%b', 'z['} do t[i] = {pcall(string.match, 'a', p)} end return t
math.randomseed(7) return {tostring(math.random()), math.random(10), math.random(-5, 5), math.random(1e9)}
return math.random(0)
return {tostring(math.sin(1)), tostring(math.exp(2.5)), tostring(2^0.3), tostring(math.log(7)), math.fmod(-7, 3), -7 % 3, math.floor(-0.5)}
return {bit.tobit(2^32 + 5), bit.tobit(2.5), bit.bnot(0), bit.band(0xff, 0x3c, 0xf), bit.bor(1, 2), bit.bxor(5, 1), bit.lshift(1, 31), bit.rshift(-1, 28), bit.rshift(-1, 0), bit.arshift(-256, 4), bit.rol(0x80000001, 1), bit.ror(1, 33), bit.bswap(0x12345678), bit.tohex(255), bit.tohex(-1, -4), bit.tohex(1, 0)}
return bit.band('x')
return {struct.pack('>I2<i3bBlsc2xfd', 258, -2, -1, 255, 2^40, 'hi', 'abc', 1.5, 0.1), struct.pack('!4bi', 1, 2), struct.size('!bdh'), struct.pack('>i12', -2)}
return {{struct.unpack('>hBc0s', '\255\254\2hiyo\0')}, {struct.unpack('<Ld', struct.pack('<Ld', 2^52, 9))}, {struct.unpack('b', 'ab', 2)}}
local t = {} for i, a in ipairs{{'pack', 'y'}, {'pack', 'i'}, {'pack', 'c5', 'a'}, {'pack', 'i33', 1}, {'pack', '!3'}, {'unpack', 'i', 'a'}, {'unpack', 's', 'a'}, {'unpack', 'c0', 'a'}, {'unpack', 'b', 'a', 0}, {'size', 's'}, {'size', 'c99999999999'}} do t[i] = {pcall(struct[a[1]], unpack(a, 2))} end return t
return cmsgpack.pack(0, 127, 128, 65536, 2^32, -1, -33, -129, -2^31, -2^40, 1.5, 0.1, 1/0, 2^64, true, nil, 'a', ('x'):rep(40), {}, {1, {a=2}}, {[2]=1}, type)
local t = {} for i = 1, 20 do t[i] = -i * 1000 end return {cmsgpack.pack(t), cmsgpack.unpack(cmsgpack.pack(t, 2^40, 'z'))}
local t = {} t.me = t return cmsgpack.pack(t)
local s = cmsgpack.pack(1, 2, 3) return {{cmsgpack.unpack_one(s)}, {cmsgpack.unpack_limit(s, 2, 1)}, {pcall(cmsgpack.unpack, '\146\1')}, {pcall(cmsgpack.unpack, '\193')}, {pcall(cmsgpack.unpack_one, s, 9)}, {pcall(cmsgpack.pack)}}
return cjson.encode{1, 'a/"\\\n\1\127é', {}, {a={true, false}, [3]=cjson.null}, 0.1, 1e15, 123456789012345, 1e-5, 1/3, -0.0001234, {[1]=1, [3]=3}, 0.5^20, 2^53}
local t = {} for i, v in ipairs{type, 1/0, {[20]=1}, {[true]=1}} do t[i] = {pcall(cjson.encode, v)} end local c = {} c[1] = c t[5] = {pcall(cjson.encode, c)} return t
return cjson.encode(cjson.decode(' {"a": [1, -2.5e3, null, true], "b": "\\u4e2d\\ud83d\\ude00\\/\\t", "c": {}, "d": [0x10, +1, 01]} '))
local t = {} for i, s in ipairs{'', '{', '{"a" 1}', '{"a":1,}', '[1 2]', '[1,]', '1 1', 'nul', '-', '"a', '"\\x"', '"\\ud800"', '\0a', '@', ('['):rep(1001)} do t[i] = {pcall(cjson.decode, s)} end return t
local j = cjson.new() return {j.encode_number_precision(2), j.encode{0.125, 0.375, 1234, 99.9}, cjson.encode(0.125), {j.encode_sparse_array(true)}, j.encode{[20]=1}, j.encode_invalid_numbers('null'), j.encode{1/0}, j.decode_invalid_numbers(false), {pcall(j.decode, '0x1')}, {pcall(j.encode_max_depth, 0)}, {pcall(j.encode_keep_buffer, 'x')}, j.encode_number_precision(1), j.encode(2.5)}
return cjson.decode('{')
return {type(collectgarbage('count')), collectgarbage(), type(gcinfo())}
`
  .trim()
  .split('\n');
