import { type ReactNode, useCallback, useState } from 'react';
import { Canvas } from '../../kit/canvas/Canvas';
import type { Room } from '../../kit/drawing/shapes';
import { useLanguage, useText } from '../../kit/text/language';
import { Term } from '../../narration/glossary/Term';
import type { NetworkProps } from '../board/whole';
import { NetworkStage } from '../network/NetworkStage';
import { emphasisOf } from './emphasis';
import { layoutSentinels, type Scene } from './layout';
import { sentinelText } from './text';
import { focusOf, masterNames, troubledName, watchersOf } from './watchers';
import chrome from '../../kit/chrome/chrome.module.css';
import styles from './sentinel.module.css';

function Beliefs({ scene }: { scene: Scene }): ReactNode {
  const text = useText(sentinelText);
  const language = useLanguage((state) => state.language);
  const layout = useCallback(
    (room: Room) => layoutSentinels(scene, { ...room, language, details: false }),
    [scene, language],
  );
  const { length } = scene.watchers;
  return (
    <Canvas layout={layout} scene={String(length)} steady label={text.diagram(length)}>
      <span className={chrome.facts}>{text.hint}</span>
    </Canvas>
  );
}

export function SentinelView(props: NetworkProps): ReactNode {
  const { frame, node, details, onChoose } = props;
  const text = useText(sentinelText);
  const [wanted, setWanted] = useState('');
  const names = masterNames(frame);
  const name = names.includes(wanted) ? wanted : (troubledName(frame) ?? names[0] ?? '');
  const watchers = watchersOf(frame, name);
  const focus = focusOf(watchers, node);

  if (!focus)
    return (
      <div className="invitation" data-view="sentinel">
        <h2>{text.emptyTitle}</h2>
        <p>{text.emptyBody}</p>
      </div>
    );
  const { majority, peers, quorum } = focus.belief!;
  // The scene tells of the leader's choice, whichever node was last clicked.
  const { choice } = focusOf(watchers, null)!.belief!;
  return (
    <NetworkStage
      {...props}
      view="sentinel"
      title={text.title}
      emphasise={(each, context) => emphasisOf(each, watchers, choice, context)}
      instead={
        details && (
          <div className={`${chrome.view} ${styles.table}`}>
            <Beliefs scene={{ at: frame.at, watchers, focus, onChoose }} />
          </div>
        )
      }
    >
      {names.length > 1 && (
        <select
          className="field"
          aria-label={text.master}
          value={name}
          onChange={(event) => setWanted(event.target.value)}
        >
          {names.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      )}
      <p className={`${chrome.facts} ${styles.rules}`}>
        <span>
          <Term id="quorum">{text.quorum(quorum)}</Term>
        </span>
        <span>
          <Term id="majority">{text.majority(majority, peers.length + 1)}</Term>
        </span>
      </p>
    </NetworkStage>
  );
}
