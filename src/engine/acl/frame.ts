/** The Access view's picture: one selector's rules as three gates, and how far a request has come through them. */
import { bytes } from '../data/bytes';
import { label } from '../data/display';
import type { Gap } from '../inspect/frames';
import type { Gate } from './check';
import { channelRules, keyRules } from './describe';
import type { LoginFault, Needs } from './steps';
import type { User } from './user';

const RULES_SHOWN = 4;
const WORDS_SHOWN = 8;

/** What a gate has said of the command, the key or the channel that it was asked about last. */
export interface Finding {
  gate: Gate;
  object: string;
  allowed: boolean;
  /** The place of the rule that decided or, of a key, came nearest. -1 if there is none. */
  rule: number;
  needs?: Needs;
}

export interface GateFrame {
  gate: Gate;
  rules: ({ gap?: false; index: number; text: string } | Gap)[];
  /** Null until the request has reached it. */
  finding: Finding | null;
}

export interface AccessFrame {
  view: 'access';
  /** Null while `default` is as the server began, and nothing has been refused. */
  subject: {
    user: string;
    /** Null if there is no such user. */
    account: { enabled: boolean; passwords: number | 'any' } | null;
    /** The one that `gates` are of, from 0, and how many the user has. */
    selector: number;
    selectors: number;
    gates: GateFrame[];
    /** Null when the user's rules have just been set. */
    request: string | null;
    outcome: 'allowed' | 'refused' | 'pattern' | LoginFault | null;
  } | null;
}

function windowOf(rules: string[], focus: number): GateFrame['rules'] {
  const crowded = rules.length > RULES_SHOWN;
  const size = crowded ? RULES_SHOWN - 1 : RULES_SHOWN;
  const from = Math.max(0, Math.min(focus - 1, rules.length - size));
  const shown = rules
    .slice(from, from + size)
    .map((text, at) => ({ index: from + at, text: label(bytes(text)) }));
  return crowded ? [...shown, { gap: true, id: 'rules', count: rules.length - size }] : shown;
}

/** The source of the steps about one request. It changes as they are told. */
export class Inquiry {
  selector = 0;
  findings: Finding[] = [];
  outcome: NonNullable<AccessFrame['subject']>['outcome'] = null;
  private readonly request: string | null;

  /** `words` must hold no password. */
  constructor(
    private readonly name: string,
    private readonly user: User | undefined,
    words: readonly string[] | null,
  ) {
    this.request =
      words
        ?.slice(0, WORDS_SHOWN)
        .map((word) => label(bytes(word)))
        .join(' ') ?? null;
  }

  frame(): AccessFrame {
    const { user, selector, request, outcome } = this;
    const own = user?.selectors[selector];
    const rules = own && { command: own.commands.history, key: keyRules(own), channel: channelRules(own) };
    const gates = (Object.entries(rules ?? {}) as [Gate, string[]][]).map(([gate, texts]) => {
      const found = this.findings.findLast((each) => each.gate === gate);
      const finding = found ? { ...found, object: label(bytes(found.object)) } : null;
      return { gate, rules: windowOf(texts, finding?.rule ?? 0), finding };
    });
    return {
      view: 'access',
      subject: {
        user: label(bytes(this.name)),
        account: user ? { enabled: user.enabled, passwords: user.nopass ? 'any' : user.hashes.size } : null,
        selector,
        selectors: user?.selectors.length ?? 0,
        gates,
        request,
        outcome,
      },
    };
  }
}
