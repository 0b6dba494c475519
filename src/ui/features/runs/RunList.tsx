import { FileUp, FolderUp, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../../kit/controls/Button';
import { formatClock } from '../../kit/text/format';
import { useLanguage, useText } from '../../kit/text/language';
import { topologyText } from '../../narration/topology-text';
import { save } from '../../state/autosave';
import { features } from '../../state/features';
import { notify } from '../../state/notices';
import { openRun } from '../../state/runs';
import type { RunRecord } from '../../state/storage/record';
import { deleteRun, listRuns, sweepFiles } from '../../state/storage/runs';
import { useRun } from '../../state/store';
import { library } from '../../views/examples/code';
import { runsText } from './text';
import * as v from 'valibot';
import { releaseTitle } from '../../kit/text/release';

const Several = v.object({ topology: v.picklist(['replicas', 'sentinel', 'cluster']) });
const Release = v.object({ profile: v.object({ release: v.pipe(v.string(), v.regex(/^\d\.\d/)) }) });

function storageFailed(): void {
  notify({ kind: 'storage' });
}

interface RowProps {
  record: RunRecord;
  onOpen: () => void;
  onDelete: () => void;
}

function Row({ record, onOpen, onDelete }: RowProps): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = runsText[language];
  const current = useRun(({ run }) => run?.id === record.id);
  const [confirming, setConfirming] = useState(false);
  const example = library.use(record.place.example !== null)?.findExample(record.place.example);
  const facts = [
    ...(v.is(Several, record.header) ? [topologyText[language].topologies[record.header.topology]] : []),
    ...(v.is(Release, record.header)
      ? [releaseTitle(record.header.profile.release.split('.', 2).join('.'))]
      : []),
    text.lines(record.lineCount),
    new Date(record.savedAt).toLocaleString(language, {
      month: 'short',
      day: 'numeric',
      hour: 'numeric',
      minute: '2-digit',
    }),
    ...(example ? [example.text[language][0]] : []),
  ];
  return (
    <li className="run-row" aria-current={current}>
      <button type="button" className="menu-item" onClick={onOpen}>
        <span className="two-lines">
          <span className="run-title">
            <code className="clip">{record.lastLine}</code>
            {record.rewoundTo !== undefined && <small>{text.rewoundTo(formatClock(record.rewoundTo))}</small>}
          </span>
          <span className="soft clip">{facts.join(' · ')}</span>
        </span>
      </button>
      {current ? (
        <span className="run-current">{text.current}</span>
      ) : (
        <Button
          look={confirming ? undefined : 'quiet'}
          icon={Trash2}
          iconOnly={!confirming || undefined}
          label={confirming ? text.confirmDelete : text.delete}
          onClick={confirming ? onDelete : () => setConfirming(true)}
          onBlur={() => setConfirming(false)}
        />
      )}
    </li>
  );
}

export function RunList({ close }: { close: () => void }): ReactNode {
  const text = useText(runsText);
  const [records, setRecords] = useState<RunRecord[] | null>(null);
  // A command may still be running when the list opens.
  const lineCount = useRun((run) => run.lineCount);
  useEffect(() => void save().then(listRuns).then(setRecords, storageFailed), [lineCount]);
  const open = (id: string): void => {
    close();
    if (id !== useRun.getState().run?.id) openRun(id);
  };
  const remove = (id: string): void =>
    void deleteRun(id).then(sweepFiles).then(save).then(listRuns).then(setRecords, storageFailed);
  return (
    <div className="run-list" aria-busy={records === null}>
      <p className="menu-note">{records?.length === 0 ? text.none : text.about}</p>
      <ul>
        {records?.map((record) => (
          <Row
            key={record.id}
            record={record}
            onOpen={() => open(record.id)}
            onDelete={() => remove(record.id)}
          />
        ))}
      </ul>
      <div className="run-open" onClick={close}>
        <button type="button" className="menu-item" onClick={features.chooseFile}>
          <FileUp size={15} aria-hidden />
          {text.openFile}
        </button>
        <button type="button" className="menu-item" onClick={features.chooseFolder}>
          <FolderUp size={15} aria-hidden />
          {text.openFolder}
        </button>
      </div>
    </div>
  );
}
