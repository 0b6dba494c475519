import type { ReactNode } from 'react';
import type { KeyRef, ResourceFrame } from '../../../world/api';
import { administer } from '../../state/administer';
import { openKey } from './actions';
import { useLoaded } from './useDiagrams';

const loadExpiry = () => import('../../views/expiry/ExpiryView');
const loadEviction = () => import('../../views/eviction/EvictionView');
const loadMemory = () => import('../../views/memory/MemoryView');
const loadDisk = () => import('../../views/disk/DiskView');

interface Props<Frame> {
  frame: Frame;
  details: boolean;
  live: boolean;
}

type ViewProps<Frame> = Props<Frame> & { onRun: (line: string) => void; onOpenKey: (key: KeyRef) => void };

function Loaded<Module>(props: {
  load: () => Promise<Module>;
  children: (module: Module) => ReactNode;
}): ReactNode {
  const module = useLoaded(props.load);
  return module && props.children(module);
}

/** The views of memory and the disk. Each one's code is fetched when it is first opened. */
export function ResourcePicture({ frame, details, live }: Props<ResourceFrame>): ReactNode {
  const props: Omit<ViewProps<unknown>, 'frame'> = {
    details,
    live,
    onRun: administer,
    onOpenKey: openKey,
  };
  const { view } = frame;
  switch (view) {
    case 'expiry':
      return (
        <Loaded key={view} load={loadExpiry}>
          {({ ExpiryView }) => <ExpiryView frame={frame} {...props} />}
        </Loaded>
      );
    case 'eviction':
      return (
        <Loaded key={view} load={loadEviction}>
          {({ EvictionView }) => <EvictionView frame={frame} {...props} />}
        </Loaded>
      );
    case 'memory':
      return (
        <Loaded key={view} load={loadMemory}>
          {({ MemoryView }) => <MemoryView frame={frame} {...props} />}
        </Loaded>
      );
    case 'disk':
      return (
        <Loaded key={view} load={loadDisk}>
          {({ DiskView }) => <DiskView frame={frame} {...props} />}
        </Loaded>
      );
  }
}
