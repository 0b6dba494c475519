import { catalogue } from '../../kit/text/language';

export const exampleText = catalogue(
  {
    menu: 'Examples',
    tryOne: 'Try an example',
    groups: { first: 'Structures', more: 'Streams, bits and maps' },
    note: 'Each types real commands in a new run. Yours is kept under Runs.',
  },
  {
    menu: '示例',
    tryOne: '试试示例',
    groups: { first: '底层结构', more: 'Stream、位图与地图' },
    note: '示例会在新记录里输入真实命令。你的记录保留在“记录”中。',
  },
);
