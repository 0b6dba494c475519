import { Download } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Button } from '../../../kit/controls/Button';
import { Dialog } from '../../../kit/controls/Dialog';
import { formatSize } from '../../../kit/text/format';
import { useText } from '../../../kit/text/language';
import { closeShare } from '../../../state/sharing';
import { SLIDE } from '../picture/slide';
import { Warning } from '../warning/Warning';
import { chosen, MOST_STEPS, type Range } from './range';
import type { Reel, Take } from './reel';
import { filmText } from './text';
import { type Format, useFilming, WRITERS } from './useFilming';
import './film.css';

const LABEL_LENGTH = 100;

const shortened = (label: string): string =>
  label.length > LABEL_LENGTH ? `${label.slice(0, LABEL_LENGTH)}…` : label;

interface ChoiceProps {
  takes: Take[];
  range: Range;
  onChange: (range: Range) => void;
}

/** Moving one end past the other takes that along. */
function Ends({ takes, range, onChange }: ChoiceProps): ReactNode {
  const text = useText(filmText);
  const move = {
    from: (from: number) => onChange({ ...range, from, to: Math.max(from, range.to) }),
    to: (to: number) => onChange({ ...range, to, from: Math.min(to, range.from) }),
  };
  return (['from', 'to'] as const).map((end) => (
    <label key={end} className="film-end">
      <span>{text[end]}</span>
      <select className="field" value={range[end]} onChange={({ target }) => move[end](Number(target.value))}>
        {takes.map(({ label }, index) => (
          <option key={index} value={index}>
            {shortened(label)}
          </option>
        ))}
      </select>
    </label>
  ));
}

function Choice(props: ChoiceProps & { onStart: (takes: Take[], format: Format) => void }): ReactNode {
  const text = useText(filmText);
  const { takes, range, onChange, onStart } = props;
  const wanted = chosen(takes, range);
  const tooMany = wanted.length > MOST_STEPS;
  return (
    <>
      <p className="soft">{text.about}</p>
      <Ends {...props} />
      {takes.some(({ key }) => !key) && (
        <label className="share-row">
          <input
            type="checkbox"
            checked={range.keysOnly}
            onChange={({ target }) => onChange({ ...range, keysOnly: target.checked })}
          />
          {text.keysOnly}
        </label>
      )}
      {tooMany ? (
        <Warning>{text.tooMany(wanted.length, MOST_STEPS)}</Warning>
      ) : (
        <p className="soft">{text.count(wanted.length, MOST_STEPS)}</p>
      )}
      <div className="share-row">
        {(Object.keys(WRITERS) as Format[]).map((format, index) => (
          <Button
            key={format}
            icon={Download}
            label={text.formats[format]}
            disabled={tooMany}
            autoFocus={index === 0}
            onClick={() => onStart(wanted, format)}
          />
        ))}
      </div>
    </>
  );
}

export function FilmDialog(): ReactNode {
  const text = useText(filmText);
  const preview = useRef<HTMLCanvasElement>(null);
  const { reel, job, start, stop } = useFilming(preview);
  const [range, setRange] = useState<Range | null>(null);
  const choice = ({ takes, range: first }: Reel): ReactNode =>
    takes.length === 0 ? (
      <p>{text.none}</p>
    ) : (
      <Choice
        takes={takes}
        range={range ?? first}
        onChange={setRange}
        onStart={(...what) => void start(...what)}
      />
    );
  return (
    <Dialog title={text.title} className="share film" onClose={closeShare}>
      <div className="film-body" data-job={job.is}>
        {job.is === 'working' ? (
          <>
            <canvas ref={preview} {...SLIDE} aria-hidden />
            <div className="share-row">
              <progress value={job.share} aria-label={text.title} />
              <Button label={text.stop} autoFocus onClick={stop} />
            </div>
            <p className="soft">{text.working}</p>
          </>
        ) : (
          reel && choice(reel)
        )}
        {job.is === 'saved' && <p role="status">{text.saved(job.name, formatSize(job.size))}</p>}
        {job.is === 'unencodable' && <Warning>{text.noVideo}</Warning>}
        {job.is === 'failed' && <Warning>{text.failed(job.message)}</Warning>}
      </div>
    </Dialog>
  );
}
