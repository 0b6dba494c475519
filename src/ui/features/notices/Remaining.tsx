import { OctagonPause } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from '../../kit/controls/Banner';
import { Button } from '../../kit/controls/Button';
import { useText } from '../../kit/text/language';
import { continueRemaining, discardRemaining } from '../../state/commands';
import { useRun } from '../../state/store';
import { sessionText } from './busy-text';

export function Remaining(): ReactNode {
  const text = useText(sessionText);
  const count = useRun((session) => session.remaining.length);
  if (count === 0) return null;
  return (
    <Banner kind="remaining" tone="warning" icon={OctagonPause} text={text.remaining(count)}>
      <Button label={text.continue} onClick={continueRemaining} />
      <Button look="quiet" label={text.discard} onClick={discardRemaining} />
    </Banner>
  );
}
