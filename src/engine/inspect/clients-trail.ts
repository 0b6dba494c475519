import { bytes } from '../data/bytes';
import { label } from '../data/display';
import type { StepEvent, StepKind } from '../steps';
import { type Reply, ReplyParser } from '../protocol/reply';

function wordsOf(reply: Reply): string[] {
  if ('items' in reply) return reply.items.flatMap(wordsOf);
  return ['text' in reply ? reply.text : 'value' in reply ? String(reply.value) : 'nil'];
}

/** On one line, without its framing. `taken` also leaves out the key's name. */
function replyLabels(data: string, key: string): { reply: string; taken: string } {
  const parser = new ReplyParser();
  parser.feed(bytes(data));
  const parsed = parser.next();
  const words = parsed ? wordsOf(parsed.reply) : [];
  const taken = words.length > 1 && words[0] === key ? words.slice(1) : words;
  return { reply: label(bytes(words.join(' '))), taken: label(bytes(taken.join(' '))) };
}

export function isBetweenClients(kind: StepKind): boolean {
  return /^(block|multi|watch|pubsub)\./.test(kind);
}

/** What the steps of one command have done between clients, where the server's state no longer shows it. */
export class ClientsTrail {
  event: StepEvent | null = null;
  readonly readyKeys = new Set<string>();
  readonly woken: { client: number; key: string; reply: string; taken: string }[] = [];
  /** The queued command that is running, from 1, and those that have failed. */
  running = 0;
  readonly failed = new Set<number>();
  message: { channel: string; text: string; copies: number | null } | null = null;
  readonly matches = new Map<string, boolean>();
  /** The pattern that copies are going out by, or null for the channel itself. */
  pattern: string | null = null;
  /** The clients that have a copy, by the pattern that it came by. */
  readonly delivered = new Map<string | null, Set<number>>();

  follow(event: StepEvent): void {
    this.event = event;
    switch (event.kind) {
      case 'block.ready':
        return void this.readyKeys.add(event.vars.key);
      case 'block.wake':
        return void this.woken.push({ ...event.vars, ...replyLabels(event.vars.reply, event.vars.key) });
      case 'multi.run':
        return void (this.running = event.vars.index);
      case 'multi.fail':
        return void this.failed.add(event.vars.index);
      case 'multi.done':
        return void (this.running = event.vars.length + 1);
      case 'pubsub.publish':
        this.message = { channel: event.vars.channel, text: event.vars.message, copies: null };
        this.pattern = null;
        this.matches.clear();
        return this.delivered.clear();
      case 'pubsub.match':
        this.pattern = event.vars.pattern;
        return void this.matches.set(event.vars.pattern, event.vars.matches);
      case 'pubsub.deliver': {
        const clients = this.delivered.get(this.pattern) ?? new Set<number>();
        return void this.delivered.set(this.pattern, clients.add(event.vars.client));
      }
      case 'pubsub.done':
        return void (this.message &&= { ...this.message, copies: event.vars.copies });
      default:
        return;
    }
  }

  /** The client that the step in hand is about. */
  get client(): number | null {
    return this.event && 'client' in this.event.vars ? this.event.vars.client : null;
  }

  /** And its key, channel or pattern. */
  get name(): string | null {
    const vars = this.event?.vars ?? {};
    if (this.event?.kind === 'pubsub.subscribe') return this.event.vars.channel;
    return 'key' in vars && typeof vars.key === 'string' ? vars.key : null;
  }
}
