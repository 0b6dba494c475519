import { type RefObject, useLayoutEffect, useRef, useState } from 'react';
import { between, type Picture } from './tween';

function motionMs(element: Element): number {
  const value = getComputedStyle(element).getPropertyValue('--motion').trim();
  return parseFloat(value) * (value.endsWith('ms') ? 1 : 1000);
}

/** Follows `target` over `--motion`, starting from wherever the last movement had got to. */
export function useMotion(target: Picture, ref: RefObject<Element | null>): Picture {
  const [picture, setPicture] = useState(target);
  const shown = useRef(target);
  useLayoutEffect(() => {
    const from = shown.current;
    if (from === target) return;
    const duration = motionMs(ref.current!);
    const start = performance.now();
    let request = 0;
    const draw = (): void => {
      const t = duration > 0 ? Math.min(1, (performance.now() - start) / duration) : 1;
      shown.current = between(from, target, t * t * (3 - 2 * t));
      setPicture(shown.current);
      if (t < 1) request = requestAnimationFrame(draw);
    };
    draw();
    return () => cancelAnimationFrame(request);
  }, [target, ref]);
  return picture;
}
