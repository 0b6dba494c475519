import type { ReactNode } from 'react';
import { useText } from '../../kit/text/language';
import { useRun } from '../../state/store';
import type { NetworkProps } from '../board/whole';
import { diagram } from './common/moment';
import { NetworkStage } from './NetworkStage';
import { networkText } from './common/text';

export function NetworkView(props: NetworkProps): ReactNode {
  const { sequence } = useRun(diagram.of);
  return <NetworkStage {...props} view="network" title={useText(networkText).title} sequence={sequence} />;
}
