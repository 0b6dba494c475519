import {
  FloatingPortal,
  safePolygon,
  useDismiss,
  useFloating,
  useFocus,
  useHover,
  useInteractions,
  useRole,
} from '@floating-ui/react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { anchored } from '../../kit/controls/floating';
import { useLanguage, useText } from '../../kit/text/language';
import { findMentions } from './mentions';
import { TERMS, type TermId } from './terms';
import './term.css';

/** A word that explains itself on hover or focus. It takes focus, so it does not belong inside a button. */
export function Term({ id, children }: { id: TermId; children?: ReactNode }): ReactElement {
  const { names, explanation } = useText(TERMS[id]);
  const [open, setOpen] = useState(false);
  const { refs, floatingStyles, context } = useFloating({
    open,
    onOpenChange: setOpen,
    placement: 'top',
    ...anchored(8),
  });
  const { getReferenceProps, getFloatingProps } = useInteractions([
    useHover(context, { delay: { open: 200 }, handleClose: safePolygon() }),
    useFocus(context, { visibleOnly: false }),
    useDismiss(context),
    useRole(context, { role: 'tooltip' }),
  ]);

  return (
    <>
      <span className="term" data-term={id} tabIndex={0} ref={refs.setReference} {...getReferenceProps()}>
        {children ?? names[0]}
      </span>
      {open && (
        <FloatingPortal>
          <div className="term-tip" ref={refs.setFloating} style={floatingStyles} {...getFloatingProps()}>
            <strong>{names[0]}</strong>
            {explanation}
          </div>
        </FloatingPortal>
      )}
    </>
  );
}

/** The text, with the first mention of each term made a `Term`. */
export function Explained({ text }: { text: string }): ReactElement {
  const language = useLanguage((state) => state.language);
  return (
    <>
      {findMentions(text, language).map((piece) =>
        piece.term ? (
          <Term key={piece.term} id={piece.term}>
            {piece.text}
          </Term>
        ) : (
          piece.text
        ),
      )}
    </>
  );
}
