import { type ReactNode, useCallback } from 'react';
import type { NodeFrame } from '../../../world/api';
import type { Hop } from '../../../world/cluster/api';
import { Canvas } from '../../kit/canvas/Canvas';
import { enclose, type Room } from '../../kit/drawing/shapes';
import { useLanguage, useText } from '../../kit/text/language';
import { namer } from '../../../narrative/names';
import { holdClock } from '../../state/clock';
import { showPicture } from '../../state/focus';
import { useRun } from '../../state/store';
import { storyOf } from '../../state/story';
import type { NetworkProps } from '../board/whole';
import { layoutHash } from './hash';
import { SlotMap } from './SlotMap';
import { layoutMigration, sceneAt } from './migration';
import { beliefOf, believerIn } from './owners';
import { layoutRequest } from './request';
import { pictureIn, PICTURES, slotsState } from './store';
import { journeyIn } from './story';
import { slotsText } from './text';
import { Tools } from './Tools';
import chrome from '../../kit/chrome/chrome.module.css';
import board from '../board/board.module.css';
import styles from './slots.module.css';

const LONGEST_KEY = 200;

function KeyField(): ReactNode {
  const text = useText(slotsText).hash;
  const key = useRun(
    ({ typed, frames: { slots } }) =>
      typed ?? (slots ? slots.hash.before + slots.hash.tag + slots.hash.after : ''),
  );
  return (
    <label>
      {text.input}
      <input
        className={`field ${styles.key}`}
        value={key}
        maxLength={LONGEST_KEY}
        spellCheck={false}
        onChange={({ target }) => useRun.setState({ typed: target.value, part: null })}
      />
    </label>
  );
}

/** The world keeps only an application's latest requests, so the clock waits. */
function choose(id: number): void {
  holdClock('stepping');
  slotsState.set({ journey: { id, lineCount: useRun.getState().lineCount } });
  useRun.setState({ part: null });
}

function RequestMenu(): ReactNode {
  const text = useText(slotsText).request;
  const slots = useRun(({ frames }) => frames.laterSlots);
  const chosen = useRun((state) => journeyIn(slots, state)?.id);
  if (!slots?.journeys.length) return null;
  const trouble = ({ outcome, reply }: Hop): string[] =>
    outcome === 'reply' ? [] : [reply.split(' ', 1)[0] || text.silence];
  return (
    <select
      className={`field ${styles.requests}`}
      aria-label={text.choose}
      value={chosen}
      onChange={({ target }) => choose(Number(target.value))}
    >
      {slots.journeys.map(({ id, client, command, hops }) => (
        <option key={id} value={id}>
          {[command.slice(0, 24), text.client(client), ...new Set(hops.flatMap(trouble))].join(' · ')}
        </option>
      ))}
    </select>
  );
}

/** The pictures that have steps of their own. */
function Stepped({ frames, frame, details, believer }: NetworkProps & { believer: NodeFrame }): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = slotsText[language];
  const picture = useRun(pictureIn);
  const slots = picture === 'key' ? frames.slots : frames.laterSlots;
  const index = useRun((state) => storyOf(state).index);
  const journey = useRun((state) => journeyIn(slots, state));
  const layout = useCallback(
    (room: Room) => {
      const options = { ...room, language, details, name: namer(frame.nodes) };
      if (!slots) return enclose([], []);
      if (picture === 'key') return layoutHash(slots.hash, beliefOf(believer), index, options);
      if (picture === 'request') return layoutRequest(journey!, index, options);
      return layoutMigration(sceneAt(slots.record, index, slots.open), options);
    },
    [picture, frame, slots, believer, journey, index, language, details],
  );
  if (!slots) return null;
  if (picture === 'request' && !journey) return <p className="absent">{text.request.empty}</p>;
  if (picture === 'migration' && !slots?.record && !slots?.open)
    return <p className="absent">{text.migration.empty}</p>;
  return (
    <Canvas layout={layout} scene={picture} steady={false} label={`${text.title}: ${text.pictures[picture]}`}>
      {null}
    </Canvas>
  );
}

export function SlotsView(props: NetworkProps): ReactNode {
  const { frame, node, onRun } = props;
  const text = useText(slotsText);
  const picture = useRun(pictureIn);
  const { picked } = useRun(slotsState.of);
  const believer = believerIn(frame, node, picked);
  if (!believer) return <p className="absent">{text.noCluster}</p>;
  return (
    <div className={`${chrome.frame} ${styles.hues}`} data-view="slots" data-picture={picture}>
      <div className={chrome.view}>
        <h2 hidden>{`${text.title} · ${text.pictures[picture]}`}</h2>
        <div className={`${chrome.row} ${styles.controls}`}>
          <div className={board.pictures} role="group" aria-label={text.picture}>
            {PICTURES.map((name) => (
              <button
                key={name}
                type="button"
                aria-pressed={name === picture}
                onClick={() => showPicture('slots', name)}
              >
                {text.pictures[name]}
              </button>
            ))}
          </div>
          {picture === 'key' && <KeyField />}
          {picture === 'request' && <RequestMenu />}
          <Tools frame={frame} chosen={believer} onRun={onRun} />
        </div>
        {picture === 'map' ? (
          <SlotMap {...props} believer={believer} />
        ) : (
          <Stepped {...props} believer={believer} />
        )}
      </div>
    </div>
  );
}
