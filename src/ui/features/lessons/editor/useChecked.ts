import { useEffect, useState } from 'react';
import type { Lesson, OpenedLesson, Problem } from '../../../../world/lessons/api';
import { unavailable, askAside } from '../workers';

const PAUSE_MS = 350;

interface Checked {
  state: 'checking' | 'stopped' | 'checked';
  problems: Problem[];
  /** The last text that could be played, so that the preview does not vanish in the middle of a word. */
  lesson: Lesson | null;
}

/** Plays the text whenever the typing pauses. */
export function useChecked(text: string): Checked {
  const [last, setLast] = useState<Checked & { text: string | null }>({
    state: 'checking',
    problems: [],
    lesson: null,
    text: null,
  });
  useEffect(() => {
    let wanted = true;
    let running = false;
    const take = (opened: OpenedLesson | null): void => {
      running = false;
      if (!wanted) return;
      const stopped = !opened || (!opened.ok && opened.stopped);
      const problems = !opened || opened.ok ? [] : opened.problems;
      setLast((old) => ({
        state: stopped ? 'stopped' : 'checked',
        problems,
        lesson: opened?.lesson ?? old.lesson,
        text,
      }));
    };
    const fail = (error: unknown): void => {
      unavailable(error);
      take(null);
    };
    const timer = setTimeout(() => {
      running = true;
      askAside((lessons) => lessons.open(text)).then(take, fail);
    }, PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
      if (running) askAside((lessons) => lessons.stop()).catch(fail);
    };
  }, [text]);
  return last.text === text ? last : { ...last, state: 'checking' };
}
