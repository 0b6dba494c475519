/**
 * A server's users (`acl.c`). Until a login, an `ACL` command or a `user` line needs this, the server has none, and
 * `default` may do everything once it has given `requirepass`.
 */
import { error } from '../commands/arguments';
import { describeClient } from '../commands/client';
import type { CommandSpec } from '../commands/specs';
import { type Bytes, bytes, detach } from '../data/bytes';
import { ReplyError } from '../protocol/error';
import type { Call } from '../server/call';
import type { Client } from '../server/client';
import type { Server } from '../server/server';
import { Catalogue } from './catalogue';
import {
  type Denial,
  type Request,
  channelRuleFor,
  furthestStop,
  objectAt,
  readsEveryKey,
  requestOf,
} from './check';
import { configLine } from './describe';
import { type Dialect, dialectOf } from './dialect';
import { explain, inquiryInto } from './explain';
import { Inquiry } from './frame';
import { hashPassword } from './hash';
import { AclLog, type Context, type Incident } from './log';
import { Rules } from './rules';
import type { LoginFault } from './steps';
import type { User } from './user';

const DEFAULT = 'default';

const NO_LONGER = {
  command: 'execute the command or subcommand',
  key: 'touch the specified keys',
  channel: 'access one of the channels used as arguments',
};

export function aclOf(server: Server): Acl {
  return (server.acl ??= new Acl(server));
}

function loginFault(user: User | undefined, password: Bytes): LoginFault | null {
  if (!user) return 'unknown';
  if (!user.enabled) return 'off';
  return user.nopass || user.hashes.has(hashPassword(password)) ? null : 'password';
}

export class Acl {
  readonly users = new Map<string, User>();
  readonly log = new AclLog();
  readonly dialect: Dialect;
  readonly rules: Rules;
  /** Whether any user has been given rules, so that a config file has something to keep. */
  hasRules = false;
  /** The last refusal, dry run or change of a user. */
  latest: Inquiry | null = null;

  constructor(private readonly server: Server) {
    const { config, dispatcher, machine } = server;
    this.dialect = dialectOf(machine.profile);
    this.rules = new Rules(
      new Catalogue(dispatcher.names.original, this.dialect),
      this.dialect,
      () => config.values['acl-pubsub-default'] === 'allchannels',
      (message) => machine.warn(message),
    );
    this.users.set(DEFAULT, this.rules.defaultUser(config.values.requirepass));
  }

  get defaultUser(): User {
    return this.users.get(DEFAULT)!;
  }

  /** Whether a new connection is logged in as `default` without being asked. */
  get open(): boolean {
    return this.defaultUser.enabled && this.defaultUser.nopass;
  }

  /** By name. */
  get sorted(): User[] {
    return [...this.users.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  obeyRequirepass(): void {
    const { requirepass } = this.server.config.values;
    const user = this.defaultUser.copy();
    for (const rule of requirepass === '' ? ['nopass'] : ['resetpass', `>${requirepass}`])
      this.rules.apply(user, bytes(rule));
    this.users.set(DEFAULT, user);
  }

  /** `user` settings for those that a start with these settings would not bring back as they are now. */
  unsavedBy(settings: readonly (readonly [Bytes, Bytes])[]): [Bytes, Bytes][] {
    const { aclfile, requirepass } = this.server.config.values;
    if (!this.hasRules || aclfile !== '') return [];
    const { quiet } = this.rules;
    const declared = settings.flatMap(([name, line]) => (name === 'user' ? quiet.declare(line) : []));
    const saved = new Map<string, User>();
    for (const user of [quiet.defaultUser(requirepass), ...declared])
      if (typeof user !== 'string') saved.set(user.name, user);
    const lineOf = (user: User): Bytes => bytes(configLine(user, this.dialect).slice('user '.length));
    // Declaring `default` sets this flag, whatever its line says.
    const gist = (user?: User): string | undefined => user && lineOf(user).replace(' sanitize-payload', '');
    return this.sorted
      .filter((user) => gist(user) !== gist(saved.get(user.name)))
      .map((user) => [bytes('user'), lineOf(user)]);
  }

  /** Adds the user, or puts it in its namesake's place. Subscribers that lose a channel are disconnected. */
  put(user: User): void {
    const before = this.users.get(user.name);
    this.users.set(user.name, user);
    this.hasRules = true;
    this.latest = new Inquiry(user.name, user, null);
    const keeps = (channel: Bytes, literal: boolean): boolean =>
      user.selectors.some((selector) => channelRuleFor(selector, channel, literal) >= 0);
    if (
      before?.selectors.every(({ channels }) => channels && [...channels].every((each) => keeps(each, true)))
    )
      return;
    for (const client of this.clientsOf(user.name)) {
      const lost = Object.entries(client.subscriptions).some(([kind, names]) =>
        [...names].some((name) => !keeps(name, kind === 'pattern')),
      );
      if (lost && client.type === 'pubsub') this.server.clients.drop(client);
    }
  }

  /** Its clients are disconnected: the one that asks, after its reply. */
  remove(name: string, asker: Client | null): boolean {
    if (!this.users.delete(name)) return false;
    this.latest = new Inquiry(name, undefined, null);
    for (const client of this.clientsOf(name)) {
      Object.assign(client, { user: DEFAULT, authenticated: false });
      if (client === asker) client.closing = true;
      else this.server.clients.drop(client);
    }
    return true;
  }

  logIn({ args, client }: Call, name: Bytes, password: Bytes): void {
    const user = this.users.get(name);
    const fault = loginFault(user, password);
    if (!fault) return void Object.assign(client, { user: user!.name, authenticated: true });
    this.record(client, {
      reason: 'auth',
      context: client.transaction ? 'multi' : 'toplevel',
      object: args[0]!,
      user: name,
    });
    // A name that no user has may be a password in the wrong place.
    const inquiry = (this.latest = new Inquiry(user?.name ?? '?', user, [args[0]!]));
    inquiry.outcome = fault;
    this.server.machine.trace?.step(inquiry, 'acl.login', { user: user?.name ?? '?', fault });
    throw new ReplyError('WRONGPASS invalid username-password pair or user is disabled.');
  }

  /** Asking leaves no record. */
  allows(client: Client, spec: CommandSpec, args: readonly Bytes[]): boolean {
    const user = this.restrictedUserOf(client);
    const request = user && this.requestOf(spec, args);
    return !request || !furthestStop(user, request);
  }

  /** Of a request that is not allowed: logs it, tells its steps and returns its error. In a script, `client` is the caller. */
  refuse(
    client: Client,
    spec: CommandSpec,
    args: readonly Bytes[],
    stage: 'request' | 'exec' | 'lua',
  ): ReplyError {
    const context: Context = stage === 'lua' ? stage : client.transaction ? 'multi' : 'toplevel';
    const denial = this.judge(this.restrictedUserOf(client)!, spec, args, context)!;
    this.record(client, { ...denial, context });
    if (stage === 'lua') return error(this.dialect.says.lua(denial));
    return new ReplyError(
      stage === 'request'
        ? `NOPERM ${this.dialect.says.toplevel(denial)}`
        : 'NOPERM ACLs rules changed between the moment the transaction was accumulated and the EXEC call. ' +
            `This command is no longer allowed for the following reason: no permission to ${NO_LONGER[denial.reason]}`,
    );
  }

  /** Null if the user may. */
  dryRun(user: User, spec: CommandSpec, args: readonly Bytes[]): string | null {
    const denial = this.judge(user, spec, args, 'dryrun');
    return denial && this.dialect.says.dryrun(denial);
  }

  /** Throws unless the client may have `SORT` look up whatever keys a pattern leads to. */
  requireEveryKey({ args, client, name }: Call, option: string): void {
    const user = this.dialect.selectors && this.restrictedUserOf(client);
    if (!user) return;
    const request = this.requestOf(
      this.server.dispatcher.names.original.find((spec) => spec.name === name)!,
      args,
    )!;
    if (readsEveryKey(user, request)) return;
    const inquiry = (this.latest = inquiryInto(user, request));
    inquiry.outcome = 'pattern';
    inquiry.findings.push({ gate: 'key', object: '*', allowed: false, rule: -1, needs: 'read' });
    this.server.machine.trace?.step(inquiry, 'acl.sort', { user: user.name, option });
    throw error(`${option} option of SORT denied due to insufficient ACL permissions.`);
  }

  private judge(
    user: User,
    spec: CommandSpec,
    args: readonly Bytes[],
    context: Context | 'dryrun',
  ): Denial | null {
    const request = this.requestOf(spec, args)!;
    const stop = furthestStop(user, request);
    this.latest = explain(user, request, context, this.server.machine.trace);
    return stop && { user: user.name, reason: stop.gate, object: objectAt(request, stop) };
  }

  private requestOf(spec: CommandSpec, args: readonly Bytes[]): Request | null {
    const entry = this.rules.catalogue.entryOf(spec);
    return entry && requestOf(entry, spec, args, this.dialect);
  }

  private restrictedUserOf({ user: name }: Client): User | null {
    const user = name === null ? null : (this.users.get(name) ?? this.defaultUser);
    return user?.unrestricted ? null : user;
  }

  private clientsOf(name: string): Client[] {
    return [...this.server.clients.all.values()].filter(({ user }) => user === name);
  }

  private record(client: Client, { object, user, ...rest }: Omit<Incident, 'client' | 'at'>): void {
    const { server } = this;
    const texts = {
      object: detach(bytes(object)),
      user: detach(bytes(user)),
      client: describeClient(server, client),
    };
    this.log.add({ ...rest, ...texts, at: server.now }, server.config.values['acllog-max-len']);
  }
}
