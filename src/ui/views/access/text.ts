import { count, plural } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';

interface Account {
  enabled: boolean;
  passwords: number | 'any';
}

export const accessText = catalogue(
  {
    title: 'Access',
    emptyTitle: 'Nothing has been refused',
    emptyBody: 'ACL SETUSER makes a user. When a command is refused, the rule that refused it shows here.',
    diagram: 'A user’s rules for commands, keys and channels',
    account: ({ enabled, passwords }: Account) =>
      `The user is ${enabled ? 'on' : 'off'} · ${passwords === 'any' ? 'any password will do' : plural(passwords, 'password')}`,
    gates: { command: 'Commands', key: 'Keys', channel: 'Channels' },
    needs: { read: 'read', write: 'write', both: 'read, write', neither: 'use' },
    none: 'none allowed',
    notAsked: 'none named',
    more: (rules: number) => `${count(rules)} more`,
    selector: (index: number, all: number) =>
      `${index === 0 ? 'The user’s own rules' : `Selector ${index}`} · rule set ${index + 1} of ${all}`,
    allowed: 'Allowed',
    checks: { unknown: 'User exists', off: 'User is on', password: 'Password fits' },
    loggedIn: 'Logged in',
    says: {
      rules: (user: string) => `What ${user} may do`,
      deleted: (user: string) => `The user ${user} is deleted`,
      asks: (user: string) => `May ${user} do this?`,
      allowed: (user: string) => `${user} may do this`,
      command: (rule: string, command: string) => `${rule} forbids ${command}`,
      key: (key: string) => `No pattern matches “${key}”`,
      readOnly: (key: string) => `“${key}” may only be read`,
      writeOnly: (key: string) => `“${key}” may only be written`,
      channel: (channel: string) => `No rule allows “${channel}”`,
      pattern: 'SORT’s patterns need every key',
      unknown: 'There is no such user',
      off: (user: string) => `${user} is switched off`,
      password: (user: string) => `Wrong password for ${user}`,
    },
  },
  {
    title: '权限',
    emptyTitle: '还没有命令被拒绝',
    emptyBody: '用 ACL SETUSER 创建用户。命令被拒绝时，这里会指出是哪条规则拒绝了它。',
    diagram: '用户在命令、键和频道上的规则',
    account: ({ enabled, passwords }) =>
      `用户${enabled ? '已启用' : '已停用'} · ${passwords === 'any' ? '任意密码均可登录' : `${count(passwords)} 个密码`}`,
    gates: { command: '命令', key: '键', channel: '频道' },
    needs: { read: '读', write: '写', both: '读写', neither: '访问' },
    none: '一律不允许',
    notAsked: '未涉及',
    more: (rules) => `另有 ${count(rules)} 条`,
    selector: (index, all) =>
      `${index === 0 ? '用户自身的规则' : `选择器 ${index}`} · 第 ${index + 1} 组，共 ${all} 组`,
    allowed: '放行',
    checks: { unknown: '用户存在', off: '用户已启用', password: '密码正确' },
    loggedIn: '登录成功',
    says: {
      rules: (user) => `${user} 能做什么`,
      deleted: (user) => `用户 ${user} 已删除`,
      asks: (user) => `${user} 能这样做吗？`,
      allowed: (user) => `${user} 可以这样做`,
      command: (rule, command) => `${rule} 禁止了 ${command}`,
      key: (key) => `没有模式匹配“${key}”`,
      readOnly: (key) => `“${key}”只能读，不能写`,
      writeOnly: (key) => `“${key}”只能写，不能读`,
      channel: (channel) => `没有规则允许“${channel}”`,
      pattern: 'SORT 的模式要求能读所有键',
      unknown: '没有这个用户',
      off: (user) => `${user} 已停用`,
      password: (user) => `${user} 的密码不对`,
    },
  },
);
