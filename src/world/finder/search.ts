/** The race finder: from an open lab to an answer that can be printed and played. */
import type { Scene } from '../../labs/kit/scene';
import type { Scope } from '../../labs/kit/trial';
import type { Pacer } from '../common/pacer';
import type { World } from '../machines/world';
import type { Choice, Finding, Search, Spot } from '../labs/api';
import { LAB } from '../labs/messages';
import { explore, type Path, type Quest, type Watchers } from './explore';
import { linesOf, type Turn } from './move';
import { racedIn } from './raced';
import { type Breath, Rig, type Subject } from './rig';

const USUAL_SWITCHES = 2;

export class SearchStopped extends Error {}

/** Lets messages in when it is time to, and throws `SearchStopped` if one of them asked for that. */
export function pacedBy(pacer: Pacer): Watchers {
  let fraction = 0;
  const pause = async (): Promise<void> => {
    await pacer.pause({ task: 'search', fraction });
    if (pacer.stopped) throw new SearchStopped();
  };
  return { breathe: () => (pacer.due ? pause() : undefined), progress: (share) => (fraction = share) };
}

/** The open lab as `:lab race` would start it. A control that the learner has not set takes its value for races. */
export function subjectOf({ seed, server }: World, { lab, choice }: Scene): Subject {
  const controls = Object.entries(lab.controls).map(([name, { initial, byHand = initial }]) => {
    const value = choice.controls[name]!;
    return [name, !choice.byHand && value === initial ? byHand : value] as const;
  });
  const { release, quantum, longDoubleBits } = server.machine.profile;
  const race = { ...choice, controls: Object.fromEntries(controls), byHand: true };
  return { lab, choice: race, seed, profile: { release, quantum, longDoubleBits } };
}

/** `only` narrows it to these violations, and `scope` stands in for parts of the lab's own. */
export async function questFor(
  subject: Subject,
  breathe: Breath,
  only?: string[],
  scope?: Scope,
): Promise<Quest> {
  const { lab, choice } = subject;
  const rig = await Rig.open(subject, breathe);
  const held = rig.scene.workers.filter((worker) => worker.held);
  rig.close();
  const usual = {
    jobs: Object.fromEntries(held.map(({ name }) => [name, 1])),
    crashes: choice.controls.crashes ? held.map(({ name }) => name) : [],
    pauses: false,
    rest: { ms: 0, times: 0 },
    switches: USUAL_SWITCHES,
  };
  const sought = only ?? Object.keys(lab.counts).filter((name) => lab.counts[name]!.kind === 'violation');
  return {
    ...subject,
    sought,
    scope: { ...usual, ...lab.search, ...lab.versions[choice.version]!.search, ...scope },
  };
}

function raceLine({ lab, choice }: { lab: Subject['lab']; choice: Choice }): string {
  const changed = Object.entries(choice.controls).filter(([name, value]) => {
    const { initial, byHand = initial } = lab.controls[name]!;
    return value !== byHand;
  });
  return [':lab race', choice.lab, choice.version, ...changed.flat()].join(' ');
}

const spotOf = ({ move, line, label }: Turn): Spot => ({ worker: move.worker!, line, label });

/** Plays a failing schedule once more, to keep what it looks like. */
async function film(quest: Quest, { moves, forced }: Path, breathe: Breath): Promise<Finding> {
  const rig = await Rig.open(quest, breathe);
  const { scene } = rig;
  const turns: Turn[] = [];
  const shots = [{ lines: [raceLine(quest)], frame: scene.frame() }];
  let gap: Finding['raced'] = null;
  try {
    for (const move of moves) {
      const before = turns.findLast((turn) => turn.move.worker === move.worker);
      if (move.verb === 'crash' && before) {
        const { line, op } = rig.worker(move.worker);
        gap ??= { by: 'crash', spots: [spotOf(before), { worker: move.worker, line, label: op!.label }] };
      }
      turns.push(await rig.play(move));
      shots.push({ lines: linesOf(move), frame: scene.frame() });
    }
  } finally {
    rig.close();
  }
  const { violations, steps, fault } = shots.at(-1)!.frame;
  const violation = violations.find(({ count }) => quest.sought.includes(count));
  const error = steps.findLast(({ kind }) => kind === 'error');
  const why = `${error?.worker}: ${error?.label}`;
  const pair = racedIn(turns);
  return {
    count: violation?.count ?? null,
    detail: violation?.detail ?? (fault ? LAB.fault(fault) : { en: why, zh: why }),
    forced,
    shots,
    raced: gap ?? (pair && { by: 'order', spots: [spotOf(pair[0]), spotOf(pair[1])] }),
  };
}

export async function search(quest: Quest, watchers: Watchers): Promise<Search> {
  const { failing, ...effort } = await explore(quest, watchers);
  const found = failing && (await film(quest, failing, watchers.breathe));
  return { ...effort, found, scope: quest.scope, seed: quest.seed, race: raceLine(quest) };
}
