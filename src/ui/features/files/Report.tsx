import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ConfigNote } from '../../../world/api';
import { Button } from '../../kit/controls/Button';
import { Dialog } from '../../kit/controls/Dialog';
import { formatCount, formatSize } from '../../kit/text/format';
import { useLanguage } from '../../kit/text/language';
import { acceptOffer } from '../../state/files/open';
import { closeOffer, type Offer } from '../../state/files/store';
import { filesText } from '../../state/files/text';
import './report.css';

const MAX_NAMES = 5;
const MAX_NOTES = 200;

function Notes({ kind, notes }: { kind: 'refused' | 'ignored'; notes: ConfigNote[] }): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = filesText[language];
  if (notes.length === 0) return null;
  return (
    <details
      className="report-lines"
      data-notes={kind}
      open={kind === 'refused' || notes.length <= MAX_NAMES}
    >
      <summary>
        {text[kind]} ({formatCount(notes.length)})
      </summary>
      <table>
        <tbody>
          {notes.slice(0, MAX_NOTES).map((note, index) => (
            <tr key={index}>
              <td className="soft">{[note.file, text.line(note.line)].filter(Boolean).join(' · ')}</td>
              <td>
                <code>{note.name}</code>
              </td>
              <td>{note.text[language]}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {notes.length > MAX_NOTES && <p className="soft">{text.more(notes.length - MAX_NOTES)}</p>}
    </details>
  );
}

export function Report({ offer }: { offer: Offer }): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = filesText[language];
  const { files, checked } = offer;
  const { data, config, choices, notes, unused } = checked.report;
  const used = files.filter(({ name }) => !unused.includes(name));
  const accept = (apart: boolean): void => {
    closeOffer();
    void acceptOffer(offer, apart);
  };
  const title = [text.titles[data?.format ?? 'config'], data?.release && text.release(data.release)];
  return (
    <Dialog title={title.filter(Boolean).join(' · ')} className="report" onClose={closeOffer}>
      <div className="report-body" tabIndex={0}>
        <ul className="report-files">
          {used.slice(0, MAX_NAMES).map(({ name, data: { length } }, index) => (
            <li key={index}>
              <code className="clip">{name}</code>
              <span className="soft">{formatSize(length)}</span>
            </li>
          ))}
          {used.length > MAX_NAMES && <li className="soft">{text.more(used.length - MAX_NAMES)}</li>}
        </ul>
        {[...notes, ...choices].map((note) => (
          <p key={note.en}>{note[language]}</p>
        ))}
        <Notes kind="refused" notes={config?.refused ?? []} />
        <Notes kind="ignored" notes={config?.ignored ?? []} />
      </div>
      <p className="report-private soft">
        <Lock size={14} aria-hidden />
        {text.private}
      </p>
      <div className="report-actions">
        <Button label={text.cancel} onClick={closeOffer} />
        {!data && <Button label={text.apply} onClick={() => accept(false)} />}
        <Button look="primary" label={text.open} data-autofocus onClick={() => accept(true)} />
      </div>
    </Dialog>
  );
}
