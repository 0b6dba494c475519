/** Gives a run the files that one of its `:load` lines lacks. */
import { save } from '../../state/autosave';
import { currentRun } from '../../state/current';
import { loadAgain, unsaved } from '../../state/load';
import { notify } from '../../state/notices';
import { placeInPresent } from '../../state/place';
import { loadedFiles } from '../../state/storage/loaded-files';
import { useRun } from '../../state/store';
import { work } from '../../state/work';
import { gather } from '../../state/files/gather';
import { isRedisKind } from '../../state/files/kinds';
import { readAndCheck, storeFiles } from '../../state/files/open';
import { withLoad } from './enclosures';
import { problemText } from './problems';

export async function supplyFiles(picked: File[], index: number): Promise<void> {
  const id = useRun.getState().run?.id;
  const found = (await gather(picked))?.filter(({ kind }) => isRedisKind(kind));
  if (!found?.length)
    return notify({
      kind: 'refused',
      source: 'file',
      problem: problemText({ cause: found ? 'notRedis' : 'crowded' }),
    });
  const offer = await readAndCheck(found);
  if (!offer) return;
  const { hash, line } = offer.checked;
  await work('replay', async () => {
    await save();
    const { run } = useRun.getState();
    const saved = currentRun();
    if (!run || !saved || run.id !== id) return;
    const place = placeInPresent();
    // Stored lines never change, so a run whose line must name other files goes on as a copy.
    if (loadedFiles(run.lines.slice(index, index + 1))[0] === hash) await loadAgain(run, saved, place);
    else await loadAgain({ ...run, ...unsaved(run.borrowed) }, withLoad(saved, index, line), place);
    await storeFiles(hash, offer.files);
  });
}
