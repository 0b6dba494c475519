import { keysOf } from '../../engine/commands/specs';
import type { Bytes } from '../../engine/data/bytes';
import type { Server } from '../../engine/server/server';

/** The keys that are a lab's own, and that the next start deletes. Any other key is the user's. */
export class KeyNames {
  private readonly claimed = new Set<string>();

  constructor(private readonly usual: RegExp) {}

  test(key: string): boolean {
    return this.claimed.has(key) || this.usual.test(key);
  }

  /** Edited code may use other names. A name becomes the lab's if no key has it when the code first uses it. */
  claim(server: Server | null, request: Bytes[]): void {
    const spec = server?.dispatcher.lookup(request)?.spec;
    for (const key of spec ? keysOf(spec, request) : [])
      if (!server!.databases[0]!.keys.peek(key)) this.claimed.add(key);
  }
}
