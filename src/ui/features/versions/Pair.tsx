/** The Key or Keyspace view of two versions, side by side, at one stop of the player. */
import { X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Both, KeyDifference, Version } from '../../../world/api';
import { Button } from '../../kit/controls/Button';
import { administer } from '../../state/administer';
import { useTimeline } from '../player/useTimeline';
import { usePreferences } from '../../state/preferences';
import { useSession } from '../../state/transcript';
import { openKey, turnPage } from '../stage/actions';
import { useLive } from '../../state/frames';
import { sameKey, useStage } from '../../state/focus';
import { useText } from '../../kit/text/language';
import { KeyspaceView, KeyView } from '../../views';
import { Differing } from '../../kit/canvas/differing';
import { byteSize } from '../../kit/drawing/format';
import type { Item } from '../../kit/drawing/shapes';
import { compareWith } from './actions';
import { contrast } from './contrast';
import { inDialect } from './dialect';
import { Differences } from './Differences';
import { frameOn, isPaired, opposite, type PairedFrame, type Side, SIDES } from './sides';
import { compared, useVersus } from '../../state/versus';
import { type VersionText, versionText } from './text';
import styles from './versions.module.css';

interface Props {
  /** What the stage would show of one version. */
  frame: PairedFrame | null;
  live: boolean;
}

interface Marks {
  /** Null where there is nothing to hold side by side. */
  facts: string[] | null;
  differs: (item: Item) => boolean;
}

const UNMARKED: Marks = { facts: null, differs: () => false };

function sameSubject(a: PairedFrame | null, b: PairedFrame | null): boolean {
  if (a?.view === 'key' && b?.view === 'key') return sameKey(a.name, b.name);
  return a?.view === 'keyspace' && b?.view === 'keyspace' && a.db === b.db;
}

function useFrames({ frame, live }: Props): Both<PairedFrame | null> {
  const focused = useStage(({ view }) => (view === 'keyspace' ? view : 'key'));
  const view = frame?.view ?? focused;
  const present = useLive(({ twin }) => twin?.[view] ?? null);
  const { trace, stop } = useTimeline();
  if (!live && stop && isPaired(trace)) {
    const own = frameOn('own', trace, stop, view);
    const other = frameOn('other', trace, stop, view);
    // A command that one version lacks names no key there.
    if (sameSubject(own ?? other, frame)) return { own, other };
  }
  // The twin's present is read a moment after the run's.
  const ending = isPaired(trace) ? trace.twin.after[view] : null;
  return { own: frame, other: [present, ending].find((other) => sameSubject(other, frame)) ?? null };
}

function marksOf(
  own: PairedFrame | null,
  other: PairedFrame | null,
  keys: KeyDifference[] | undefined,
  text: VersionText,
): Marks {
  if (own?.view === 'keyspace' && keys) {
    const labels = new Set<unknown>(keys.map(({ label }) => label));
    return {
      facts: keys.length > 0 ? [text.keysDiffer(keys.length)] : null,
      differs: ({ data }) => data?.kind === 'entry' && data.part === 'keys' && labels.has(data.key),
    };
  }
  if (own?.view !== 'key' || other?.view !== 'key' || !own.value || !other.value) return UNMARKED;
  const { encoding, memory, packed, fields } = contrast(own.value, other.value);
  const facts = [
    encoding && packed?.part !== own.value.encoding && own.value.encoding,
    packed ? text.packed(packed.part, packed.block.size) : fields.size > 0 && text.otherBytes,
    memory && `MEMORY USAGE ${byteSize(own.value.memory)}`,
  ];
  return {
    facts: facts.filter((fact) => fact !== false),
    differs: ({ data }) => data?.kind === 'field' && fields.has(String(data.id)),
  };
}

function Picture({ frame, live, versions }: Props & { versions: Version[] }): ReactNode {
  const text = useText(versionText);
  const details = usePreferences((preferences) => preferences.details);
  const hasKeys = useSession(({ status }) => Boolean(status?.databases.length));
  const onPage = live ? turnPage : undefined;
  if (frame?.view === 'keyspace' && (frame.keys.used > 0 || !live))
    return <KeyspaceView frame={frame} details={details} onPage={onPage} onOpenKey={openKey} />;
  if (frame?.view === 'key' && frame.value) {
    const onRun = (line: string): void => administer(inDialect(line, versions));
    return <KeyView frame={frame} details={details} onPage={onPage} onRun={onRun} />;
  }
  if (frame?.view !== 'key') {
    return (
      <p className="absent">{!live ? text.untouched : hasKeys && !frame ? text.chooseKey : text.invite}</p>
    );
  }
  return (
    <div className="absent">
      <code>{frame.name.label}</code>
      {text.absent}
    </div>
  );
}

function Pane(props: {
  side: Side;
  frames: Both<PairedFrame | null>;
  versions: Both<Version>;
  live: boolean;
}): ReactNode {
  const { side, frames, versions, live } = props;
  const text = useText(versionText);
  const keys = useLive(({ twin }) => (live ? twin?.differing : undefined));
  const { stop } = useTimeline();
  const [own, other] = [frames[side], frames[opposite(side)]];
  const { facts, differs } = useMemo(() => marksOf(own, other, keys, text), [own, other, keys, text]);
  // Half way through, one version may only be ahead of the other.
  const resting = live || stop?.kind === 'before' || stop?.kind === 'after';
  return (
    <section className={styles.pane} aria-label={`Redis ${versions[side]}`} data-pane={versions[side]}>
      <header>
        <h2>Redis {versions[side]}</h2>
        {resting && (
          <p data-contrast>
            {facts?.map((fact) => (
              <mark key={fact} title={text.differs}>
                {fact}
              </mark>
            ))}
            {facts?.length === 0 && <span className="soft">{text.alike}</span>}
          </p>
        )}
        {side === 'own' ? (
          <Differences look="quiet" />
        ) : (
          <Button look="quiet" icon={X} iconOnly label={text.stopComparing} onClick={() => compareWith()} />
        )}
      </header>
      <Differing value={resting ? differs : null}>
        <Picture frame={own} live={live} versions={[versions.own, versions.other]} />
      </Differing>
    </section>
  );
}

export function Pair(props: Props): ReactNode {
  const frames = useFrames(props);
  const own = useSession(({ status }) => status?.version);
  const other = useVersus(compared);
  if (!own || !other) return null;
  return (
    <div className={styles.pair}>
      {SIDES.map((side) => (
        <Pane key={side} side={side} frames={frames} versions={{ own, other }} live={props.live} />
      ))}
    </div>
  );
}
