/** What surrounds the stage tells of a command's steps or, in a view of the whole run, of its events. A lab has its own. */
import type { ReactNode } from 'react';
import { PlayerBar } from '../features/player/PlayerBar';
import { useStage } from '../state/focus';
import { TryNext } from '../features/suggestions/TryNext';
import { useOverviewParts } from '../features/topology/useOverview';
import { usePaired, useVersus } from '../state/versus';
import { useNarration } from './useNarration';

function useSubject(): 'command' | 'events' | 'lab' {
  return useStage(({ overview }) => (overview === null ? 'command' : overview === 'lab' ? 'lab' : 'events'));
}

export function Caption(): ReactNode {
  const [subject, narration, parts] = [useSubject(), useNarration(), useOverviewParts()];
  const [paired, versions] = [usePaired(), useVersus((state) => state.parts)];
  if (paired && versions) return <versions.Captions />;
  if (subject === 'lab') return null;
  const Words = subject === 'events' ? parts?.Caption : narration?.Caption;
  return Words ? <Words /> : <div className="caption-bar" />;
}

export function Player(): ReactNode {
  const [subject, parts] = [useSubject(), useOverviewParts()];
  if (subject === 'lab') return null;
  return subject === 'events' && parts ? <parts.Player /> : <PlayerBar />;
}

export function Steps(): ReactNode {
  const [subject, narration, parts] = [useSubject(), useNarration(), useOverviewParts()];
  const Panel = subject === 'events' ? parts?.Side : narration?.StepsPanel;
  return Panel ? <Panel /> : <div className="side-gap" />;
}

export function Suggestions(): ReactNode {
  const [subject, parts] = [useSubject(), useOverviewParts()];
  if (subject === 'lab') return null;
  return subject === 'events' ? parts && <parts.Experiments /> : <TryNext />;
}
