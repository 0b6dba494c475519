/** Who else was connected while a script ran, and what they had asked for meanwhile. */
import type { ClientsFrame, Trace } from '../../../world/api';

export interface Waiters {
  /** `command` had reached the server before the script ended, and ran after it. */
  shown: { client: number; command: string | null }[];
  total: number;
}

const RUNS_SCRIPTS = /^(EVAL|FCALL|EXEC)/;

export function waitersOf(trace: Trace, runner: number | null, clients: ClientsFrame | null): Waiters {
  const spans = trace.loop?.after.chart?.spans ?? [];
  const at = spans.findLastIndex(
    ({ phase, client, command }) =>
      phase === 'execute' && client === (runner ?? client) && RUNS_SCRIPTS.test(command),
  );
  const script = spans[at];
  const own = script?.client ?? runner;
  const arrivals = new Map<number, number>();
  const commands = new Map<number, string | null>();
  for (const [index, { phase, client, arrived, command }] of spans.entries()) {
    if (!script || client === null || client === own) continue;
    if (phase === 'read') arrivals.set(client, arrived);
    const held = phase === 'execute' && index > at && (arrivals.get(client) ?? Infinity) < script.end;
    if (held && !commands.has(client)) commands.set(client, command);
  }
  for (const { client } of clients?.clients ?? [])
    if (client !== own && !commands.has(client)) commands.set(client, null);
  return {
    shown: [...commands].map(([client, command]) => ({ client, command })),
    total: Math.max(commands.size, (clients?.connected ?? 0) - 1),
  };
}
