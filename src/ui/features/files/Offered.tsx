import { lazy, type ReactNode, Suspense } from 'react';
import { Fallible } from '../../kit/controls/Fallible';
import { useOffer } from './store';

const Report = lazy(async () => ({ default: (await import('./Report')).Report }));

/** The report on a file that has just been opened. Its code is fetched when there is one. */
export function Offered(): ReactNode {
  const offer = useOffer((state) => state.offer);
  return (
    <Fallible subject={offer} fallback={null}>
      <Suspense>{offer && <Report offer={offer} />}</Suspense>
    </Fallible>
  );
}
