/**
 * What makes a server a Sentinel or a cluster node. Their code is loaded on first use, so the core knows it only
 * by these types: a `Host` is given a `Mode`, and every process that it starts gets a `Part` from that.
 */
import type { CommandSpec } from '../commands/specs';
import type { Bytes } from '../data/bytes';
import type { SettingNames } from '../releases/settings';
import type { Handlers } from './call';
import type { UserCheck } from './config/file';
import type { Server } from './server';

export interface Mode {
  readonly name: 'sentinel' | 'cluster';
  readonly commands: ModeCommands;
  /** In place of `redis.conf`. */
  readonly configFile?: ConfigFormat;
  /** Called once the server has its settings and databases, and before it listens or loads a file. */
  attach(server: Server): Part;
}

export interface ModeCommands {
  /** By name, as `cluster|meet`. They replace those of a single server. */
  readonly handlers: Handlers;
  /** The commands that a single server does not know. */
  readonly specs?: readonly CommandSpec[];
  /** If given, these alone remain of a single server's commands. */
  readonly only?: readonly string[];
}

export interface ConfigFormat {
  readonly path: string;
  readonly read: (
    text: Bytes,
    names?: SettingNames,
    checkUser?: UserCheck,
  ) => { settings: readonly (readonly [Bytes, Bytes])[] };
}

export interface Part {
  /** The server has loaded its files, if any, and is ready. */
  start(): void;
  /** Its share of `serverCron`. */
  tick(): void;
  /** The process has ended, for whatever reason. */
  stop?(): void;
  /** The rate of the next tick, if it is not the `hz` setting. */
  readonly hz?: number;
}
