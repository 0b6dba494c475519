/** What the views of a whole network have in common. */
import type { ComponentType, ReactNode } from 'react';
import type { Frames, NetworkEvent, NetworkFrame, Request, Site } from '../../../world/api';
import { useBeats } from '../../state/beats';
import { isBehind } from '../../state/cursor';
import { chooseNode } from '../../state/nodes';
import { injectFault, runHere } from '../../state/seeking';
import { useRun } from '../../state/store';
import type { ViewProps } from '../../state/views';
import { ProtocolNote } from './ProtocolNote';

export interface NetworkProps {
  frames: Frames;
  frame: NetworkFrame;
  /** The event that the player stands on, or else the last one before its moment. */
  event: NetworkEvent | null;
  /** The events up to that moment, oldest first. */
  events: NetworkEvent[];
  /** The chosen node. It may be of any kind, or gone. */
  node: Site;
  /** Whether the moment is the present. */
  live: boolean;
  details: boolean;
  onChoose: (node: Site) => void;
  /** Submits console lines. In the past, it first rewinds to the player's moment. */
  onRun: (lines: string) => void;
  /** The same for a fault, after which the clock holds. */
  onFault: (lines: string) => void;
}

export const request = (): Request => ({ network: true, beats: { what: 'event' } });

const choose = (site: Site): void => void chooseNode(Number(site));

export function ofNetwork(Picture: ComponentType<NetworkProps>): ComponentType<ViewProps> {
  return function View({ frames, details }: ViewProps): ReactNode {
    const { events } = useBeats(frames);
    const node = useRun(({ status }) => String(status?.node));
    const live = useRun((state) => !isBehind({ ...state, moment: state.framed.moment }));
    if (!frames.network) return null;
    return (
      <>
        <Picture
          {...{ frames, events, node, live, details }}
          frame={frames.network}
          event={events.at(-1) ?? null}
          onChoose={choose}
          onRun={runHere}
          onFault={injectFault}
        />
        <ProtocolNote />
      </>
    );
  };
}
