/** Where the shell has room for versions. What goes there is fetched on first use. */
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Popover } from '../../kit/controls/Popover';
import { useText } from '../../kit/text/language';
import { topologyText } from '../../narration/topology-text';
import { useRun } from '../../state/store';
import { compared } from '../../state/versus';
import { versionsCode } from './code';
import { releaseTitle, shortTitle } from '../../kit/text/release';

function Choices({ close }: { close: () => void }): ReactNode {
  const parts = versionsCode.use();
  return parts && <parts.Menu close={close} />;
}

export function VersionMenu(): ReactNode {
  const title = useText(topologyText).version;
  const version = useRun(({ status }) => status?.version ?? '7.0');
  const other = useRun(compared);
  const label = other ? `${shortTitle(version)} | ${shortTitle(other)}` : releaseTitle(version);
  return (
    <Popover placement="bottom-start" button={{ id: 'version-menu', label, title, icon: ChevronDown }}>
      {(close) => <Choices close={close} />}
    </Popover>
  );
}

export function VersusBanner(): ReactNode {
  const parts = versionsCode.use(useRun(({ versus }) => versus !== undefined));
  return parts && <parts.Summary />;
}
