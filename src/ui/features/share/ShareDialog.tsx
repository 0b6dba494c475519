import { Clapperboard, Download } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import * as v from 'valibot';
import { Button } from '../../kit/controls/Button';
import { Dialog } from '../../kit/controls/Dialog';
import { lazyComponent } from '../../kit/lazy';
import { saveFile } from '../../kit/save-file';
import { useText } from '../../kit/text/language';
import { isLoopback, readAddress, useAddress } from '../../kit/address';
import { Choices } from './Choices';
import { CopyField } from '../../kit/controls/CopyField';
import { withoutHashes } from './enclosures';
import { type Outgoing, writeFile } from './file';
import { SHARE_LIMITS } from './limits';
import { writeLink } from './link';
import { hasPicture, savePicture } from './picture/save';
import { NOTHING, type Prepared, prepareShared } from './prepare';
import { QrCode } from './QrCode';
import { FORMAT } from './shared';
import { closeShare, showShare, type Subject } from '../../state/sharing';
import { shareText } from './text';
import { Timeline } from './Timeline';
import { Warning } from './warning/Warning';
import './share.css';

const FilmDialog = lazyComponent(async () => (await import('./film/FilmDialog')).FilmDialog, closeShare);

function Reach({ address }: { address: ReturnType<typeof useAddress> }): ReactNode {
  const text = useText(shareText);
  const { base, typed, offered, type } = address;
  const wrong = typed.trim() !== '' && readAddress(typed) === null;
  return (
    <>
      <label className="share-row">
        <span className="soft">{text.address}</span>
        <input
          className="field"
          inputMode="url"
          list="share-addresses"
          placeholder={text.addressExample}
          spellCheck={false}
          aria-invalid={wrong}
          value={typed}
          onChange={({ target }) => type(target.value)}
        />
      </label>
      <datalist id="share-addresses">
        {offered.map((option) => (
          <option key={option} value={option} />
        ))}
      </datalist>
      {isLoopback(base) && <Warning>{wrong ? text.notAnAddress : text.loopback}</Warning>}
      {offered.includes(base) && <p className="soft">{text.sameNetwork}</p>}
    </>
  );
}

function snippetOf(base: string, fragment: string): string {
  const source = `${base.replaceAll('&', '&amp;')}?embed#${fragment}`;
  return `<iframe src="${source}" title="Redscope" width="100%" height="560" style="border: 1px solid #d8dde7; border-radius: 8px" loading="lazy"></iframe>`;
}

const Homework = v.object({ kind: v.literal('assignment') });

function nameOf({ run, lesson }: Outgoing): 'run' | 'lesson' | 'assignment' {
  if (run) return 'run';
  return v.is(Homework, lesson) ? 'assignment' : 'lesson';
}

interface LinksProps {
  fragment: string;
  about: string;
  /** An embedded page stores nothing, so it could not keep a student's answers. */
  embeds: boolean;
}

function Links({ fragment, about, embeds }: LinksProps): ReactNode {
  const text = useText(shareText);
  const address = useAddress();
  const link = `${address.base}#${fragment}`;
  const reachable = !isLoopback(address.base);
  const fits = link.length <= SHARE_LIMITS.qr;
  return (
    <>
      <section className="share-link">
        <div>
          <h3>{text.link}</h3>
          <p className="soft">{about}</p>
          <CopyField primary label={text.link} action={text.copyLink} value={link} />
          {address.local && <Reach address={address} />}
          {link.length > SHARE_LIMITS.safeLink && <Warning>{text.long(link.length)}</Warning>}
          {reachable && !fits && <p className="soft">{text.noQr}</p>}
        </div>
        {reachable && fits && <QrCode link={link} />}
      </section>
      {embeds && (
        <section>
          <h3>{text.embed}</h3>
          <CopyField
            label={text.snippet}
            action={text.copySnippet}
            value={snippetOf(address.base, fragment)}
          />
        </section>
      )}
    </>
  );
}

function Picture(): ReactNode {
  const text = useText(shareText);
  const [failure, setFailure] = useState<string | null>(null);
  const drawn = hasPicture();
  return (
    <section>
      <h3>{text.picture}</h3>
      <p className="soft">{drawn ? text.pictureAbout : text.noPicture}</p>
      <div className="share-row">
        {(['svg', 'png'] as const).map((format) => (
          <Button
            key={format}
            icon={Download}
            label={format.toUpperCase()}
            disabled={!drawn}
            onClick={() => void savePicture(format).catch((error: unknown) => setFailure(String(error)))}
          />
        ))}
        <Button
          icon={Clapperboard}
          label={text.film}
          disabled={!drawn}
          onClick={() => showShare({ film: true })}
        />
      </div>
      {failure && <Warning>{text.pictureFailed(failure)}</Warning>}
    </section>
  );
}

function AsFile({ shared, primary }: { shared: Outgoing; primary: boolean }): ReactNode {
  const text = useText(shareText);
  const [refused, setRefused] = useState<Outgoing | null>(null);
  function save(): void {
    const content = writeFile(shared);
    if (content) saveFile(`redscope-${nameOf(shared)}.json`, 'application/json', content);
    else setRefused(shared);
  }
  return (
    <section>
      <h3>{text.file}</h3>
      <p className="soft">{text.fileAbout}</p>
      <div className="share-row">
        <Button
          look={primary ? 'primary' : undefined}
          icon={Download}
          label={text.saveFile}
          data-autofocus={primary || undefined}
          onClick={save}
        />
        {shared.run && <Timeline />}
      </div>
      {refused === shared && <Warning>{text.fileTooLarge(SHARE_LIMITS.file / 1_000_000)}</Warning>}
    </section>
  );
}

function linkOf(shared: Outgoing): string | null {
  const typed = shared.run?.lines.reduce((sum, { text }) => sum + text.length, 0) ?? 0;
  return typed > SHARE_LIMITS.unpacked ? null : writeLink(shared);
}

interface WaysProps {
  shared: Outgoing;
  leftOut?: boolean;
  /** It was made for other choices. It keeps its room, but can be neither seen nor copied. */
  outdated?: boolean;
}

function Ways({ shared, leftOut, outdated }: WaysProps): ReactNode {
  const text = useText(shareText);
  const fragment = useMemo(() => linkOf(shared), [shared]);
  const whole = shared.lesson === undefined ? 'run' : 'page';
  const about = text.about[leftOut ? 'leftOut' : shared.run ? whole : 'lesson'];
  return (
    <div className="share-ways" aria-busy={outdated}>
      {fragment === null ? (
        <Warning>{text.tooLong}</Warning>
      ) : (
        <Links fragment={fragment} about={about} embeds={nameOf(shared) !== 'assignment'} />
      )}
      <div className="share-pair">
        {shared.run && <Picture />}
        <AsFile shared={shared} primary={fragment === null} />
      </div>
    </div>
  );
}

function ShareLesson({ lesson }: { lesson: unknown }): ReactNode {
  const text = useText(shareText);
  const shared = useMemo<Outgoing>(() => ({ redscope: FORMAT, lesson: withoutHashes(lesson) }), [lesson]);
  return (
    <Dialog title={text.title} className="share" onClose={closeShare}>
      <Ways shared={shared} />
    </Dialog>
  );
}

/** Nothing is offered until the worker has taken out what is not to be sent. */
function ShareRun(): ReactNode {
  const text = useText(shareText);
  const [choices, setChoices] = useState(NOTHING);
  const [prepared, setPrepared] = useState<Prepared | null>(null);
  useEffect(() => {
    let wanted = true;
    void prepareShared(choices).then((made) => {
      if (wanted && made) setPrepared(made);
      else if (wanted) closeShare();
    });
    return () => void (wanted = false);
  }, [choices]);
  return (
    prepared && (
      <Dialog title={text.title} className="share" onClose={closeShare}>
        <Choices redacted={prepared.redacted} choices={choices} onChange={setChoices} />
        <Ways
          shared={prepared.shared}
          leftOut={prepared.redacted.leftOut}
          outdated={prepared.choices !== choices}
        />
      </Dialog>
    )
  );
}

export function ShareDialog({ subject: { lesson, film } }: { subject: Subject }): ReactNode {
  if (film) return <FilmDialog />;
  return lesson === undefined ? <ShareRun /> : <ShareLesson lesson={lesson} />;
}
