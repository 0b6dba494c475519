import type { ReactNode } from 'react';
import type { ViewName } from '../../../world/api';
import { Button } from '../../kit/controls/Button';
import { useLanguage, useText } from '../../kit/text/language';
import { showView } from '../../state/focus';
import { chooseNode, isSeveral } from '../../state/nodes';
import { useRun } from '../../state/store';
import { isWhole, specOf, viewsOf } from '../../state/views';
import { stageText } from './text';

export function ViewChoices({ close }: { close: () => void }): ReactNode {
  const text = useText(stageText);
  const language = useLanguage((state) => state.language);
  const status = useRun((state) => state.status);
  const view = useRun((state) => state.view);
  const names = viewsOf(status);
  const item = (name: ViewName): ReactNode => (
    <button
      key={name}
      type="button"
      className="menu-item"
      aria-current={name === view}
      onClick={() => {
        showView(name);
        close();
      }}
    >
      <span className="two-lines">
        <strong>{specOf(name).title[language]}</strong>
        <span className="soft">{specOf(name).about[language]}</span>
      </span>
    </button>
  );
  return (
    <div className="view-menu">
      {names.some(isWhole) && <h3>{text.ofRun}</h3>}
      {names.filter(isWhole).map(item)}
      {isSeveral(status) && (
        <h3>
          {text.ofNode}
          {status?.nodes.map(({ port, name }) => (
            <Button
              key={port}
              look={port === status.node ? 'primary' : 'quiet'}
              label={name}
              title={String(port)}
              aria-pressed={port === status.node}
              onClick={() => void chooseNode(port)}
            />
          ))}
        </h3>
      )}
      {names.filter((name) => !isWhole(name)).map(item)}
    </div>
  );
}
