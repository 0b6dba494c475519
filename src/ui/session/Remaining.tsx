import { OctagonPause } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from '../controls/Banner';
import { Button } from '../controls/Button';
import { useText } from '../text/language';
import { continueRemaining, discardRemaining } from './commands';
import { useSession } from './store';
import { sessionText } from './text';

export function Remaining(): ReactNode {
  const text = useText(sessionText);
  const count = useSession((session) => session.remaining.length);
  if (count === 0) return null;
  return (
    <Banner kind="remaining" tone="warning" icon={OctagonPause} text={text.remaining(count)}>
      <Button label={text.continue} onClick={continueRemaining} />
      <Button look="quiet" label={text.discard} onClick={discardRemaining} />
    </Banner>
  );
}
