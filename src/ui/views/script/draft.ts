/** What is in the editor. It outlives the view and the page, and follows the console's last `EVAL` until it is edited. */
import * as v from 'valibot';
import type { EvalCall } from '../../../world/api';
import { keptStore } from '../../kit/kept-store';
import { localText, tabText } from '../../kit/web-storage';
import { submit } from '../../state/commands';
import { look } from '../../state/connection';

interface Draft extends EvalCall {
  /** It has changes that have not been run, which nothing may overwrite. */
  edited: boolean;
  badQuote: boolean;
}

const STORED = 'redscope.script';
const Stored = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ source: v.string(), keys: v.string(), argv: v.string() }),
);

const FIRST: EvalCall = {
  source: "local visits = redis.call('INCR', KEYS[1])\nreturn ARGV[1] .. ', visit ' .. visits",
  keys: 'visits',
  argv: 'Hello',
};

export const useDraft = keptStore<Draft>({ ...FIRST, edited: false, badQuote: false }, () => {
  // The tab's own copy comes first, since another tab may have a draft too. The other outlasts the tab.
  const stored = v.safeParse(Stored, tabText.getItem(STORED) ?? localText.getItem(STORED));
  if (stored.success) useDraft.setState({ ...stored.output, edited: true });
  useDraft.subscribe((draft, before) => {
    for (const storage of [tabText, localText]) {
      if (draft.edited) storage.setItem(STORED, textOf(draft));
      else if (storage.getItem(STORED) === textOf(before)) storage.removeItem(STORED);
    }
  });
});

const textOf = ({ source, keys, argv }: EvalCall): string => JSON.stringify({ source, keys, argv });

/** An editor that has been emptied has nothing to lose, and follows the console again. */
export function editDraft(change: Partial<EvalCall>): void {
  const { source } = { ...useDraft.getState(), ...change };
  useDraft.setState({ ...change, edited: source.trim() !== '', badQuote: false });
}

export function adoptCall(call: EvalCall | null): void {
  if (call && !useDraft.getState().edited) useDraft.setState(call);
}

/** The draft is let go only once the run holds it, and only if nothing was typed meanwhile. */
export async function runDraft(): Promise<void> {
  const { source, keys, argv } = useDraft.getState();
  const sent = { source, keys, argv };
  const line = await look((world) => world.evalLine(sent));
  if (line === null) return useDraft.setState({ badQuote: true });
  await submit(line);
  const last = (await look((world) => world.frame(null, { lastEval: true })))?.lastEval ?? null;
  const ran = last && (await look((world) => world.evalLine(last)));
  if (ran === line && textOf(useDraft.getState()) === textOf(sent)) useDraft.setState({ edited: false });
}
