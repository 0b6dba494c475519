import type { Reply } from '../../engine/protocol/reply';

/** `MOVED` says where a slot lives from now on. `ASK` says where to take this one command. */
export interface Redirect {
  kind: 'MOVED' | 'ASK';
  slot: number;
  port: number;
  /** What `redis-cli -c` prints, for either kind. */
  notice: string;
}

export function redirectIn(reply: Reply): Redirect | null {
  const match = reply.type === 'error' && /^(MOVED|ASK) (\d+) (\S*:(\d+))$/.exec(reply.text);
  if (!match) return null;
  const [, kind, slot, address, port] = match;
  return {
    kind: kind === 'ASK' ? 'ASK' : 'MOVED',
    slot: Number(slot),
    port: Number(port),
    notice: `-> Redirected to slot [${slot}] located at ${address}`,
  };
}
