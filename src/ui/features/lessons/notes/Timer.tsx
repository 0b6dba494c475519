import { RotateCcw } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import * as v from 'valibot';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import { tabText } from '../../../kit/web-storage';
import { notesText } from './text';

/** When the class and its present lesson began. A reload keeps both. */
const Starts = v.object({ name: v.string(), lesson: v.number(), all: v.number() });
type Starts = v.InferOutput<typeof Starts>;

const useStarts = create<Starts>()(
  persist((): Starts => ({ name: '', lesson: Date.now(), all: Date.now() }), {
    name: 'redscope.timer',
    storage: createJSONStorage(() => tabText),
    merge: (stored, fresh) => (v.is(Starts, stored) ? stored : fresh),
  }),
);

function clock(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function Timer({ name, minutes }: { name: string; minutes: number }): ReactNode {
  const text = useText(notesText);
  const { lesson, all } = useStarts();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  useEffect(() => {
    if (useStarts.getState().name !== name) useStarts.setState({ name, lesson: Date.now() });
  }, [name]);
  const restart = (): void => void useStarts.setState({ lesson: Date.now(), all: Date.now() });
  return (
    <div className="notes-timer">
      <p role="timer" data-timer="lesson" data-over={now - lesson > minutes * 60_000}>
        <strong>{clock(now - lesson)}</strong> {text.planned(minutes)}
      </p>
      <p role="timer" data-timer="class">
        <strong>{clock(now - all)}</strong> {text.inAll}
      </p>
      <Button look="quiet" icon={RotateCcw} iconOnly label={text.restart} onClick={restart} />
    </div>
  );
}
