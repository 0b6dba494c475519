import { COMMAND_SPECS } from '../../engine/commands/specs';
import { FRONT_MATTER } from '../../lessons/front-matter';
import { lessonPath, UNITS } from '../../lessons/units';
import { titleOf } from '../console/grammar';
import { SUMMARIES_ZH } from '../console/summaries.zh';
import type { CommandSummary, Language, LessonHead, Unit } from './api';
import { readOpening } from './head';
import { Problems } from './mistakes/problems';

async function headOf(id: string, language: Language): Promise<LessonHead> {
  return (await readOpening(FRONT_MATTER[lessonPath(id, language)]!, new Problems())).head;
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

export async function headOfText(text: string): Promise<LessonHead | null> {
  const problems = new Problems();
  return (await problems.attempt(1, () => readOpening(text, problems)))?.head ?? null;
}

export function commands(): CommandSummary[] {
  return [...COMMAND_SPECS.values()]
    .flatMap((spec) => [spec, ...(spec.subcommands?.values() ?? [])])
    .map((spec) => ({
      name: titleOf(spec),
      syntax: spec.syntax,
      summary: { en: spec.summary, zh: SUMMARIES_ZH[spec.name] ?? spec.summary },
    }));
}
