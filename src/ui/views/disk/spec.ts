import { lazy } from '../../kit/lazy';
import type { ViewSpec } from '../../state/views';

export const disk: ViewSpec = {
  title: { en: 'Disk', zh: '磁盘' },
  about: { en: 'Snapshots, the AOF, crashes and your own files', zh: '快照、AOF、宕机，以及你自己的文件' },
  code: lazy(() => import('./view')),
  lends: true,
};
