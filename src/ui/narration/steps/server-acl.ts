import { algorithm, type Narrations } from './narration';
import { q } from './words';

const check = algorithm('ACLCheckAllUserCommandPerm', 'acl.c', {
  each: ['for each of the user’s rule sets:', '对用户的每一组规则：'],
  command: ['  is the command allowed?', '  命令是否允许？'],
  key: ['  does every key fit a pattern?', '  每个键都匹配某个模式吗？'],
  channel: ['  does every channel fit one?', '  每个频道也都匹配吗？'],
  allow: ['  if all three hold: allow it', '  三项都通过：放行'],
  refuse: ['refuse it', '拒绝'],
});

const sort = algorithm('sortCommandGeneric', 'sort.c', {
  pattern: ['if BY or GET has a pattern:', '如果 BY 或 GET 带有模式：'],
  refuse: ['  refuse, unless all keys are open', '  除非能读所有键，否则拒绝'],
});

const login = algorithm('ACLCheckUserCredentials', 'acl.c', {
  unknown: ['find the user', '查找用户'],
  off: ['check that it is on', '确认用户已启用'],
  password: ['compare the password’s SHA-256', '比对密码的 SHA-256'],
});

const NEEDS = {
  read: { en: 'reads', zh: '要读取' },
  write: { en: 'writes', zh: '要写入' },
  both: { en: 'reads and writes', zh: '要读写' },
  neither: { en: 'names', zh: '涉及' },
};

const REFUSED = {
  toplevel: {
    en: 'The command does not run. The client gets NOPERM, and ACL LOG records it.',
    zh: '命令不会执行。客户端收到 NOPERM，ACL LOG 记下这次拒绝。',
  },
  multi: {
    en: 'This command of the transaction does not run, and ACL LOG records it.',
    zh: '事务中的这条命令不会执行，ACL LOG 记下这次拒绝。',
  },
  lua: {
    en: 'A script has only its caller’s permissions, so this call fails.',
    zh: '脚本的权限与调用者相同，所以这次调用失败。',
  },
  dryrun: {
    en: 'A dry run only reports this, and leaves nothing in ACL LOG.',
    zh: 'DRYRUN 只报告结果，不会写入 ACL LOG。',
  },
};

const REASONS = { command: '命令', key: '键', channel: '频道' };

const spell = (command: string): string => command.replace('|', ' ').toUpperCase();

export const ACL: Narrations<'acl'> = {
  'acl.selector': {
    en: (v) =>
      `Try selector ${v.selector} of ${q(v.user)}. One set of rules must allow the whole request by itself.`,
    zh: (v) => `再试${q(v.user)}的选择器 ${v.selector}。必须有一组规则单独就能允许整个请求。`,
    code: () => check('each'),
  },
  'acl.command': {
    en: (v) =>
      v.rule === null
        ? `Every user may run ${spell(v.command)}.`
        : `The last rule that covers ${spell(v.command)} is ${v.rule}, so ${q(v.user)} may ${v.allowed ? '' : 'not '}run it.`,
    zh: (v) =>
      v.rule === null
        ? `任何用户都能执行 ${spell(v.command)}。`
        : `涉及 ${spell(v.command)} 的最后一条规则是 ${v.rule}，所以${q(v.user)}${v.allowed ? '可以' : '不能'}执行它。`,
    code: () => check('each', 'command'),
  },
  'acl.key': {
    en: (v) =>
      `The command ${NEEDS[v.needs].en} ${q(v.key)}. ` +
      (v.rule === null
        ? 'No key pattern here matches it.'
        : v.allowed
          ? `The pattern ${v.rule} allows that.`
          : `The pattern ${v.rule} matches it, but allows only ${v.rule.startsWith('%R') ? 'reading' : 'writing'}.`),
    zh: (v) =>
      `命令${NEEDS[v.needs].zh}${q(v.key)}。` +
      (v.rule === null
        ? '这里没有任何键模式与它匹配。'
        : v.allowed
          ? `模式 ${v.rule} 允许这样做。`
          : `模式 ${v.rule} 与它匹配，但只允许${v.rule.startsWith('%R') ? '读' : '写'}。`),
    code: () => check('each', 'key'),
  },
  'acl.channel': {
    en: (v) =>
      v.allowed
        ? `The rule ${v.rule} allows ${q(v.channel)}.`
        : v.literal
          ? `PSUBSCRIBE needs a rule that spells out ${q(v.channel)} letter for letter, and there is none here.`
          : `No channel pattern here matches ${q(v.channel)}.`,
    zh: (v) =>
      v.allowed
        ? `规则 ${v.rule} 允许${q(v.channel)}。`
        : v.literal
          ? `PSUBSCRIBE 要求有一条规则与${q(v.channel)}逐字相同，这里没有。`
          : `这里没有任何频道模式与${q(v.channel)}匹配。`,
    code: () => check('each', 'channel'),
  },
  'acl.verdict': {
    en: (v) =>
      v.reason === null
        ? `${q(v.user)} would be allowed. A dry run runs nothing.`
        : `${q(v.user)} is refused the ${v.reason} ${v.reason === 'command' ? spell(v.object) : q(v.object)}. ${REFUSED[v.context].en}`,
    zh: (v) =>
      v.reason === null
        ? `${q(v.user)}有权这样做。DRYRUN 不会真正执行命令。`
        : `${q(v.user)}无权使用${REASONS[v.reason]}${q(v.reason === 'command' ? spell(v.object) : v.object)}。${REFUSED[v.context].zh}`,
    code: (v) => check(v.reason === null ? 'allow' : 'refuse'),
  },
  'acl.sort': {
    en: (v) =>
      `SORT’s ${v.option} pattern could lead to any key, so it needs ~* or %R~*. ${q(v.user)} has neither for this command.`,
    zh: (v) =>
      `SORT 的 ${v.option} 模式可能指向任何键，因此需要 ~* 或 %R~*。${q(v.user)}对这条命令没有这样的权限。`,
    code: () => sort('pattern', 'refuse'),
  },
  'acl.login': {
    en: (v) =>
      ({
        unknown: 'There is no user of that name.',
        off: `${q(v.user)} is off. The rule “on” would let it log in.`,
        password: `The password’s hash is none of those that ${q(v.user)} has.`,
      })[v.fault] + ' The client gets WRONGPASS, which does not say why.',
    zh: (v) =>
      ({
        unknown: '没有这个名字的用户。',
        off: `${q(v.user)}已停用，加上规则 on 才能登录。`,
        password: `密码的哈希与${q(v.user)}保存的都不相同。`,
      })[v.fault] + '客户端只收到 WRONGPASS，看不出具体原因。',
    code: (v) => login(v.fault),
  },
};
