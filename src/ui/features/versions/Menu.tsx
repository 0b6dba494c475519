import { Check, Columns2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/controls/Button';
import { useText } from '../../kit/text/language';
import { versionText } from '../../narration/differences/text';
import { useLesson } from '../../state/lesson';
import { VERSIONS } from '../../state/storage/place';
import { useRun } from '../../state/store';
import { compared } from '../../state/versus';
import { compareWith, switchTo } from './actions';
import styles from './versions.module.css';
import { releaseTitle } from '../../kit/text/release';

export function Menu({ close }: { close: () => void }): ReactNode {
  const text = useText(versionText);
  const own = useRun(({ status }) => status?.version);
  const other = useRun(compared);
  const inLesson = useLesson((state) => state.open);
  return (
    <div className={styles.menu}>
      {VERSIONS.map((version) => (
        <div key={version}>
          <button
            type="button"
            className="menu-item"
            aria-current={version === own}
            data-switch={version}
            onClick={() => {
              close();
              if (version !== own) switchTo(version);
            }}
          >
            <Check size={15} aria-hidden />
            <span className="two-lines">
              <strong>{releaseTitle(version)}</strong>
              <span className="soft">{text.about[version]}</span>
            </span>
          </button>
          {version !== own && (
            <Button
              icon={version === other ? X : Columns2}
              label={version === other ? text.stopComparing : text.compare}
              aria-label={version === other ? text.stopComparing : text.compareWith(version)}
              data-compare={version}
              onClick={() => {
                close();
                compareWith(version === other ? undefined : version);
              }}
            />
          )}
        </div>
      ))}
      <p className="menu-note">{inLesson ? text.noteInLesson : text.note}</p>
    </div>
  );
}
