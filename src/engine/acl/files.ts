/** Users that outlast a restart: the `user` lines of a config, or the file that `aclfile` names. */
import { error } from '../commands/arguments';
import { type Bytes, EMPTY, bytes, fromArray } from '../data/bytes';
import type { Profile } from '../machine/profile';
import { ReplyError } from '../protocol/error';
import type { Client } from '../server/client';
import { CommandNames } from '../server/command-names';
import { splitLines, type UserCheck } from '../server/config/file';
import { SIGNATURE } from '../server/config/file-rewrite';
import type { ModeCommands } from '../server/mode';
import type { Server } from '../server/server';
import { type Acl, aclOf } from './acl';
import { Catalogue } from './catalogue';
import { configLine, userLine } from './describe';
import { dialectOf } from './dialect';
import { Rules, UNKNOWN_NAME, hasSpaces } from './rules';
import type { User } from './user';

/** A simulated disk has only the server's own folder. */
export function aclFileName(setting: string): string {
  return setting.slice(setting.lastIndexOf('/') + 1);
}

/** Rules to try things on, with no server. */
function trialRules(profile: Profile, mode?: ModeCommands): Rules {
  const dialect = dialectOf(profile);
  const { original } = new CommandNames({}, mode, profile.parts.commands);
  return new Rules(new Catalogue(original, dialect), dialect, () => false);
}

/** For the lines of one config. */
export function checkUsers(profile: Profile, mode?: ModeCommands): UserCheck {
  const seen = new Set<string>();
  let rules: Rules | undefined;
  return (line) => {
    const user = (rules ??= trialRules(profile, mode)).declare(line, seen);
    return typeof user === 'string' ? user : null;
  };
}

/** The users of an ACL file, or all that is wrong with it. */
function readAclFile(rules: Rules, text: Bytes, path: string): Map<string, User> | string {
  const { selectors } = rules.dialect;
  const users = new Map<string, User>();
  let faults = '';
  for (const [index, line] of text.split('\n').entries()) {
    const where = `${path}:${index + 1}`;
    const [keyword, name, ...words] = line.trim().split(' ').map(bytes);
    if (keyword === '') continue;
    if (keyword !== 'user' || name === undefined)
      faults += `${where} should start with user keyword followed by the username. `;
    else if (hasSpaces(name)) faults += `'${where}: username '${name}' contains invalid characters. `;
    else if (selectors && users.has(name))
      faults += `WARNING: Duplicate user '${name}' found on line ${index + 1}. `;
    else {
      const user = rules.newUser(name);
      if (!selectors && (name === 'default' || users.has(name))) rules.apply(user, bytes('reset'));
      users.set(name, user);
      const grouped = rules.group(words);
      if (grouped.open !== null) faults += `${where}: Unmatched parenthesis in selector definition.`;
      let told = false;
      for (const rule of grouped.open === null ? grouped.rules : []) {
        const complaint = rules.apply(user, bytes(rule.replace(/^[\t\r]+|(?<![\t\r])[\t\r]+$/g, '')));
        if (selectors && complaint === UNKNOWN_NAME)
          faults += `${where}: Error in applying operation '${rule}': ${complaint}. `;
        else if (complaint && !told) [faults, told] = [`${faults}${where}: ${complaint}. `, selectors];
      }
    }
  }
  return faults === ''
    ? users
    : `${faults}WARNING: ACL errors detected, no change to the previously active ACL rules was performed`;
}

export function faultInAclFile(profile: Profile, text: Bytes, path: string): string | null {
  const users = readAclFile(trialRules(profile), text, path);
  return typeof users === 'string' ? users : null;
}

/** All or nothing. Every client but `default`'s is disconnected, since its user is a new one. */
export function loadAclFile(server: Server, asker: Client | null): void {
  const acl = aclOf(server);
  const { aclfile } = server.config.values;
  const file = server.machine.disk.files.get(aclFileName(aclfile));
  if (!file) throw error(`Error loading ACLs, opening file '${aclfile}': No such file or directory`);
  const users = readAclFile(acl.rules, fromArray(file.data), aclfile);
  if (typeof users === 'string') throw error(users);
  for (const name of acl.users.keys()) if (name !== 'default') acl.remove(name, asker);
  acl.users.set('default', acl.rules.defaultUser());
  for (const [name, user] of users) acl.users.set(name, user);
  acl.latest = null;
}

export function aclFileText({ sorted, dialect }: Acl): Bytes {
  return bytes(sorted.map((user) => `${userLine(user, dialect)}\n`).join(''));
}

function loadOrExit(server: Server): void {
  const { machine } = server;
  try {
    loadAclFile(server, null);
  } catch (thrown) {
    if (!(thrown instanceof ReplyError)) throw thrown;
    machine.warn(`Aborting Redis startup because of ACL errors: ${thrown.text.slice('ERR '.length)}`);
    machine.at(machine.clock.now, () => machine.halt('error'));
  }
}

/** `ACLLoadUsersAtStartup`. `lines` are what follows `user`. A bad one throws a `ReplyError`. */
export function loadUsers(server: Server, lines: readonly Bytes[]): void {
  const { config, machine } = server;
  const { aclfile } = config.values;
  const acl = aclOf(server);
  for (const line of lines) {
    // The command line's user takes the place of its namesake in the file.
    const user = acl.rules.declare(line);
    if (typeof user === 'string') throw error(`Bad setting 'user' - ${user}`);
    acl.put(user);
    if (!user.enabled)
      machine.notice(
        `The user '${user.name}' is disabled (there is no 'on' modifier in the user description). ` +
          'Make sure this is not a configuration error.',
      );
  }
  if (aclfile === '') return;
  // Redis would not start in either case. A config often comes here without the files beside it.
  if (lines.length > 0) machine.warn('There are user lines, so the ACL file is not loaded.');
  else if (machine.disk.files.has(aclFileName(aclfile))) loadOrExit(server);
  else machine.warn(`There is no ACL file '${aclfile}'. ACL SAVE will make it.`);
}

/** A config's text with its `user` lines brought up to date. One that was refused becomes a comment. */
export function withUsers(text: Bytes, { acl, config }: Server): Bytes {
  if (!acl?.hasRules || config.values.aclfile !== '') return text;
  const due = acl.sorted.map((user) => configLine(user, acl.dialect));
  const seen = new Set<string>();
  const lines = splitLines(text).flatMap(({ name, raw, rest }) => {
    if (name !== 'user') return [raw];
    return typeof acl.rules.quiet.declare(rest, seen) === 'string' ? [`# ??? ${raw}`] : due.splice(0, 1);
  });
  if (lines.at(-1) === EMPTY) lines.pop();
  if (due.length > 0 && !lines.includes(SIGNATURE)) lines.push(SIGNATURE);
  return bytes([...lines, ...due, ''].join('\n'));
}
