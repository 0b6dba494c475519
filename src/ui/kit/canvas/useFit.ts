import { use, useMemo, useState } from 'react';
import { type Fit, fit, type Layout, refit } from '../drawing/fit';
import { type Size, withOwnIds } from '../drawing/shapes';
import { LeastText } from './least-text';

/** Each fit follows on from the last one of the same `scene` on the same stage: strictly so while `steady`. */
export function useFit(layout: Layout, size: Size | null, scene: string, steady: boolean): Fit | null {
  const leastText = use(LeastText);
  const stage = useMemo(() => size && { ...size, leastText }, [size, leastText]);
  const [last, setLast] = useState<{ layout: Layout; stage: Size; scene: string; fit: Fit } | null>(null);
  if (!stage) return null;
  if (last?.layout === layout && last.stage === stage) return last.fit;
  const previous = last?.stage === stage && last.scene === scene ? last.fit : undefined;
  const fitted = previous && !steady ? refit(layout, stage, previous) : fit(layout, stage, previous);
  const next = { ...fitted, drawing: withOwnIds(fitted.drawing) };
  setLast({ layout, stage, scene, fit: next });
  return next;
}
