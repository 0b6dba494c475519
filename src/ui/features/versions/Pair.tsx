/** Any view of two versions, side by side, at one stop of the player. */
import { X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Both, Frames, KeyDifference, Version, ViewName } from '../../../world/api';
import { Differing } from '../../kit/canvas/differing';
import { Button } from '../../kit/controls/Button';
import { byteSize } from '../../kit/drawing/format';
import type { Item } from '../../kit/drawing/shapes';
import { useText } from '../../kit/text/language';
import { type VersionText, versionText } from '../../narration/differences/text';
import { frameOn, isPaired, opposite, type Side, SIDES } from '../../state/sides';
import { useRun } from '../../state/store';
import { useStops } from '../../state/useStops';
import { compared } from '../../state/versus';
import type { PairProps } from '../../state/views';
import { compareWith } from './actions';
import { contrast } from './contrast';
import { Differences } from './Differences';
import styles from './versions.module.css';
import { releaseTitle } from '../../kit/text/release';

interface Marks {
  /** Null where there is nothing to hold side by side. */
  facts: string[] | null;
  differs: (item: Item) => boolean;
}

const UNMARKED: Marks = { facts: null, differs: () => false };

/** Where a version has no steps of this view, it is shown as it stood at the moment. */
function useSides({ view, frames, live }: PairProps): Both<Frames> {
  const twin = useRun((state) => state.frames.twin);
  const { trace, stop } = useStops();
  return useMemo(() => {
    const on = (side: Side, rest: Frames = {}): Frames => {
      const frame = !live && stop && isPaired(trace) && frameOn(side, trace, stop, view);
      return frame ? { ...rest, [view]: frame } : rest;
    };
    return { own: on('own', frames), other: on('other', twin) };
  }, [view, frames, twin, live, trace, stop]);
}

function marksOf(
  view: ViewName,
  { key: own }: Frames,
  { key: other }: Frames,
  keys: KeyDifference[] | undefined,
  text: VersionText,
): Marks {
  if (view === 'keyspace' && keys) {
    const labels = new Set<unknown>(keys.map(({ label }) => label));
    return {
      facts: keys.length > 0 ? [text.keysDiffer(keys.length)] : null,
      differs: ({ data }) => data?.kind === 'entry' && data.part === 'keys' && labels.has(data.key),
    };
  }
  if (view !== 'key' || !own?.value || !other?.value) return UNMARKED;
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

function Pane(props: PairProps & { side: Side; sides: Both<Frames>; versions: Both<Version> }): ReactNode {
  const { side, sides, versions, view, View, live, details } = props;
  const text = useText(versionText);
  const keys = useRun(({ frames }) => (live ? frames.differing : undefined));
  const { stop } = useStops();
  const [own, other] = [sides[side], sides[opposite(side)]];
  const { facts, differs } = useMemo(
    () => marksOf(view, own, other, keys, text),
    [view, own, other, keys, text],
  );
  // Half way through, one version may only be ahead of the other.
  const resting = live || stop?.kind === 'before' || stop?.kind === 'after';
  return (
    <section className={styles.pane} aria-label={releaseTitle(versions[side])} data-pane={versions[side]}>
      <header>
        <h2>{releaseTitle(versions[side])}</h2>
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
        <View frames={own} live={live} details={details} />
      </Differing>
    </section>
  );
}

export function Pair(props: PairProps): ReactNode {
  const sides = useSides(props);
  const own = useRun(({ status }) => status?.version);
  const other = useRun(compared);
  if (!own || !other) return null;
  return (
    <div className={styles.pair}>
      {SIDES.map((side) => (
        <Pane key={side} side={side} sides={sides} versions={{ own, other }} {...props} />
      ))}
    </div>
  );
}
