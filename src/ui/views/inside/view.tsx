import { type ReactNode, useCallback, useMemo, useState } from 'react';
import type { Request } from '../../../world/api';
import { Canvas } from '../../kit/canvas/Canvas';
import type { Drawing, Room } from '../../kit/drawing/shapes';
import { useLanguage } from '../../kit/text/language';
import { useGuided } from '../../state/presenting';
import { type RunState, useRun } from '../../state/store';
import { storyOf } from '../../state/story';
import { grainOf, type ViewProps } from '../../state/views';
import { actions } from './actions';
import { JobRow } from './JobRow';
import { layoutInside } from './layout';
import { pictureOf } from './picture';
import { journeyTime, refusedLine, subjectOf } from './subject';
import { insideText } from './text';
import chrome from '../../kit/chrome/chrome.module.css';

export { story } from './story';

/** The canvas may lay one picture out for several rooms before it chooses. */
const ROOMS_TRIED = 16;

export function request(state: RunState): Request {
  const at = journeyTime(state);
  // A lesson that shows the map names no key.
  const touched = !state.key && state.shown?.trace.after.key?.name;
  return {
    ...(touched && { key: { db: touched.db, key: touched.key } }),
    inside: true,
    keyspace: { db: state.db },
    clients: true,
    disk: true,
    journey: at === undefined ? undefined : { at },
    loop: refusedLine(state) ? true : undefined,
  };
}

function currentBeat(state: RunState): string | number | undefined {
  const { steps, index } = storyOf(state);
  return grainOf(state) === 'story' ? steps[index]?.id : undefined;
}

/** The frames change with every tick. A drawing that looks the same is kept, so that an idle map comes to rest. */
function keepAlike(): (drawing: Drawing) => Drawing {
  const known = new Map<string, Drawing>();
  return (drawing) => {
    const look = JSON.stringify(drawing);
    const kept = known.get(look) ?? drawing;
    known.delete(look);
    known.set(look, kept);
    if (known.size > ROOMS_TRIED) known.delete(known.keys().next().value!);
    return kept;
  };
}

export function View({ frames, details }: ViewProps): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = insideText[language];
  const subject = useRun((state) =>
    subjectOf(state, frames, frames.inside?.version === state.status?.version ? 'own' : 'other'),
  );
  const id = useRun(currentBeat);
  const you = useRun((state) => state.client);
  const fresh = useRun(({ status, client }) => !status?.clients.some((each) => each.id === client));
  const guided = useGuided();
  const index = subject.beats.findIndex((beat) => beat.id === id);
  const picture = useMemo(
    () => pictureOf(frames, subject, index, { you, fresh }),
    [frames, subject, index, you, fresh],
  );
  const [steady] = useState(keepAlike);
  const layout = useCallback(
    (room: Room) => steady(layoutInside(picture!, actions, { ...room, language, details })),
    [picture, language, details, steady],
  );
  if (!picture) return null;
  return (
    <div className={chrome.frame} data-view="inside" data-beat={picture.beat?.kind}>
      <div className={chrome.view}>
        {!guided && <JobRow />}
        <Canvas layout={layout} scene="inside" steady={false} label={text.map}>
          <span className={chrome.facts}>{text.hint}</span>
        </Canvas>
      </div>
    </div>
  );
}
