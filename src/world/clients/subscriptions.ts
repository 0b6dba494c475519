import { type Bytes, foldCase } from '../../engine/data/bytes';
import { quote } from '../../engine/data/display';
import type { Reply } from '../../engine/protocol/reply';
import type { Request } from './connection';

const CHANGE = /^[ps]?(?:un)?subscribe$/;

const kindOf = (reply: Reply): string =>
  'items' in reply && reply.items[0]?.type === 'bulk' ? reply.items[0].text : '';

/** Such a command is confirmed once for each channel that it names. */
export const changesSubscriptions = ([name]: Request): boolean => CHANGE.test(foldCase(name!));

/** What a client knows of its subscriptions, from the counts in the server's confirmations. */
export class Subscriptions {
  /** The server counts shard channels apart. */
  private readonly counts = { plain: 0, shard: 0 };
  /** Messages come as the confirmations did: as arrays in RESP2, and as pushes in RESP3. */
  private envelope: Reply['type'] | null = null;

  get any(): boolean {
    return this.counts.plain + this.counts.shard > 0;
  }

  isMessage(reply: Reply): boolean {
    return this.any && reply.type === this.envelope && /^[ps]?message$/.test(kindOf(reply));
  }

  /** Takes note of a reply, if it is a confirmation. */
  confirm(reply: Reply): void {
    const kind = kindOf(reply);
    const count = 'items' in reply ? reply.items[2] : undefined;
    if (!CHANGE.test(kind) || count?.type !== 'integer') return;
    this.counts[/^s(?:un)?subscribe/.test(kind) ? 'shard' : 'plain'] = Number(count.value);
    this.envelope = reply.type;
  }
}

/** A push of client-side caching answers no command. This is it in a line, as `redis-cli` prints it before its next reply. */
export function trackingNotice(reply: Reply): string | null {
  if (reply.type !== 'push' || !['invalidate', 'tracking-redir-broken'].includes(kindOf(reply))) return null;
  const about = reply.items[1]!;
  const keys =
    'items' in about
      ? about.items.map((key) => `'${quote((key as { text: Bytes }).text).slice(1, -1)}'`)
      : null;
  return `-> ${kindOf(reply)}: ${keys?.join(', ') ?? (about.type === 'integer' ? about.value : '(nil)')}`;
}
