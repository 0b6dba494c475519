/** Client-side caching. Each is heard while the table still has the key. */

export type TrackingMode = 'reads' | 'optin' | 'optout' | 'bcast';

/**
 * What became of an invalidation. It is `held` until the client's own reply is whole. A client is `gone` if it has left
 * or stopped tracking, `deaf` if it speaks RESP2, and its redirection is `broken` if that connection has closed.
 */
export type Fate = 'sent' | 'redirected' | 'held' | 'noloop' | 'gone' | 'deaf' | 'broken';

export interface TrackingSteps {
  'tracking.on': { client: number; mode: TrackingMode };
  'tracking.off': { client: number };
  'tracking.remember': { client: number; key: string; readers: number };
  /** The client has not opted in for this read, or has opted out. */
  'tracking.pass': { client: number; mode: TrackingMode };
  /** The key has changed, or the table is over its `limit`. */
  'tracking.find': { key: string; readers: number; cause: 'change' | 'limit' };
  /** It is `about` one key or, if null, about all. */
  'tracking.tell': { client: number; about: string | null; fate: Fate };
  'tracking.forget': { key: string };
  /** Its clients are told at the end of this pass of the event loop. */
  'tracking.match': { key: string; prefix: string; clients: number };
}
