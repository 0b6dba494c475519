/** Lines that were given but have not run are kept with the tab, and offered again after a reload. */
import * as v from 'valibot';
import { tabText } from '../kit/web-storage';
import { useRun } from './store';

const TAB_UNRUN = 'redscope.unrun';

const Batch = v.object({ client: v.number(), lines: v.array(v.string()) });
type Batch = v.InferOutput<typeof Batch>;
const Kept = v.pipe(v.string(), v.parseJson(), v.array(Batch));

/** From before the reload, until the run is open again. */
let inherited: Batch[] = [];
const queued = new Set<Batch>();

function stopped(): Batch[] {
  const { remaining, remainingClient } = useRun.getState();
  return remaining.length > 0 ? [{ client: remainingClient, lines: remaining }] : [];
}

function keep(): void {
  const batches = [...inherited, ...stopped(), ...queued];
  // If there is no room for the new ones, the old ones must not stand in for them.
  tabText.removeItem(TAB_UNRUN);
  if (batches.length > 0) tabText.setItem(TAB_UNRUN, JSON.stringify(batches));
}

export function startKeepingUnrun(): void {
  const kept = v.safeParse(Kept, tabText.getItem(TAB_UNRUN));
  if (kept.success) inherited = kept.output;
  useRun.subscribe(({ remaining }, old) => remaining !== old.remaining && keep());
}

/** Keeps the text until the function that it returns is called. */
export function keepUntilRun(client: number, text: string): () => void {
  const batch = { client, lines: text.trim().split(/\r\n?|\n/) };
  if (text.trim() !== '') queued.add(batch);
  keep();
  return () => queued.delete(batch) && keep();
}

/** They wait to be continued, since one of them may be why the page was reloaded. */
export function offerUnrunLines(): void {
  const batches = [...inherited, ...stopped()];
  inherited = [];
  if (!batches[0]) return;
  const remaining = batches.flatMap(({ client, lines }, index) => {
    const previous = batches[index - 1];
    const moved =
      previous && (previous.client !== client || previous.lines.some((line) => /^\s*:client/i.test(line)));
    return moved ? [`:client ${client}`, ...lines] : lines;
  });
  useRun.setState({ remaining, remainingClient: batches[0].client });
}
