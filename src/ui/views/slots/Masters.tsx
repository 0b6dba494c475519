import type { ReactNode } from 'react';
import type { NodeFrame } from '../../../world/api';
import type { OwnedRange } from '../../../world/cluster/api';
import { sum } from '../../kit/drawing/shapes';
import { useText } from '../../kit/text/language';
import { namer } from '../../../narrative/names';
import { useRun } from '../../state/store';
import { hueOf, sizeOf, spanText } from './owners';
import { slotsState } from './store';
import { slotsText } from './text';
import styles from './slots.module.css';

/** With more masters than this, a card says only how many slots it has. */
const ROOMY = 5;

interface Props {
  nodes: readonly NodeFrame[];
  masters: readonly number[];
  ranges: readonly OwnedRange[];
  /** The node over which slots are being held. */
  over: number | null;
  onMove: (port: number) => void;
}

/** A card for each master, on which the chosen slots can be dropped. */
export function Masters({ nodes, masters, ranges, over, onMove }: Props): ReactNode {
  const text = useText(slotsText).map;
  const { selection } = useRun(slotsState.of);
  const name = namer(nodes);
  const roomy = masters.length <= ROOMY;
  return (
    <ul className={styles.masters}>
      {masters.map((port) => {
        const node = nodes.find((each) => each.port === port);
        const state = node?.state ?? 'down';
        const own = ranges.filter((range) => range.port === port);
        const slots = sum(own.map(sizeOf));
        const replicas = nodes
          .filter((each) => each.master === port && each.state === 'up')
          .map((each) => each.name);
        const takes =
          selection &&
          state === 'up' &&
          !own.some(({ first, last }) => first <= selection.first && selection.last <= last);
        return (
          <li
            key={port}
            title={`${text.slots(slots)} · ${text.keys(node?.keys ?? 0)} · ${text.replicas(replicas)}`}
            data-hue={hueOf(port)}
            data-master={port}
            data-slots={slots}
            data-state={state}
            data-drop={takes ? port : undefined}
            data-over={over === port}
          >
            <p>
              <strong>
                {name(port)} {roomy && <small>{port}</small>}
              </strong>
              {state === 'up' ? (
                roomy && <span>{text.replicas(replicas)}</span>
              ) : (
                <em>{text.states[state]}</em>
              )}
            </p>
            {takes ? (
              <button
                type="button"
                aria-label={text.moveTo(spanText(selection), name(port))}
                onClick={() => onMove(port)}
              >
                {text.moveHere}
              </button>
            ) : (
              <span>
                {text.slots(slots)}
                {roomy && ` · ${text.keys(node?.keys ?? 0)}`}
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}
