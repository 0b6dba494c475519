/** What is in the editor. It outlives the view, and follows the console's last `EVAL` until it is edited. */
import { create } from 'zustand';
import type { EvalCall } from '../../../world/api';
import { submit } from '../../session/commands';
import { look } from '../../session/connection';

interface Draft extends EvalCall {
  /** It has changes that have not been run, which nothing may overwrite. */
  edited: boolean;
  badQuote: boolean;
}

export const useDraft = create<Draft>(() => ({
  source: "local visits = redis.call('INCR', KEYS[1])\nreturn ARGV[1] .. ', visit ' .. visits",
  keys: 'visits',
  argv: 'Hello',
  edited: false,
  badQuote: false,
}));

export function editDraft(change: Partial<EvalCall>): void {
  useDraft.setState({ ...change, edited: true, badQuote: false });
}

export function adoptCall(call: EvalCall | null): void {
  if (call && !useDraft.getState().edited) useDraft.setState(call);
}

export async function runDraft(): Promise<void> {
  const { source, keys, argv } = useDraft.getState();
  const line = await look((world) => world.evalLine({ source, keys, argv }));
  if (line === null) return useDraft.setState({ badQuote: true });
  useDraft.setState({ edited: false });
  await submit(line);
}
