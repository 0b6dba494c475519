/**
 * How a refusal came about. Only a refusal and `ACL DRYRUN` report these. A `rule` is as `ACL SETUSER` takes it, and
 * no step holds a password or its hash.
 */
import type { Gate } from './check';
import type { Context } from './log';

export type Needs = 'read' | 'write' | 'both' | 'neither';
export type LoginFault = 'unknown' | 'off' | 'password';

export interface AclSteps {
  /** The selectors before this one have refused. The user's own rules are number 0. */
  'acl.selector': { user: string; selector: number };
  /** `rule` is the last that speaks of the command. It is null for one that everybody may run. */
  'acl.command': { user: string; command: string; allowed: boolean; rule: string | null };
  /** If it is not allowed, `rule` is a pattern that matches the key but gives too little, or null. */
  'acl.key': { key: string; needs: Needs; allowed: boolean; rule: string | null };
  'acl.channel': { channel: string; literal: boolean; allowed: boolean; rule: string | null };
  /** `reason` is null if the request is allowed. */
  'acl.verdict': { user: string; reason: Gate | null; object: string; context: Context | 'dryrun' };
  /** `SORT` was given a pattern by a user that may not read every key. */
  'acl.sort': { user: string; option: string };
  'acl.login': { user: string; fault: LoginFault };
}
