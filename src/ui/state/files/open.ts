/** People's own Redis files: tried on the side, reported on, and only then loaded. */
import type { GivenFile, Localized } from '../../../world/api';
import { EMBEDDED } from '../../kit/embedded';
import { checkFiles } from '../aside';
import { save } from '../autosave';
import { ask } from '../connection';
import { focusOn, showPicture } from '../focus';
import { loadEmpty } from '../load';
import { dismiss, notify } from '../notices';
import { keepFiles } from '../storage/kept-files';
import { useRun } from '../store';
import { selectClient } from '../transcript';
import { record } from '../update';
import { work } from '../work';
import { type Found, MAX_MEGABYTES } from './gather';
import { nameFor } from './kinds';
import { type Offer, useOffer } from './store';
import { filesText } from './text';

const CLIENT = 1;

function refuse(problem: Localized): void {
  notify({ kind: 'refused', source: 'file', problem });
}

/** Nothing if they were refused, and the user has then been told. */
export async function readAndCheck(found: Found[]): Promise<Offer | void> {
  dismiss('refused');
  if (found.reduce((size, { file }) => size + file.size, 0) > MAX_MEGABYTES * 2 ** 20)
    return refuse({ en: filesText.en.tooLarge(MAX_MEGABYTES), zh: filesText.zh.tooLarge(MAX_MEGABYTES) });
  const files = await Promise.all(
    found.map(async ({ file, kind }) => ({
      name: nameFor(file.name, kind),
      data: new Uint8Array(await file.arrayBuffer()),
      modified: file.lastModified || undefined,
    })),
  );
  const checked = await checkFiles(files);
  if (checked?.ok) return { files, checked };
  if (checked && !checked.stopped) refuse(checked.problem);
}

export async function offerFiles(found: Found[]): Promise<void> {
  const offer = await readAndCheck(found);
  if (offer) useOffer.setState({ offer });
}

/** Call it once a run names them: files that no stored run needs are swept away. */
export async function storeFiles(hash: string, files: GivenFile[]): Promise<void> {
  if (EMBEDDED) return;
  await save();
  await keepFiles(hash, files).catch(() => notify({ kind: 'storage' }));
}

/** `apart` is in a run of its own, on the files' version. The clock is held, so that keys with little time left can be seen. */
export function acceptOffer({ files, checked }: Offer, apart: boolean): Promise<void> {
  return work('file', async () => {
    // A config alone was checked for the present topology.
    const topology = checked.report.data ? undefined : useRun.getState().run?.header.topology;
    if (apart)
      await loadEmpty(undefined, { hold: 'paused', versus: undefined }, topology, checked.report.version);
    selectClient(CLIENT);
    const update = await ask((world) => world.submit(CLIENT, checked.line));
    record(update);
    if (!update.stopped) await storeFiles(checked.hash, files);
    if (!update.stopped && checked.report.data) {
      showPicture('disk', 'files');
      focusOn({ view: 'disk', chosen: null, db: update.status.databases[0]?.db ?? 0 });
    }
  });
}
