import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort } from '../conformance/real-redis';

/** Starts the built command line on a free port, and waits for the line that says it is listening. */
export async function startRedscope(...args: string[]): Promise<{ port: number; stop(): void }> {
  const port = await freePort();
  const child = spawn(process.execPath, ['dist/cli/main.js', ...args, '--port', `${port}`], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.once('exit', () => child.kill());
  await once(child.stdout, 'data');
  return { port, stop: () => void child.kill() };
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]!;
}

export function rounded(value: number, decimals = 0): number {
  return Number(value.toFixed(decimals));
}
