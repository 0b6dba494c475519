/** Every example, in the order of its menu. None of this is in the first download. */
import { ACCESS } from './access';
import { BUCKETS } from './buckets';
import { DISK } from './disk';
import type { Example } from './example';
import { FIELDS } from './fields';
import { MEMORY } from './memory';
import { NODES } from './nodes';
import { SERVER } from './server';
import { STRUCTURES } from './structures';
import { TRACKING } from './tracking';

export { lessonOf } from './example';

export const EXAMPLES: Example[] = [
  ...STRUCTURES,
  ...SERVER,
  ...ACCESS,
  ...TRACKING,
  ...MEMORY,
  ...DISK,
  ...NODES,
  ...FIELDS,
  ...BUCKETS,
];

export function findExample(id: string | null): Example | undefined {
  return EXAMPLES.find((example) => example.id === id);
}
