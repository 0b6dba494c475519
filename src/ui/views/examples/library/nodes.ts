/** The examples that need several nodes. */
import { catalogue } from '../../../kit/text/language';
import { examplesWith } from './example';

const text = catalogue(
  { slotMove: ['Move a slot', 'Its keys cross to another node, one by one'] },
  { slotMove: ['迁移一个槽', '槽里的键逐个搬到另一个节点'] },
);

const example = examplesWith(text);

export const NODES = [
  example(
    'slotMove',
    ['slots', 'migration'],
    ['MSET {bar}1 tea {bar}2 rice {bar}3 milk', ':cluster move 5061 6380 --cluster-pipeline 1'],
    { topology: 'cluster' },
  ),
];
