import { type RefObject, useEffect, useRef, useState } from 'react';
import { saveFile } from '../../../kit/save-file';
import { useLanguage } from '../../../kit/text/language';
import { useRun } from '../../../state/store';
import { openStudio } from '../../../state/studio';
import { closeShare } from '../../../state/sharing';
import { borrowPlayer, type Loan } from './borrow';
import { type Reel, reelOf, type Take } from './reel';
import { shoot } from './shoot';
import type { Writer } from './writer';

export const WRITERS = {
  video: async () => (await import('./video')).videoWriter(),
  gif: async () => (await import('./gif')).gifWriter(),
  stills: async () => (await import('./stills')).stillsWriter(),
} satisfies Record<string, () => Promise<Writer | null>>;

export type Format = keyof typeof WRITERS;

type Job =
  | { is: 'idle' | 'unencodable' }
  | { is: 'working'; share: number }
  | { is: 'saved'; name: string; size: number }
  | { is: 'failed'; message: string };

interface Filming {
  /** Null until the steps have been listed. */
  reel: Reel | null;
  job: Job;
  start: (takes: Take[], format: Format) => Promise<void>;
  stop: () => void;
}

const failure = (error: unknown): Job => ({
  is: 'failed',
  message: error instanceof Error ? error.message : String(error),
});

/** The player is borrowed for as long as the component is there. `preview` is given each step's picture. */
export function useFilming(preview: RefObject<HTMLCanvasElement | null>): Filming {
  const [reel, setReel] = useState<Reel | null>(null);
  const [job, setJob] = useState<Job>({ is: 'idle' });
  const loan = useRef<Loan>(null);
  const running = useRef<AbortController>(null);

  useEffect(() => {
    const mine = (loan.current = borrowPlayer());
    mine.state
      .then((state) => reelOf(state, useLanguage.getState().language))
      .then(setReel, (error: unknown) => setJob(failure(error)));
    // A link may open another run meanwhile.
    const unsubscribe = useRun.subscribe(({ epoch }, old) => epoch !== old.epoch && closeShare());
    return () => {
      unsubscribe();
      running.current?.abort();
      mine.end();
    };
  }, []);

  async function start(takes: Take[], format: Format): Promise<void> {
    const control = (running.current = new AbortController());
    const { signal } = control;
    signal.addEventListener('abort', openStudio());
    signal.addEventListener('abort', loan.current!.putBack);
    setJob({ is: 'working', share: 0 });
    let writer: Writer | null = null;
    const onProgress = (share: number): void => {
      if (signal.aborted) return;
      const canvas = preview.current;
      canvas?.getContext('2d')!.drawImage(writer!.canvas, 0, 0, canvas.width, canvas.height);
      setJob({ is: 'working', share });
    };
    try {
      writer = await WRITERS[format]();
      signal.throwIfAborted();
      if (!writer) return setJob({ is: 'unencodable' });
      const file = await shoot(takes, writer, { signal, onProgress });
      saveFile(file.name, file.type, file);
      setJob({ is: 'saved', name: file.name, size: file.size });
    } catch (error) {
      if (!signal.aborted) setJob(failure(error));
    } finally {
      control.abort();
      await writer?.cancel?.();
    }
  }

  function stop(): void {
    running.current?.abort();
    setJob({ is: 'idle' });
  }

  return { reel, job, start, stop };
}
