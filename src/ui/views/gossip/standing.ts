/** Beside the matrix: each node's verdict on the cluster, its epoch, its owner for one slot, and its part in an election. */
import type { Item, Tone } from '../../kit/drawing/shapes';
import { type Observer, ownerOf } from './beliefs';
import type { Grid, SideColumn } from './grid';
import type { Scene } from './matrix';
import type { GossipText } from './text';

type Entry = [words: string, tone: Tone | null];

function electionEntry({ view }: Observer, at: number, latestVote: number, text: GossipText): Entry | null {
  const { election, lastVote } = view;
  if (election?.phase === 'waiting')
    return [text.waits(election.rank, text.seconds(Math.max(0, election.startsAt - at) / 1000)), 'vote'];
  if (election?.phase === 'voting') return [text.votes(election.votes.length, election.needed), 'vote'];
  if (election?.phase === 'expired') return [text.expired, 'removed'];
  if (election?.epoch === latestVote) return [text.won(election.votes.length), 'new'];
  return lastVote.epoch > 0 && lastVote.epoch === latestVote
    ? [text.votedFor(lastVote.candidate), 'vote']
    : null;
}

export function standings({ at, observers, slot }: Scene, grid: Grid, text: GossipText): Item[] {
  const running = observers.filter((observer) => observer.running);
  const epochs = running.map(({ view }) => view.currentEpoch);
  const claims = running.map((observer) => ownerOf(observer, slot)?.configEpoch ?? -1);
  const latestVote = Math.max(
    ...observers.map(({ view }) => Math.max(view.lastVote.epoch, view.election?.epoch ?? 0)),
  );
  // Colour is for news on its way: who has it, and who has not.
  const spread = (value: number, all: number[]): Tone | null =>
    new Set(all).size === 1 ? null : value === Math.max(...all) ? 'new' : 'visited';

  return running.flatMap((observer) => {
    const { port, view } = observer;
    const owner = ownerOf(observer, slot);
    const entries: Record<SideColumn, Entry | null> = {
      state: [view.state, view.state === 'ok' ? null : 'removed'],
      epoch: [String(view.currentEpoch), spread(view.currentEpoch, epochs)],
      owner: owner
        ? [`${owner.port} @${owner.configEpoch}`, spread(owner.configEpoch, claims)]
        : [text.nobody, 'empty'],
      election: electionEntry(observer, at, latestVote, text),
    };
    return (Object.entries(entries) as [SideColumn, Entry | null][]).flatMap(([column, entry]) => {
      if (!entry) return [];
      const [words, tone] = entry;
      const font = column === 'election' ? 'note' : grid.dense ? 'small' : 'code';
      const rect = grid.side(observers.indexOf(observer), column);
      return {
        ...grid.chip(`${column}/${port}`, rect, tone, [{ text: words, font, tone: tone ?? undefined }]),
        title:
          column === 'owner' && owner ? text.claim(port, slot, owner.port, owner.configEpoch) : undefined,
        data: { observer: port, [column]: words },
      };
    });
  });
}
