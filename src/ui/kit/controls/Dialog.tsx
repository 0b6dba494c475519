import { X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { catalogue, useText } from '../text/language';
import { Button } from './Button';

const TEXT = catalogue({ close: 'Close' }, { close: '关闭' });

interface Props {
  title: string;
  className: string;
  onClose: () => void;
  /** One of them may be marked `data-autofocus`. */
  children: ReactNode;
}

/** Modal for as long as it is rendered. The browser keeps the focus in it, and gives it back on closing. */
export function Dialog({ title, className, onClose, children }: Props): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => {
    ref.current?.showModal();
    ref.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
  }, []);
  return (
    <dialog ref={ref} className={`dialog ${className}`} aria-labelledby={id} closedby="any" onClose={onClose}>
      <div className="dialog-head">
        <h2 id={id}>{title}</h2>
        <Button
          look="quiet"
          icon={X}
          iconOnly
          label={useText(TEXT).close}
          onClick={() => ref.current?.close()}
        />
      </div>
      {children}
    </dialog>
  );
}
