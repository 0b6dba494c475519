import type { LabFrame } from '../../../world/labs/api';

interface Badge {
  name: string;
  state: LabFrame['workers'][number]['state'] | 'background';
}

/** Traffic moves the workers all the time, so its badges must fit the room that a line keeps for them. */
const MOST = { traffic: 2, byHand: 3 };

/** Who is at a line of the code. Of a crowd, one is named and the rest are counted. */
export function badgesAt({ workers, byHand }: LabFrame, line: number): { shown: Badge[]; more: string[] } {
  const all: Badge[] = [
    ...workers.filter((worker) => worker.line === line),
    ...workers
      .filter(({ backgroundLines }) => backgroundLines.includes(line))
      .map(({ name }) => ({ name, state: 'background' as const })),
  ];
  const count = all.length > MOST[byHand ? 'byHand' : 'traffic'] ? 1 : all.length;
  return { shown: all.slice(0, count), more: all.slice(count).map(({ name }) => name) };
}
