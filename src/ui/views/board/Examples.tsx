import type { ReactNode } from 'react';
import { administer } from '../../state/administer';
import { ViewExampleCards } from '../examples/ViewExamples';
import { TrafficPanel } from '../traffic/TrafficPanel';
import type { BoardView } from './pictures';

interface Props {
  view: BoardView;
  text: { emptyTitle: string; emptyBody: string };
}

export function EmptyBoard({ view, text }: Props): ReactNode {
  return (
    <div className="invitation" data-view={view}>
      <h2>{text.emptyTitle}</h2>
      <p>{text.emptyBody}</p>
      <ViewExampleCards view={view} />
      <div style={{ marginTop: 10 }}>
        <TrafficPanel onRun={administer} />
      </div>
    </div>
  );
}
