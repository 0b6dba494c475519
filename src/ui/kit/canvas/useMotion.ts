import { useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { isAnswerDue } from '../answer';
import { motionMs, motionTime } from './motion';

/** Follows `target` in the time that the player gives, starting from wherever the last movement had got to. */
export function useMotion<T>(target: T, between: (from: T, to: T, t: number) => T): T {
  const [value, setValue] = useState(target);
  const shown = useRef(target);
  useLayoutEffect(() => {
    const from = shown.current;
    if (from === target) return;
    const duration = motionMs();
    const start = motionTime();
    let frames = 0;
    const move = (): void => {
      const t = duration > 0 ? Math.min(1, (motionTime() - start) / duration) : 1;
      shown.current = between(from, target, t * t * (3 - 2 * t));
      setValue(shown.current);
    };
    const onFrame = (): void => {
      // The first frame has its picture already.
      if (frames++ > 0 && !isAnswerDue()) flushSync(move);
      if (shown.current !== target) request = requestAnimationFrame(onFrame);
    };
    let request = requestAnimationFrame(onFrame);
    move();
    return () => cancelAnimationFrame(request);
  }, [target, between]);
  return value;
}
