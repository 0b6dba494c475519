/** A person's pauses are noise in a lesson. This finds the fewest and roundest waits that leave every reply as it was. */
import type { Output, RunHeader, RunLine } from '../api';
import type { Pacer } from '../common/pacer';
import { isInstruction } from '../console/action';
import { parseLine } from '../console/parse';
import { emptyWorld } from './query/side-world';

/** In microseconds, the roundest first. To round to infinity is not to wait. */
const GRAINS = [Infinity, 1_000_000, 100_000, 1000];
/** Each try replays the run, so a heavy one keeps more of its waits as they were. */
const PATIENCE_MS = 3000;

const rounded = (gap: number, grain: number): number =>
  grain === Infinity ? 0 : Math.round(gap / grain) * grain;

/** A reply such as `PTTL`'s has no hash, since it drifts. Its first two digits are what a reader notices. */
function roughly([first]: Output[]): string | undefined {
  const number = first?.kind === 'reply' ? /^\(integer\) (-?\d+)$/.exec(first.text)?.[1] : undefined;
  return number && Number(number).toPrecision(2);
}

export interface Timed extends RunLine {
  /** Microseconds that pass before it. */
  gap: number;
  failed: boolean;
}

/** A run records when each line began. Only playing it tells when the one before had ended. `gaps` overrules that. */
export async function playTimed(
  header: RunHeader,
  lines: RunLine[],
  pacer: Pacer,
  gaps?: number[],
): Promise<Timed[]> {
  const timeline = emptyWorld(header, pacer, false);
  const timed: Timed[] = [];
  for (const [index, { at, client, text }] of lines.entries()) {
    if (pacer.due) await pacer.pause({ task: 'replay', fraction: index / lines.length });
    if (pacer.stopped) break;
    const gap = gaps?.[index] ?? Math.max(0, at - timeline.runner.now);
    await timeline.advance(gap);
    const action = parseLine(text);
    const done = isInstruction(action) ? await timeline.append(client, text, action, false) : undefined;
    const failed = done?.output.some(({ kind }) => kind === 'error') ?? false;
    timed.push({
      at,
      client,
      text,
      gap,
      failed,
      reply: done?.line?.reply ?? roughly(done?.output ?? []),
      outcome: done?.line?.outcome,
    });
  }
  return timed;
}

/** All the waits are rounded alike, and then each one further, from the last back. */
export async function roundWaits(header: RunHeader, exact: Timed[], pacer: Pacer): Promise<Timed[]> {
  const deadline = pacer.platform.now() + PATIENCE_MS;
  const spent = (): boolean => pacer.stopped || pacer.platform.now() > deadline;
  let gaps = exact.map(({ gap }) => gap);
  /** Takes the first grain that changes nothing but the time. */
  async function settle(round: (grain: number) => number[]): Promise<void> {
    for (const grain of GRAINS) {
      const tried = round(grain);
      if (spent() || tried.every((gap, at) => gap === gaps[at])) return;
      const played = await playTimed(header, exact, pacer, tried);
      if (
        exact.every(
          ({ reply, outcome }, at) => played[at]?.reply === reply && played[at]?.outcome === outcome,
        )
      ) {
        gaps = tried;
        return;
      }
    }
  }
  await settle((grain) => gaps.map((gap) => rounded(gap, grain)));
  for (let at = gaps.length - 1; at >= 0 && !spent(); at--)
    if (gaps[at] !== 0) await settle((grain) => gaps.with(at, rounded(gaps[at]!, grain)));
  return exact.map((line, at) => ({ ...line, gap: gaps[at]! }));
}
