import {
  FloatingFocusManager,
  FloatingPortal,
  useClick,
  useDismiss,
  useFloating,
  useInteractions,
  useRole,
} from '@floating-ui/react';
import { type ReactNode, useState } from 'react';
import type { Limit } from '../../../world/api';
import { anchored } from '../../kit/controls/floating';
import { useText } from '../../kit/text/language';
import { keyText } from './text';
import styles from './key.module.css';

/** Nodes are easiest to follow at a few items each. */
const SMALL_NODE = 4;

interface Props {
  limit: Limit;
  setting: string;
  onRun: (line: string) => void;
}

/** Offers a `CONFIG SET` that puts the limit where the value is now, so that a little more will pass it. */
export function LowerLimit({ limit, setting, onRun }: Props): ReactNode {
  const text = useText(keyText);
  const [open, setOpen] = useState(false);
  const { refs, floatingStyles, context } = useFloating({
    open,
    onOpenChange: setOpen,
    placement: 'top',
    ...anchored(6),
  });
  const { getReferenceProps, getFloatingProps } = useInteractions([
    useClick(context),
    useDismiss(context),
    useRole(context),
  ]);
  const ofNode = limit.next === 'node';
  // A list's limit is lowered by making it a count.
  const suggested =
    ofNode || limit.measure === 'size'
      ? Math.min(SMALL_NODE, limit.limit)
      : Math.min(limit.actual, limit.limit);

  function submit(form: FormData): void {
    setOpen(false);
    onRun(`CONFIG SET ${setting} ${Number(form.get('limit'))}`);
  }

  return (
    <>
      <button
        type="button"
        ref={refs.setReference}
        title={text.lower(setting)}
        aria-label={text.lower(setting)}
        {...getReferenceProps()}
      >
        <span className={styles.lower}>{text.lowerShort}</span>
      </button>
      {open && (
        <FloatingPortal>
          <FloatingFocusManager context={context}>
            <div
              ref={refs.setFloating}
              className={styles.popover}
              style={floatingStyles}
              aria-label={text.lower(setting)}
              {...getFloatingProps()}
            >
              <form action={submit}>
                <label>
                  <code>CONFIG SET {setting}</code>
                  <input
                    name="limit"
                    type="number"
                    required
                    min={setting.startsWith('list-') || ofNode ? 1 : 0}
                    max={limit.limit}
                    defaultValue={suggested}
                  />
                </label>
                <button type="submit">{text.run}</button>
              </form>
              <p>{setting.startsWith('list-') && ofNode ? text.listEffect : text.effect}</p>
            </div>
          </FloatingFocusManager>
        </FloatingPortal>
      )}
    </>
  );
}
