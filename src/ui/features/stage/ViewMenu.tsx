import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Popover } from '../../kit/controls/Popover';
import { lazy } from '../../kit/lazy';
import { useText } from '../../kit/text/language';
import { stageText } from './text';

export const viewChoices = lazy(() => import('./ViewChoices'));

function Choices({ close }: { close: () => void }): ReactNode {
  const code = viewChoices.use();
  return code && <code.ViewChoices close={close} />;
}

/** For the keyboard, and for those who know what they want. */
export function ViewMenu(): ReactNode {
  return (
    <Popover
      placement="bottom-start"
      button={{ look: 'quiet', icon: ChevronDown, label: useText(stageText).all }}
    >
      {(close) => <Choices close={close} />}
    </Popover>
  );
}
