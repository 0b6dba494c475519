/** Where the shell has room for versions. What goes there is fetched on first use. */
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Popover } from '../../kit/controls/Popover';
import { notify } from '../../state/notices';
import { useSession } from '../../state/transcript';
import { useText } from '../../kit/text/language';
import { topologyText } from '../topology/text';
import { compared, loadParts, useVersus } from '../../state/versus';

function Choices({ close }: { close: () => void }): ReactNode {
  const parts = useVersus((state) => state.parts);
  useEffect(() => {
    loadParts().catch((error: unknown) => notify({ kind: 'unavailable', message: String(error) }));
  }, []);
  return parts && <parts.Menu close={close} />;
}

export function VersionMenu(): ReactNode {
  const title = useText(topologyText).version;
  const version = useSession(({ status }) => status?.version ?? '7.0');
  const other = useVersus(compared);
  const label = other ? `${version} | ${other}` : `Redis ${version}`;
  return (
    <Popover placement="bottom-start" button={{ id: 'version-menu', label, title, icon: ChevronDown }}>
      {(close) => <Choices close={close} />}
    </Popover>
  );
}

export function VersusBanner(): ReactNode {
  const parts = useVersus((state) => state.parts);
  return parts && <parts.Summary />;
}
