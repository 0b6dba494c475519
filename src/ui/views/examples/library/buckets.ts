/** Valkey's hash table. */
import { examplesWith } from './example';
import { structureText } from './structure-text';

const example = examplesWith(structureText);

export const BUCKETS = [
  example(
    'childBucket',
    'keyspace',
    ['MSET tea 2 milk 1 rice 5 eggs 6 salt 1 jam 3 oil 1 figs 4 nuts 2 kale 1 corn 2', 'SET peas 3'],
    {
      needs: 'valkey-9.1',
      seed: 30,
      assert: ['keyspace keys.tables.0.children = 1'],
      next: [
        ['GET peas', 'How many cache lines does it read?', '要读几个缓存行？'],
        ['GET ham', 'And for a key that is missing?', '键不存在时呢？'],
        ['DEL milk', 'What becomes of the child?', '子桶会怎样？'],
      ],
    },
  ),
];
