import {
  autoUpdate,
  flip,
  FloatingFocusManager,
  FloatingPortal,
  offset,
  type Placement,
  type ReferenceType,
  shift,
  size,
  useDismiss,
  useFloating,
  useInteractions,
} from '@floating-ui/react';
import { type ReactNode, useLayoutEffect, useState } from 'react';

const MARGIN = { padding: 8 };

const fitWindow = size({
  ...MARGIN,
  apply({ availableWidth, availableHeight, elements }) {
    elements.floating.style.maxWidth = `${availableWidth}px`;
    elements.floating.style.maxHeight = `${availableHeight}px`;
  },
});

interface Props {
  id: string;
  label: string;
  /** The button that opened it, or a place in a diagram. */
  reference: ReferenceType | null;
  placement: Placement;
  onOpenChange: (open: boolean) => void;
  children: ReactNode;
}

export function PopoverPanel({ id, label, reference, placement, onOpenChange, children }: Props): ReactNode {
  const [floating, setFloating] = useState<HTMLElement | null>(null);
  const { floatingStyles, context, refs } = useFloating({
    elements: { reference: reference instanceof Element ? reference : null, floating },
    open: true,
    onOpenChange,
    placement,
    middleware: [offset(6), flip(MARGIN), shift(MARGIN), fitWindow],
    whileElementsMounted: autoUpdate,
  });
  useLayoutEffect(() => refs.setPositionReference(reference), [refs, reference]);
  const { getFloatingProps } = useInteractions([useDismiss(context)]);
  return (
    <FloatingPortal>
      <FloatingFocusManager context={context} modal={false}>
        <div
          id={id}
          className="menu"
          role="dialog"
          ref={setFloating}
          style={floatingStyles}
          aria-label={label}
          {...getFloatingProps()}
        >
          {children}
        </div>
      </FloatingFocusManager>
    </FloatingPortal>
  );
}
