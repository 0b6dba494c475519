import type { ReactNode } from 'react';
import { Fallible } from '../../kit/controls/Fallible';
import { lazyComponent } from '../../kit/lazy';
import { useOffer } from '../../state/files/store';

const Report = lazyComponent(async () => (await import('./Report')).Report);

/** The report on a file that has just been opened. Its code is fetched when there is one. */
export function Offered(): ReactNode {
  const offer = useOffer((state) => state.offer);
  return (
    <Fallible subject={offer} fallback={null}>
      {offer && <Report offer={offer} />}
    </Fallible>
  );
}
