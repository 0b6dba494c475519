/** What a server announces of its clients. */

/** A limit that a client has passed, and is dropped for. Sizes are in bytes. */
export interface Overrun {
  /**
   * The two halves of `client-output-buffer-limit`, `client-query-buffer-limit`, `maxmemory-clients`, and Redscope's
   * own limit on waiting replies.
   */
  limit: 'hard' | 'soft' | 'query' | 'clients' | 'redscope';
  type: 'normal' | 'pubsub' | 'replica';
  allowed: number;
  /** What the limit counted. For `maxmemory-clients` that is all clients together. */
  held: number;
  /** The least limit under which it would have got this far. */
  enough: number;
  /** The client's own part of `held`. */
  own: number;
  /** For how long the soft limit may be passed. */
  seconds: number;
  /** For how long its replies had been piling up. */
  behindMs: number;
}

export interface ClientEvents {
  /** A replica has `repl.replicaLost` instead. */
  'client.dropped': Overrun & { id: number; name: string };
}
