import { algorithm, type Narrations } from './narration';

const run = algorithm('luaCallFunction', 'script_lua.c', {
  inputs: ['hand Lua the keys and arguments', '把键名和参数交给 Lua'],
  line: ['run the script, line by line:', '逐行执行脚本：'],
  call: ['  redis.call: run the command', '  redis.call：执行命令'],
  reply: ['  turn its reply into a Lua value', '  把回复转成 Lua 值'],
  error: ['on an error: stop, and undo nothing', '出错：就此停止，不回滚'],
  result: ['turn the result into a reply', '把返回值转成回复'],
});

/** A Lua value, whose strings wear the captions' quotes in place of their own. The last may have been cut short. */
const lua = (value: string): string => value.replace(/"((?:[^"\\]|\\.)*)(?:"|$)/g, '“$1”');

export const SCRIPT: Narrations<'script'> = {
  'script.start': {
    en: (v) =>
      `The script starts, with KEYS = ${lua(v.keys)} and ARGV = ${lua(v.argv)}. No other client’s command runs until it ends.`,
    zh: (v) =>
      `脚本开始执行，KEYS = ${lua(v.keys)}，ARGV = ${lua(v.argv)}。结束之前，其他客户端的命令都不会执行。`,
    code: () => run('inputs'),
  },
  'script.line': {
    en: (v) => `Line ${v.line} is about to run.`,
    zh: (v) => `即将执行第 ${v.line} 行。`,
    code: () => run('line'),
  },
  'script.call': {
    en: (v) =>
      `Line ${v.line} calls “${v.command}”. It runs inside the server, with no trip over the network.`,
    zh: (v) => `第 ${v.line} 行调用“${v.command}”。命令直接在服务器内部执行，不经过网络。`,
    code: () => run('call'),
  },
  'script.reply': {
    en: (v) =>
      v.failed
        ? 'The command failed. With redis.call that raises an error; with redis.pcall the script gets the error as a table.'
        : `The reply becomes the Lua value ${lua(v.value)}.`,
    zh: (v) =>
      v.failed
        ? '命令执行失败。redis.call 会抛出错误，redis.pcall 则把错误作为一个表交给脚本。'
        : `回复转换成 Lua 值 ${lua(v.value)}。`,
    code: () => run('reply'),
  },
  'script.return': {
    en: (v) => `The script returns ${lua(v.value)}, which is turned into the client’s reply.`,
    zh: (v) => `脚本返回 ${lua(v.value)}，再转换成给客户端的回复。`,
    code: () => run('result'),
  },
  'script.error': {
    en: (v) =>
      `The script stops at line ${v.line} with “${v.message}”. Whatever it has written stays written.`,
    zh: (v) => `脚本在第 ${v.line} 行出错停止：“${v.message}”。已经写入的数据不会回滚。`,
    code: () => run('error'),
  },
};
