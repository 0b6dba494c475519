import type { ReactNode } from 'react';
import type { LessonPage } from '../../../../world/lessons/api';
import { usePresent } from '../../../state/presenting';
import { beatId, beatsOf, cueOf, projected, revealed } from '../beats';
import { useLesson } from '../../../state/lesson';
import { Prose } from '../Prose';
import { Block } from './Block';
import { Setup } from './Script';

export function Page({ page }: { page: LessonPage }): ReactNode {
  const index = useLesson((state) => state.page);
  const beat = useLesson((state) => state.beat);
  const presenting = usePresent((present) => present.on);
  const beats = beatsOf(page);
  const last = beats[beat - 1]?.block;
  const blocks = presenting ? projected(page, beat) : revealed(page, beat);
  const explained = blocks.some(({ kind }) => kind === 'prose');
  return (
    <>
      <h3>{page.title}</h3>
      {!presenting && <Setup script={page.setup} />}
      {blocks.map((block) => {
        const at = beats.findLastIndex((other) => other.block === block);
        return (
          <div key={page.blocks.indexOf(block)} className="lesson-block" data-latest={block === last}>
            {presenting && 'script' in block && (at === beat || (block.kind === 'run' && !explained)) && (
              <Prose prose={cueOf(page, block)} />
            )}
            <Block block={block} id={beatId(index, at)} waiting={at === beat} />
          </div>
        );
      })}
    </>
  );
}
