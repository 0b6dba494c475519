/** A user, and the selectors that say what it may do. Rules change a copy, which then takes the user's place. */
import type { Bytes } from '../data/bytes';
import type { Catalogue } from './catalogue';
import { CommandSet } from './command-set';

export const READ = 1;
export const WRITE = 2;

/** One set of permissions. A request is allowed if any one selector allows all of it. */
export class Selector {
  commands: CommandSet;
  /** Patterns, each with `READ`, `WRITE` or both. Null if every key is allowed. */
  keys: Map<Bytes, number> | null = new Map();
  /** Null if every channel is allowed. */
  channels: Set<Bytes> | null;

  constructor(catalogue: Catalogue, allChannels: boolean) {
    this.commands = new CommandSet(catalogue);
    this.channels = allChannels ? null : new Set();
  }

  copy(): Selector {
    return Object.assign(new Selector(this.commands.catalogue, true), {
      commands: this.commands.copy(),
      keys: this.keys && new Map(this.keys),
      channels: this.channels && new Set(this.channels),
    });
  }
}

export class User {
  enabled = false;
  /** Any password will do. */
  nopass = false;
  /** Null until a rule has said. */
  sanitizes: boolean | null = null;
  /** SHA-256, in hex. */
  hashes = new Set<string>();
  /** The first is the user's own, and the rest were given in parentheses. */
  selectors: [Selector, ...Selector[]];

  constructor(
    readonly name: Bytes,
    root: Selector,
  ) {
    this.selectors = [root];
  }

  get unrestricted(): boolean {
    const [{ commands, keys, channels }] = this.selectors;
    return commands.all && !keys && !channels;
  }

  /** Rules change only the first selector, so the others are shared. */
  copy(): User {
    const [root, ...others] = this.selectors;
    return Object.assign(new User(this.name, root), this, {
      hashes: new Set(this.hashes),
      selectors: [root.copy(), ...others],
    });
  }
}
