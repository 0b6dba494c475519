/** A quiet link in the console's bar, to a claim that a reply has just contradicted. */
import { CircleHelp } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import { contradicted } from '../../../../myths/contradictions';
import type { Entry, Localized } from '../../../../world/api';
import { EMBEDDED } from '../../../kit/embedded';
import { lazy } from '../../../kit/lazy';
import { catalogue, useLanguage, useText } from '../../../kit/text/language';
import { look } from '../../../state/connection';
import { usePresent } from '../../../state/presenting';
import { type RunState, useRun } from '../../../state/store';
import { useLesson } from '../../../state/lesson';
import { showClaim } from '../../../state/claims';
import { addNote, useNotes } from '../kept/notes';
import './hint.css';

const TEXT = catalogue({ ask: 'Is that true?' }, { ask: '真是这样吗？' });

/** It goes away after this many further lines. */
const PATIENCE = 3;
/** Of a long paste, only these last lines are still in sight. */
const IN_SIGHT = 10;

const useHint = create<{ hint: { id: string; says: Localized; linesLeft: number } | null }>(() => ({
  hint: null,
}));

const dismiss = (): void => useHint.setState({ hint: null });
const unwanted = (): boolean => EMBEDDED || useLesson.getState().open || usePresent.getState().on;
const topics = lazy(() => import('../../../../myths/topics'));

const isNews = (id: string): boolean =>
  !useNotes.getState().notes.some((note) => note.id === id && (note.hinted ?? note.seen));

async function consider(entries: Entry[], indices: number[]): Promise<void> {
  const { status, epoch } = useRun.getState();
  if (!status) return;
  for (const index of indices.toReversed()) {
    const ids = await contradicted(entries, index, status, async (key) => {
      return (await look((world) => world.frame(null, { key })))?.key?.value;
    });
    const id = ids.find(isNews);
    if (!id) continue;
    const says = (await topics.load())?.CLAIMS.find((claim) => claim.id === id)?.says;
    if (!says || unwanted() || useRun.getState().epoch !== epoch) return;
    addNote({ id, hinted: true });
    return useHint.setState({ hint: { id, says, linesLeft: PATIENCE } });
  }
}

function follow({ entries, epoch }: RunState, old: RunState): void {
  if (epoch !== old.epoch) return dismiss();
  if (entries === old.entries || unwanted()) return;
  const first = entries.lastIndexOf(old.entries.at(-1)!) + 1;
  const typed = entries.flatMap(({ line }, index) => (index >= first && line !== null ? index : []));
  if (typed.length === 0) return;
  useHint.setState(({ hint }) => ({
    hint: hint && hint.linesLeft > 1 ? { ...hint, linesLeft: hint.linesLeft - 1 } : null,
  }));
  // Nobody asked for a hint, so one that cannot be fetched is not worth a notice.
  consider(entries, typed.slice(-IN_SIGHT)).catch(() => {});
}

export function Hint(): ReactNode {
  const text = useText(TEXT);
  const language = useLanguage((state) => state.language);
  const hint = useHint((state) => state.hint);
  const presenting = usePresent((present) => present.on);
  useEffect(() => useRun.subscribe(follow), []);
  if (!hint || presenting) return null;
  const says = hint.says[language].replaceAll('`', '');
  return (
    <button
      type="button"
      className="claim-hint"
      title={says}
      data-hint={hint.id}
      onClick={() => {
        dismiss();
        showClaim(hint.id);
      }}
    >
      <CircleHelp size={13} aria-hidden />
      <span className="clip">“{says}”</span>
      <u>{text.ask}</u>
    </button>
  );
}
