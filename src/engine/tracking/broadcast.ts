/** Tracking in `BCAST` mode. No read is remembered: whoever follows a prefix hears of every change under it. */
import type { Bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Client } from '../server/client';
import type { Server } from '../server/server';
import { invalidate } from './messages';

interface Prefix {
  readonly clients: Set<Client>;
  /** The keys changed in this pass of the event loop, and by whom last. */
  readonly changed: Map<Bytes, Client | null>;
}

const NODE_BYTES = 32;

/** Redis keeps a client's prefixes in a radix tree, and counts a fixed size for each node. They come in order. */
export function weighPrefixes(prefixes: readonly Bytes[]): number {
  if (prefixes.length === 0) return 0;
  // Each node by the path to it: the root, the end of each prefix, and each fork with its children.
  const nodes = new Set<string>(['', ...prefixes]);
  prefixes.forEach((prefix, at) => {
    const before = prefixes[at - 1];
    if (before === undefined || prefix.startsWith(before)) return;
    let shared = 0;
    while (prefix[shared] === before[shared]) shared++;
    nodes.add(prefix.slice(0, shared));
    for (const side of [before, prefix]) nodes.add(side.slice(0, shared + 1));
  });
  return nodes.size * NODE_BYTES;
}

export class Broadcast {
  readonly prefixes = new Map<Bytes, Prefix>();
  private readonly due = new Set<Bytes>();

  constructor(private readonly server: Server) {}

  follow(client: Client, name: Bytes): void {
    const prefix = this.prefixes.get(name) ?? { clients: new Set(), changed: new Map() };
    this.prefixes.set(name, prefix);
    prefix.clients.add(client);
  }

  leave(client: Client, name: Bytes): void {
    const { clients } = this.prefixes.get(name)!;
    if (clients.delete(client) && clients.size === 0) this.prefixes.delete(name);
  }

  /** Every prefix is tried, so each one slows every write. `source` is for the tracer. */
  note(key: Bytes, writer: Client | null, source: object): void {
    const { cpu, trace } = this.server.machine;
    for (const [prefix, { changed, clients }] of this.prefixes) {
      cpu.charge(COST.hop);
      if (!key.startsWith(prefix)) continue;
      changed.set(key, writer);
      this.due.add(prefix);
      trace?.step(source, 'tracking.match', { key, prefix, clients: clients.size });
    }
  }

  /** One message for each prefix and client, with its keys in order. */
  send(): void {
    if (this.due.size === 0) return;
    for (const name of [...this.due].sort()) {
      const prefix = this.prefixes.get(name);
      if (!prefix) continue;
      const keys = [...prefix.changed.keys()].sort();
      for (const client of prefix.clients) {
        const news = client.tracking!.noLoop
          ? keys.filter((key) => prefix.changed.get(key) !== client)
          : keys;
        if (news.length > 0) invalidate(this.server, client, news);
      }
      prefix.changed.clear();
    }
    this.due.clear();
  }
}
