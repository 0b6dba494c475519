import type { Bytes } from '../../engine/data/bytes';
import type { Localized, Output } from '../api';

export interface Command {
  kind: 'command';
  args: Bytes[];
  times: number;
  /** The same line with another repeat count, to record a repeat that was cut short. */
  withTimes: (times: number) => string;
  /** Sent on a connection of its own, to this database. */
  db?: number;
  /** Which lines of the reply to show. */
  filter?: (line: string) => boolean;
}

/** What changes the world, and so becomes a line of the run. */
export type Deed = Command | { kind: 'wait'; micros: number } | { kind: 'quit' };

/** What a line means. */
export type Action =
  | Deed
  | { kind: 'client'; id: number }
  | { kind: 'literal'; on: boolean }
  | { kind: 'say'; output: readonly Output[] };

export function isDeed(action: Action): action is Deed {
  return action.kind !== 'client' && action.kind !== 'literal' && action.kind !== 'say';
}

export function say(...output: Output[]): Action {
  return { kind: 'say', output };
}

export function refuse(text: Localized): Action {
  return say({ kind: 'refused', text });
}
