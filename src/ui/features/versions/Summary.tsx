import { Columns2, Info, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { Banner } from '../../kit/controls/Banner';
import { Button } from '../../kit/controls/Button';
import { useText } from '../../kit/text/language';
import { tally } from '../../narration/differences/replies';
import { versionText } from '../../narration/differences/text';
import { useRun } from '../../state/store';
import { compared } from '../../state/versus';
import { compareWith, openOriginal } from './actions';
import { Differences } from './Differences';

/** Above the stage: what a switch has changed, or that this view has only one of the two compared versions. */
export function Summary(): ReactNode {
  const text = useText(versionText);
  const versus = useRun((state) => state.versus);
  const own = useRun(({ status }) => status?.version);
  const paired = useRun(compared) !== undefined;
  const { failing, changed } = useRun(useShallow(({ entries }) => tally(entries)));
  const cut = useRun(({ entries }) =>
    entries.filter(({ line }) => line !== null).some(({ line }, index) => line !== index),
  );
  if (!versus || !own || paired) return null;
  const { version, lines } = versus;
  const end = (label: string): ReactNode => (
    <Button look="quiet" icon={X} iconOnly label={label} onClick={() => compareWith()} />
  );
  if (lines === undefined) {
    return (
      <Banner kind="oneSided" tone="info" icon={Columns2} text={text.oneSided(own, version)}>
        <Differences />
        {end(text.stopComparing)}
      </Banner>
    );
  }
  const message = text.switched(own, version, failing, changed) + (cut ? text.onlyLast : '');
  return (
    <Banner kind="switched" tone={failing > 0 ? 'warning' : 'info'} icon={Info} text={message}>
      <Differences />
      <Button label={text.original(version)} onClick={() => openOriginal(versus)} />
      <Button
        icon={Columns2}
        iconOnly
        label={text.compareWith(version)}
        onClick={() => compareWith(version)}
      />
      {end(text.dismiss)}
    </Banner>
  );
}
