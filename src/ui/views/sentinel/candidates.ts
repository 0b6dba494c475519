/** The replicas in order of merit, with the rules as columns in the order in which they are tried. */
import type { Candidate, Choice } from '../../../engine/inspect/sentinel-frame';
import { count } from '../../kit/drawing/format';
import { type Cell, type Item, type Tone, caption } from '../../kit/drawing/shapes';
import { line } from './rows';
import type { SentinelText } from './text';

const RULES = ['priority', 'offset', 'runId'] as const;
const ROW = 22;
const PAD = 10;
const NAME_WIDTH = 76;
const RULE_SHARE = 0.22;

/** The best is shown with what put it ahead of the next. */
export function decidingRule(candidates: Candidate[], place: number): Candidate['beatenOn'] {
  return candidates[place]!.excluded === 'priorityZero'
    ? 'priority'
    : (candidates[place || 1]?.beatenOn ?? null);
}

export function verdictOf(
  { beatenOn, excluded }: Candidate,
  place: number,
  made: boolean,
  text: SentinelText,
): [string, Tone] {
  if (excluded) return [text.excluded[excluded], 'removed'];
  if (place > 0) return [beatenOn ? text.beaten[beatenOn] : text.tied, 'muted'];
  return made ? [text.chosen, 'new'] : [text.first, 'plain'];
}

function backgroundOf(verdict: Tone): Pick<Cell, 'look' | 'tone'> {
  if (verdict === 'new') return { tone: 'new' };
  return verdict === 'removed' ? { tone: 'muted' } : { tone: 'plain', look: 'panel' };
}

export function candidateTable(
  port: number,
  { candidates, made }: Choice,
  top: number,
  width: number,
  text: SentinelText,
): Item[] {
  const title =
    candidates.length === 0
      ? text.noReplicas(port)
      : made
        ? text.chose(port, made.epoch)
        : text.wouldChoose(port);
  const heading = caption('candidates', 0, top, [{ text: title, font: 'title' }]);
  if (candidates.length === 0) return [heading];

  const pitch = (width - PAD - NAME_WIDTH) * RULE_SHARE;
  const left = (column: number): number => PAD + NAME_WIDTH + column * pitch;
  const labels = RULES.map((rule, column) =>
    line(left(column), 7, pitch - 4, `${column > 0 ? '→ ' : ''}${text.rules[rule]}`, 'note'),
  );
  const rows = candidates.map((candidate, place): Item => {
    const { excluded, offset, priority, runId } = candidate;
    const [verdict, tone] = verdictOf(candidate, place, made !== null, text);
    const deciding = decidingRule(candidates, place);
    const values = {
      priority: String(priority),
      offset: count(offset),
      runId: runId ? `${runId.slice(0, 8)}…` : '?',
    };
    const cells: Cell[] = [{ x: 0, y: 0, width, height: ROW - 3, ...backgroundOf(tone) }];
    if (deciding)
      cells.push({
        x: left(RULES.indexOf(deciding)) - 5,
        y: 2,
        width: 80,
        height: ROW - 7,
        tone: 'visited',
        look: 'round',
      });
    const middle = (ROW - 3) / 2;
    return {
      id: `candidate/${candidate.port}`,
      x: 0,
      y: top + 34 + place * ROW,
      width,
      height: ROW - 3,
      cells,
      labels: [
        line(PAD, middle, NAME_WIDTH, String(candidate.port), 'strong'),
        ...RULES.map((rule, column) =>
          line(
            left(column),
            middle,
            pitch - 4,
            values[rule],
            rule === deciding ? 'strong' : 'code',
            rule === deciding ? 'visited' : 'muted',
          ),
        ),
        line(left(RULES.length), middle, width - left(RULES.length), verdict, 'title', tone),
      ],
      data: {
        candidate: candidate.port,
        chosen: tone === 'new',
        rule: deciding ?? undefined,
        excluded: excluded ?? undefined,
      },
    };
  });
  return [heading, { id: 'rules', x: 0, y: top + 18, width, height: 14, cells: [], labels }, ...rows];
}
