import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity, type ZoomTransform, zoomTransform } from 'd3-zoom';
import { type RefObject, useEffect, useMemo, useState } from 'react';

export interface ZoomControls {
  zoomBy: (factor: number) => void;
  /** In pixels. */
  panBy: (x: number, y: number) => void;
  reset: () => void;
}

interface ZoomState {
  transform: ZoomTransform;
  /** Set by the wheel or a drag, which the picture must follow without delay. */
  direct: boolean;
}

/** The user's own zoom and pan, which apply on top of the fitted camera. */
export function useZoom(ref: RefObject<SVGSVGElement | null>): [ZoomState, ZoomControls] {
  const [state, setState] = useState<ZoomState>({ transform: zoomIdentity, direct: false });
  const [behaviour] = useState(() =>
    zoom<SVGSVGElement, unknown>()
      .scaleExtent([0.4, 5])
      .clickDistance(4)
      .on('zoom', (event: D3ZoomEvent<SVGSVGElement, unknown>) =>
        setState({ transform: event.transform, direct: Boolean(event.sourceEvent) }),
      ),
  );
  useEffect(() => {
    const svg = select(ref.current!).call(behaviour).on('dblclick.zoom', null);
    return () => void svg.on('.zoom', null);
  }, [behaviour, ref]);
  const controls = useMemo<ZoomControls>(
    () => ({
      zoomBy: (factor) => behaviour.scaleBy(select(ref.current!), factor),
      panBy: (x, y) => {
        const { k } = zoomTransform(ref.current!);
        behaviour.translateBy(select(ref.current!), x / k, y / k);
      },
      reset: () => {
        // Any zoom measures the element, which lays the page out.
        if (zoomTransform(ref.current!) !== zoomIdentity)
          behaviour.transform(select(ref.current!), zoomIdentity);
      },
    }),
    [behaviour, ref],
  );
  return [state, controls];
}
