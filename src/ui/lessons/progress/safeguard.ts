/** Progress and drafts live only in the browser. Where it will not promise to keep them, a backup is offered. */
import { notify } from '../../notices/store';
import { EMBEDDED } from '../../preferences/embedded';
import { localText } from '../../preferences/web-storage';
import { askToPersist } from '../../runs/persist';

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
