import type { Placement } from '@floating-ui/react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { lazy } from '../lazy';
import { Button, type ButtonProps } from './Button';

export const popoverPanel = lazy(() => import('./PopoverPanel'));

interface Props {
  button: ButtonProps;
  placement?: Placement;
  children: (close: () => void) => ReactNode;
}

/** A button that opens a panel beside it. */
export function Popover({ button, placement = 'bottom-end', children }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const [reference, setReference] = useState<HTMLElement | null>(null);
  const id = useId();
  const loaded = popoverPanel.use(open);

  function toggle(): void {
    setOpen(!open);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!open || event.key !== 'Escape') return;
    event.stopPropagation();
    setOpen(false);
  }

  return (
    <>
      <Button
        {...button}
        ref={setReference}
        aria-haspopup="dialog"
        aria-expanded={open}
        aria-controls={open ? id : undefined}
        onClick={toggle}
        onKeyDown={onKeyDown}
      />
      {open && loaded && (
        <loaded.PopoverPanel
          id={id}
          label={button.label}
          reference={reference}
          placement={placement}
          onOpenChange={setOpen}
        >
          {children(() => setOpen(false))}
        </loaded.PopoverPanel>
      )}
    </>
  );
}
