/** Progress and drafts live only in the browser. Where it will not promise to keep them, a backup is offered. */
import { EMBEDDED } from '../../../kit/embedded';
import { localText } from '../../../kit/web-storage';
import { notify } from '../../../state/notices';
import { askToPersist } from '../../../state/storage/persist';

const OFFERED_AT = 'redscope.backupOffered';
/** Safari clears storage after seven days, so work is never older than that without an offer. */
const OFFER_EVERY_MS = 3 * 86_400_000;

/** Call it when there is new work to lose. */
export async function safeguard(): Promise<void> {
  if (EMBEDDED || (await askToPersist())) return;
  if (Date.now() - Number(localText.getItem(OFFERED_AT)) < OFFER_EVERY_MS) return;
  localText.setItem(OFFERED_AT, String(Date.now()));
  notify({ kind: 'backup' });
}
