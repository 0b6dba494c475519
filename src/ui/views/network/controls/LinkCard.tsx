import type { ReactNode } from 'react';
import type { LinkFrame, NetworkFrame, Site } from '../../../../world/api';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import { injectFault, runHere } from '../../../state/seeking';
import { QualityFields } from './Fields';
import { controlText } from './text';
import styles from './controls.module.css';

interface Props {
  from: Site;
  to: Site;
  frame: NetworkFrame;
  onClose: () => void;
}

export function LinkCard({ from, to, frame, onClose }: Props): ReactNode {
  const text = useText(controlText);
  const between = (a: Site, b: Site): LinkFrame =>
    frame.links.find((link) => link.from === a && link.to === b) ?? {
      ...frame.usual,
      from: a,
      to: b,
      cut: false,
    };
  const open = [between(from, to), between(to, from)].filter(({ cut }) => !cut);
  const button = (label: string, line: string, fault: boolean): ReactNode => (
    <Button
      key={line}
      label={label}
      title={line}
      data-fault={fault}
      onClick={() => {
        (fault ? injectFault : runHere)(line);
        onClose();
      }}
    />
  );
  return (
    <>
      <div className={styles.row}>
        {open.length < 2
          ? button(text.heal, `:heal ${from} / ${to}`, false)
          : button(text.cut, `:partition ${from} / ${to}`, true)}
        {open.map((link) =>
          button(text.cutOneWay(link.from, link.to), `:partition ${link.from} -> ${link.to}`, true),
        )}
      </div>
      <QualityFields line={`:link ${from} ${to}`} quality={between(from, to)} />
    </>
  );
}
