/** Goes over a check again, slowly, for whoever is watching. */
import type { Tracer } from '../machine/tracer';
import { withoutSecrets } from '../server/secrets';
import { type Request, type Stop, channelRuleFor, furthestStop, keyRuleFor, objectAt, stopIn } from './check';
import { channelRules, keyRules } from './describe';
import { type Finding, Inquiry } from './frame';
import type { AclSteps } from './steps';
import type { Selector, User } from './user';

/** Of many keys or channels, the first few that pass are told, and the one that does not. */
const PASSES_TOLD = 3;
const NEEDS = ['neither', 'read', 'write', 'both'] as const;

export function inquiryInto(user: User, { args, entry }: Request): Inquiry {
  // Rules of 6.2 know only the command, and secrets are known by the subcommand.
  const name = /^(acl|config)$/.test(entry.name) ? `${entry.name}|${args[1]?.toLowerCase()}` : entry.name;
  return new Inquiry(user.name, user, withoutSecrets(name, args));
}

function told(count: number, gate: Stop['gate'], stop: Stop | null): number[] {
  const passed = stop?.gate === gate ? stop.index : count;
  const first = Array.from({ length: Math.min(passed, PASSES_TOLD) }, (_, index) => index);
  return passed < count ? [...first, passed] : first;
}

function walk(
  inquiry: Inquiry,
  user: User,
  selector: Selector,
  request: Request,
  trace: Tracer | null,
): boolean {
  const stop = stopIn(selector, request);
  const find = (finding: Finding, rules: string[]): { allowed: boolean; rule: string | null } => {
    inquiry.findings.push(finding);
    return { allowed: finding.allowed, rule: rules[finding.rule] ?? null };
  };
  const { commands } = selector;
  const { entry, first, free, keys, channels, literal } = request;
  inquiry.findings = [];

  const deciding = free ? -1 : commands.decidingRule(entry, first);
  const allowed = stop?.gate !== 'command';
  const said = find({ gate: 'command', object: entry.name, allowed, rule: deciding }, commands.history);
  trace?.step(inquiry, 'acl.command', { user: user.name, command: entry.name, ...said });
  if (!allowed) return false;

  for (const index of told(keys.length, 'key', stop)) {
    const { key, needs: wanted } = keys[index]!;
    const match = keyRuleFor(selector, key, wanted);
    const [needs, rule] = [NEEDS[wanted]!, match < 0 ? keyRuleFor(selector, key, 0) : match];
    const facts = find({ gate: 'key', object: key, allowed: match >= 0, rule, needs }, keyRules(selector));
    trace?.step(inquiry, 'acl.key', { key, needs, ...facts });
  }
  if (stop?.gate === 'key') return false;

  for (const index of told(channels.length, 'channel', stop)) {
    const channel = channels[index]!;
    const rule = channelRuleFor(selector, channel, literal);
    const facts = find(
      { gate: 'channel', object: channel, allowed: rule >= 0, rule },
      channelRules(selector),
    );
    trace?.step(inquiry, 'acl.channel', { channel, literal, ...facts });
  }
  return !stop;
}

/** It ends on the selector that allowed the request, or on the one that gave the reason. */
export function explain(
  user: User,
  request: Request,
  context: AclSteps['acl.verdict']['context'],
  trace: Tracer | null,
): Inquiry {
  const inquiry = inquiryInto(user, request);
  for (const [index, selector] of user.selectors.entries()) {
    Object.assign(inquiry, { selector: index, findings: [] });
    if (index > 0) trace?.step(inquiry, 'acl.selector', { user: user.name, selector: index });
    if (walk(inquiry, user, selector, request, trace)) break;
  }
  const stop = furthestStop(user, request);
  if (stop) walk(inquiry, user, user.selectors[(inquiry.selector = stop.selector)]!, request, null);
  inquiry.outcome = stop ? 'refused' : 'allowed';
  const object = stop ? objectAt(request, stop) : request.entry.name;
  trace?.step(inquiry, 'acl.verdict', { user: user.name, reason: stop?.gate ?? null, object, context });
  return inquiry;
}
