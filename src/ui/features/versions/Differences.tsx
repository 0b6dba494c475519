import { EqualNot } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Difference } from '../../../world/api';
import { Popover } from '../../kit/controls/Popover';
import { useLanguage, useText } from '../../kit/text/language';
import { excerpt, fails, marked } from '../../narration/differences/replies';
import { versionText } from '../../narration/differences/text';
import { stepAgain } from '../../state/revisit';
import { opposite, type Side, SIDES } from '../../state/sides';
import { useRun } from '../../state/store';
import styles from './versions.module.css';
import { releaseTitle } from '../../kit/text/release';

function Cell({ differs: { replies, key }, side }: { differs: Difference; side: Side }): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = versionText[language];
  const facts = key?.[side];
  return (
    <td>
      {replies && (
        <samp data-fails={fails(replies[side])}>
          {excerpt(replies[side], replies[opposite(side)], language).join('\n')}
        </samp>
      )}
      {key && <span className="soft">{facts ? text.facts(facts) : text.noKey}</span>}
    </td>
  );
}

function Table({ close }: { close: () => void }): ReactNode {
  const text = useText(versionText);
  const rows = marked(useRun((session) => session.entries));
  const versions = rows[0]?.differs.versions;
  return (
    <table className={styles.table}>
      <thead>
        <tr>
          <th>{text.line}</th>
          {versions && SIDES.map((side) => <th key={side}>{releaseTitle(versions[side])}</th>)}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ input, trace, differs }, index) => (
          <tr key={index}>
            <th scope="row">
              <button
                type="button"
                title={text.stepLine}
                disabled={trace === null}
                onClick={() => {
                  close();
                  stepAgain(trace!);
                }}
              >
                {input || '…'}
              </button>
            </th>
            {SIDES.map((side) => (
              <Cell key={side} differs={differs} side={side} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Every marked line, of all console tabs, with the two versions' answers in two columns. */
export function Differences({ look }: { look?: 'quiet' }): ReactNode {
  const text = useText(versionText);
  const lines = useRun(({ entries }) => marked(entries).length);
  if (lines === 0) return null;
  return (
    <Popover button={{ look, icon: EqualNot, label: text.differences(lines) }}>
      {(close) => <Table close={close} />}
    </Popover>
  );
}
