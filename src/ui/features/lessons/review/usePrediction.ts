import { useEffect, useState } from 'react';
import type { Language, Lesson } from '../../../../world/lessons/api';
import { useLanguage } from '../../../kit/text/language';
import { type Named, predictionsOf } from '../guessing';
import type { Asked } from '../kept/attempts';
import { textOf } from '../opening';
import { askAside, unavailable } from '../workers';

export type Found = Named & { lesson: Lesson };

/** Its figures and its answer come from playing the lesson, on the default version. */
async function find(id: string, question: string, language: Language): Promise<Found | 'gone'> {
  const text = (await textOf({ id }, language)) ?? '';
  const opened = await askAside((lessons) => lessons.open(text));
  if (!opened.ok) throw new Error(opened.problems[0]?.message[language]);
  const named = predictionsOf(opened.lesson).find((it) => it.question === question);
  return named ? { ...named, lesson: opened.lesson } : 'gone';
}

export function usePrediction({ lesson, question }: Asked): Found | 'gone' | 'failed' | 'loading' {
  const language = useLanguage((state) => state.language);
  const [found, setFound] = useState<ReturnType<typeof usePrediction>>('loading');
  useEffect(() => {
    let wanted = true;
    find(lesson, question, language).then(
      (it) => wanted && setFound(it),
      (error: unknown) => {
        unavailable(error);
        if (wanted) setFound('failed');
      },
    );
    return () => void (wanted = false);
  }, [lesson, question, language]);
  return found;
}
