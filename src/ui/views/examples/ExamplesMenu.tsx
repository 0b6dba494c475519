import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { Popover } from '../../kit/controls/Popover';
import { lazy } from '../../kit/lazy';
import { useText } from '../../kit/text/language';
import { exampleText } from './text';

export const exampleList = lazy(() => import('./Examples'));

function List({ close }: { close: () => void }): ReactNode {
  const code = exampleList.use();
  return code && <code.ExampleList close={close} />;
}

/** The first prompt needs only its button. */
export function ExamplesMenu(): ReactNode {
  const { menu } = useText(exampleText);
  return (
    <Popover button={{ label: menu, icon: Lightbulb, look: 'quiet', title: menu }}>
      {(close) => <List close={close} />}
    </Popover>
  );
}
