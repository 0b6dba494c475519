import type { ReactNode } from 'react';
import type { ViewName } from '../../../world/api';
import { ViewExampleCards, ViewExamplesMenu } from '../examples/ViewExamples';
import styles from '../../kit/chrome/chrome.module.css';

interface Props {
  view: ViewName;
  text: { title: string };
  facts: ReactNode;
  children: ReactNode;
}

/** What the views of a whole server have in common: a heading, a few facts and their examples. */
export function ServerFrame({ view, text, facts, children }: Props): ReactNode {
  return (
    <div className={styles.frame} data-view={view}>
      <div className={styles.view}>
        <div className={styles.row}>
          <h2 className={styles.title}>{text.title}</h2>
          <p className={styles.facts} style={{ flex: 1 }}>
            {facts}
          </p>
          <ViewExamplesMenu view={view} />
        </div>
        {children}
      </div>
    </div>
  );
}

export function EmptyView({
  view,
  text,
}: {
  view: ViewName;
  text: { emptyTitle: string; emptyBody: string };
}): ReactNode {
  return (
    <div className="invitation" data-view={view}>
      <h2>{text.emptyTitle}</h2>
      <p>{text.emptyBody}</p>
      <ViewExampleCards view={view} />
    </div>
  );
}
