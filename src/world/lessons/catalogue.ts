import { FRONT_MATTER } from '../../lessons/front-matter';
import { UNITS } from '../../lessons/units';
import type { Language, LessonHead, Unit } from './api';
import { readOpening } from './head';
import { Problems } from './problems';

async function headOf(id: string, language: Language): Promise<LessonHead> {
  return (await readOpening(FRONT_MATTER[`./${id}.${language}.md`]!, new Problems())).head;
}

export function catalogue(): Promise<Unit[]> {
  const entry = async (id: string): Promise<Unit['lessons'][number]> => ({
    id,
    en: await headOf(id, 'en'),
    zh: await headOf(id, 'zh'),
  });
  return Promise.all(
    UNITS.map(async (unit) => ({ ...unit, lessons: await Promise.all(unit.lessons.map(entry)) })),
  );
}
