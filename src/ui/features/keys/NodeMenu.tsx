import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { useText } from '../../kit/text/language';
import { topologyText } from '../../narration/topology-text';
import { chooseNode, isSeveral } from '../../state/nodes';
import { seenStatus, useRun } from '../../state/store';

/** Whose keys are listed. One server needs none. */
export function NodeMenu(): ReactNode {
  const text = useText(topologyText);
  const chosen = useRun(({ status }) => (isSeveral(status) ? status?.node : undefined));
  const names = useRun(
    useShallow(
      (state) => seenStatus(state)?.nodes.map(({ port, role }) => `${text.roles[role]} ${port}`) ?? [],
    ),
  );
  if (chosen === undefined) return null;
  return (
    <select
      className="field"
      aria-label={text.node}
      value={chosen}
      onChange={({ target }) => void chooseNode(Number(target.value))}
    >
      {names.map((name) => (
        <option key={name} value={name.split(' ').at(-1)}>
          {name}
        </option>
      ))}
    </select>
  );
}
