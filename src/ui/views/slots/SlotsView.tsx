import { type ReactNode, useCallback, useEffect } from 'react';
import type { NetworkFrame } from '../../../world/api';
import type { Hop } from '../../../world/cluster/api';
import { look } from '../../state/connection';
import { useLanguage, useText } from '../../kit/text/language';
import type { OverviewProps } from '../../features/topology/views';
import { Canvas } from '../../kit/canvas/Canvas';
import chrome from '../../kit/chrome/chrome.module.css';
import { enclose, type Room } from '../../kit/drawing/shapes';
import board from '../board/board.module.css';
import { layoutHash } from './hash';
import { SlotMap } from './map/SlotMap';
import { layoutMigration, sceneAt } from './migration';
import { beliefOf, believerIn, sizeOf } from './owners';
import { layoutRequest } from './request';
import styles from './slots.module.css';
import { PICTURES, receive, showSlotsPicture, useSlots } from './store';
import { journeyIn, useStory } from './story';
import { slotsText } from './text';
import { Tools } from './Tools';

const LONGEST_KEY = 200;

/** Asks the world again whenever it, or the question, has changed. */
function useSlotsFrame(frame: NetworkFrame): void {
  const key = useSlots((state) => state.key);
  const slot = useSlots(({ selection }) => (selection && sizeOf(selection) === 1 ? selection.first : null));
  useEffect(() => void look((world) => world.slotsFrame({ slot, key })).then(receive), [frame, slot, key]);
}

function KeyField(): ReactNode {
  const text = useText(slotsText).hash;
  const key = useSlots(
    ({ key: typed, slots }) => typed ?? (slots ? slots.hash.before + slots.hash.tag + slots.hash.after : ''),
  );
  return (
    <label>
      {text.input}
      <input
        className={`field ${styles.key}`}
        value={key}
        maxLength={LONGEST_KEY}
        spellCheck={false}
        onChange={({ target }) => useSlots.setState({ key: target.value, step: null })}
      />
    </label>
  );
}

function RequestMenu(): ReactNode {
  const text = useText(slotsText).request;
  const { slots, journey } = useSlots();
  if (!slots?.journeys.length) return null;
  const trouble = ({ outcome, reply }: Hop): string[] =>
    outcome === 'reply' ? [] : [reply.split(' ', 1)[0] || text.silence];
  return (
    <select
      className={`field ${styles.requests}`}
      aria-label={text.choose}
      value={journeyIn(slots, journey)?.id}
      onChange={({ target }) => useSlots.setState({ journey: Number(target.value), step: null })}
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
function Stepped({ details }: { details: boolean }): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = slotsText[language];
  const { picture, slots, belief, journey: chosen } = useSlots();
  const { index } = useStory();
  const journey = journeyIn(slots, chosen);
  const layout = useCallback(
    (room: Room) => {
      const options = { ...room, language, details };
      if (!slots) return enclose([], []);
      if (picture === 'key') return layoutHash(slots.hash, belief, index, options);
      if (picture === 'request') return layoutRequest(journey!, index, options);
      return layoutMigration(sceneAt(slots.record, index, slots.open), options);
    },
    [picture, slots, belief, journey, index, language, details],
  );
  if (picture === 'request' && !journey) return <p className="absent">{text.request.empty}</p>;
  if (picture === 'migration' && !slots?.record && !slots?.open)
    return <p className="absent">{text.migration.empty}</p>;
  return (
    <Canvas layout={layout} scene={picture} steady={false} label={`${text.title}: ${text.pictures[picture]}`}>
      {null}
    </Canvas>
  );
}

export function SlotsView(props: OverviewProps): ReactNode {
  const { frame, node, details, onRun } = props;
  const text = useText(slotsText);
  const picture = useSlots((state) => state.picture);
  const picked = useSlots((state) => state.picked);
  const believer = believerIn(frame, node, picked);
  useSlotsFrame(frame);
  useEffect(() => useSlots.setState({ belief: beliefOf(believer) }), [believer]);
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
                onClick={() => showSlotsPicture(name)}
              >
                {text.pictures[name]}
              </button>
            ))}
          </div>
          {picture === 'key' && <KeyField />}
          {picture === 'request' && <RequestMenu />}
          <Tools frame={frame} chosen={believer} onRun={onRun} />
        </div>
        {picture === 'map' ? <SlotMap {...props} believer={believer} /> : <Stepped details={details} />}
      </div>
    </div>
  );
}
