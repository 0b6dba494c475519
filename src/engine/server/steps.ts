/**
 * What happens between clients. `client` is the connection's ID, and the source of a step is the server's part
 * that does the work. A step is heard after its change, unless its comment says otherwise.
 */
import type { Encoding, ValueType } from '../values/encoding';

interface ClientSteps {
  /** `key` is the first of `keys`, and `place` the client's place in its queue, from 1. */
  'block.wait': { client: number; key: string; keys: number; place: number; timeoutMs: number | null };
  /** A write has marked a key that clients wait for. */
  'block.ready': { key: string; waiting: number };
  /** Before the client is offered the key. */
  'block.offer': { client: number; key: string };
  /** It has its reply, which is in RESP. `waiting` are still in the key's queue. */
  'block.wake': { client: number; key: string; reply: string; waiting: number };

  'multi.begin': { client: number };
  /** `command` is its name. It is not `kept` if the transaction is doomed already. */
  'multi.queue': { client: number; command: string; length: number; kept: boolean };
  /** Before `EXEC` forgets the watched keys. */
  'multi.check': { client: number; length: number; verdict: 'run' | 'changed' | 'refused' };
  /** Before a queued command runs. `index` counts from 1. */
  'multi.run': { client: number; command: string; index: number; length: number };
  /** That command has answered with an error. */
  'multi.fail': { client: number; command: string; index: number };
  /** Before the queue is freed. */
  'multi.done': { client: number; length: number };
  /** Before the queue is freed. */
  'multi.discard': { client: number; length: number };

  'watch.add': { client: number; key: string };
  /** Before the client's watches are dropped. */
  'watch.touch': { client: number; key: string };

  'pubsub.subscribe': { client: number; channel: string; pattern: boolean; listeners: number };
  /** Before any copy is made. `listeners` are the channel's own. */
  'pubsub.publish': { channel: string; message: string; listeners: number };
  'pubsub.match': { channel: string; pattern: string; matches: boolean };
  'pubsub.deliver': { client: number };
  'pubsub.done': { channel: string; copies: number };
}

/** These are read from the loop's log afterwards, and never go through a tracer. Times are microseconds. */
interface LoopSteps {
  'loop.poll': { poller: 'epoll' | 'poll'; ready: number; watched: number; micros: number };
  'loop.read': { client: number; bytes: number; thread: number; waited: number };
  'loop.parse': { client: number; command: string; bytes: number };
  /** `stalled` other clients had a request at the server meanwhile. */
  'loop.execute': { client: number; command: string; micros: number; stalled: number };
  'loop.timers': { micros: number };
  'loop.write': { client: number; bytes: number; thread: number; replies: number };
}

interface KeySteps {
  /** A new value is in place under the key. A collection may still be empty. */
  'key.store': { key: string; type: ValueType; encoding: Encoding; length: number; shared: boolean };
  /** A lookup found the key past its deadline, and is about to delete it. */
  'key.expire': { key: string; lateMs: number };
  /** The key and its value are about to be freed. `emptied`: its last element has gone. */
  'key.free': { key: string; bytes: number; emptied: boolean };
  'key.deadline': { key: string; inMs: number };
}

export interface ServerSteps extends KeySteps, ClientSteps, LoopSteps {}
