import type { Site } from './links';

/** The memory and the disk space that the machines of one world share. All figures are simulated bytes. */
export interface Budget {
  /** What all servers would hold if this one grew by `bytes`, and its replicas with it. */
  heldAfter(site: Site, bytes: number): number;
  /** Whether there is room for this server to hold a copy of the one on that port. */
  mayCopy(site: Site, port: number): boolean;
  readonly onDisks: number;
}
