import {
  autoUpdate,
  flip,
  FloatingFocusManager,
  FloatingPortal,
  offset,
  type Placement,
  shift,
  size,
  useClick,
  useDismiss,
  useFloating,
  useInteractions,
  useRole,
} from '@floating-ui/react';
import { type ReactNode, useState } from 'react';
import { Button, type ButtonProps } from './Button';

const MARGIN = { padding: 8 };

const fitWindow = size({
  ...MARGIN,
  apply({ availableWidth, availableHeight, elements }) {
    elements.floating.style.maxWidth = `${availableWidth}px`;
    elements.floating.style.maxHeight = `${availableHeight}px`;
  },
});

interface Props {
  button: ButtonProps;
  placement?: Placement;
  children: (close: () => void) => ReactNode;
}

/** A button that opens a panel beside it. */
export function Popover({ button, placement = 'bottom-end', children }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const [reference, setReference] = useState<HTMLElement | null>(null);
  const [floating, setFloating] = useState<HTMLElement | null>(null);
  const { floatingStyles, context } = useFloating({
    elements: { reference, floating },
    open,
    onOpenChange: setOpen,
    placement,
    middleware: [offset(6), flip(MARGIN), shift(MARGIN), fitWindow],
    whileElementsMounted: autoUpdate,
  });
  const props = useInteractions([useClick(context), useDismiss(context), useRole(context)]);
  return (
    <>
      <Button {...button} ref={setReference} {...props.getReferenceProps()} />
      {open && (
        <FloatingPortal>
          <FloatingFocusManager context={context} modal={false}>
            <div
              className="menu"
              ref={setFloating}
              style={floatingStyles}
              aria-label={button.label}
              {...props.getFloatingProps()}
            >
              {children(() => setOpen(false))}
            </div>
          </FloatingFocusManager>
        </FloatingPortal>
      )}
    </>
  );
}
