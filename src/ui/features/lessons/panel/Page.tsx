import type { ReactNode } from 'react';
import type { LessonBlock, LessonPage } from '../../../../world/lessons/api';
import { usePresent } from '../../../state/presenting';
import { beatId, beatsOf, revealed } from '../beats';
import { useLesson } from '../../../state/lesson';
import { Block } from './Block';
import { Setup } from './Script';

/** At a projector the teacher does the talking: there is only the last answer, and what is to be done next. */
function prompts(page: LessonPage, beat: number): LessonBlock[] {
  const shown = revealed(page, beat);
  const last = beatsOf(page)[beat - 1];
  const current = last ? shown.slice(shown.indexOf(last.block)) : shown;
  const kept = current.filter(({ kind }) => kind !== 'prose');
  // Commands that have run are in the console, and what follows them needs the room.
  if (last?.block.kind === 'run' && kept.slice(1).some(({ kind }) => kind !== 'show')) return kept.slice(1);
  // With nothing left to do, what the commands showed is better than a bare tick.
  return kept.length === 0 || (last?.block.kind === 'run' && kept.length === 1) ? current : kept;
}

export function Page({ page }: { page: LessonPage }): ReactNode {
  const index = useLesson((state) => state.page);
  const beat = useLesson((state) => state.beat);
  const presenting = usePresent((present) => present.on);
  const beats = beatsOf(page);
  const last = beats[beat - 1]?.block;
  return (
    <>
      <h3>{page.title}</h3>
      {!presenting && <Setup script={page.setup} />}
      {(presenting ? prompts(page, beat) : revealed(page, beat)).map((block) => {
        const at = beats.findLastIndex((other) => other.block === block);
        return (
          <div key={page.blocks.indexOf(block)} className="lesson-block" data-latest={block === last}>
            <Block block={block} id={beatId(index, at)} waiting={at === beat} />
          </div>
        );
      })}
    </>
  );
}
