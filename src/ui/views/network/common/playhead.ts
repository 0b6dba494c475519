/**
 * The time that is drawn. Frames come from the worker ten times a second, and the playhead glides from one to the
 * next at the screen's rate. What follows it moves by transform, without React.
 */
import { useLayoutEffect } from 'react';
import { isAnswerDue } from '../../../kit/answer';
import { motionTime } from '../../../kit/canvas/motion';

type Follower = (time: number) => void;

const followers = new Set<Follower>();
let time = 0;
let request = 0;

export function playhead(): number {
  return time;
}

export function glide(to: number, ms: number): void {
  cancelAnimationFrame(request);
  const [from, began] = [time, motionTime()];
  const move = (): void => {
    const share = ms > 0 ? Math.min(1, (motionTime() - began) / ms) : 1;
    time = from + (to - from) * share;
    if (share === 1 || !isAnswerDue()) for (const follow of followers) follow(time);
    if (share < 1) request = requestAnimationFrame(move);
  };
  move();
}

/** `follow` is called after each render, and on each frame of a glide. */
export function usePlayhead(follow: Follower): void {
  useLayoutEffect(() => {
    follow(time);
    followers.add(follow);
    return () => void followers.delete(follow);
  });
}
