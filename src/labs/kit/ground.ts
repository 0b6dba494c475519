/** What a lab needs of the world that it runs in. */
import type { Bytes } from '../../engine/data/bytes';
import type { Network } from '../../engine/machine/network';
import type { Station } from '../../engine/machine/station';
import type { Reply } from '../../engine/protocol/reply';
import type { Server } from '../../engine/server/server';

export type Result = Reply | { type: 'failure'; why: string };

/** A client library's connection. */
export interface Wire {
  readonly closed: boolean;
  onPush: (reply: Reply) => void;
  onClose: () => void;
  /** `timeout` is in microseconds. */
  send(request: readonly Bytes[], timeout: number, done: (result: Result) => void): void;
  close(): void;
}

export interface Ground {
  network: Network;
  seed: number;
  /** Of the node that the consoles use. */
  port: number;
  dial(station: Station, port: number): Wire;
  /** Null if it is not running. */
  server(port: number): Server | null;
  /** Starts one more node, for as long as the lab lasts, and returns its port. */
  addNode(settings?: Record<string, string>): number;
  /** Holds the clock until the Sentinel's code has come. A task must let time pass between this and `addSentinel`. */
  fetchSentinel(): void;
  /** Starts a Sentinel that watches the first node as `mymaster`, with a quorum of two, and returns its port. */
  addSentinel(downAfterMs: number): number;
  cutPower(port: number): void;
  /** Ends the node's process, and starts one that finds no data. */
  restartEmpty(port: number): void;
}
