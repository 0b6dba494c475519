import { type ReactNode, useCallback } from 'react';
import type { MemoryFrame } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import type { Options } from '../../kit/drawing/shapes';
import { useText } from '../../kit/text/language';
import { Term } from '../../narration/glossary/Term';
import { openKey } from '../../state/focus';
import { Board } from '../board/Board';
import { EmptyBoard } from '../board/Examples';
import { type BoardProps, usePicture } from '../board/pictures';
import { layoutMemory } from './layout';
import { clientsWeigh } from './shares';
import { memoryText } from './text';

export function MemoryView({ frame, series, details, live }: BoardProps<MemoryFrame>): ReactNode {
  const text = useText(memoryText);
  const picture = usePicture('memory');
  const draw = useCallback(
    (options: Options) => layoutMemory(picture, { frame, series, live, open: openKey }, options),
    [frame, picture, series, live],
  );
  const { used, rss, keys, census, lazyFree } = frame;
  if (
    live &&
    picture === 'bytes' &&
    census &&
    keys + census.keys + census.totals.pending + census.totals.dirty + lazyFree.freed === 0 &&
    !clientsWeigh(census)
  )
    return <EmptyBoard view="memory" text={text} />;
  const facts = (
    <>
      <span>
        <Term id="usedMemory">{text.used}</Term> {byteSize(used)}
      </span>
      <span>
        <Term id="rss">{text.rss}</Term> {byteSize(rss)}
      </span>
      <span>
        <Term id="fragmentation">{text.ratio((rss / used).toFixed(2))}</Term>
      </span>
    </>
  );
  const legend = picture === 'keys' || picture === 'slabs' ? text.legend[picture] : undefined;
  return <Board view="memory" title={text.title} {...{ facts, draw, legend, details, live }} />;
}
