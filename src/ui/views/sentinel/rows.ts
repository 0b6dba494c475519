/** One row for each Sentinel, read from left to right as a failover goes: its timer, the quorum, the votes. */
import type { MasterBelief, Vote } from '../../../engine/inspect/sentinel-frame';
import { duration } from '../../kit/drawing/format';
import { cutEnd, type Font } from '../../kit/drawing/measure';
import {
  type Cell,
  clamp,
  type Item,
  type Label,
  type Rect,
  type Tip,
  type Tone,
} from '../../kit/drawing/shapes';
import type { Language } from '../../kit/text/language';
import { type SentinelText, sentinelText } from './text';
import type { Watcher } from './watchers';

export const HEADING = 18;
const PAD = 10;
const NAME_WIDTH = 76;
const SHARES = { silence: 0.25, agree: 0.25, votes: 0.24, doing: 0.26 };
const PIP = 12;

type Column = keyof typeof SHARES;

/** What stands in one column: a picture or a title, over a note. */
interface Entry {
  cells?: Cell[];
  title?: string;
  /** Beside the picture. */
  flag?: string;
  note: string;
  tone?: Tone;
  tip?: Tip;
}

interface Context {
  text: SentinelText;
  language: Language;
  /** The player's moment. */
  at: number;
}

function columnsOf(width: number): [Column, { x: number; width: number }][] {
  let x = PAD + NAME_WIDTH;
  const room = width - x;
  return Object.entries(SHARES).map(([column, share]) => {
    x += room * share;
    return [column as Column, { x: x - room * share, width: room * share - PAD }];
  });
}

export function line(x: number, y: number, width: number, text: string, font: Font, tone?: Tone): Label {
  return { x, y, anchor: 'start', spans: [{ text: cutEnd(text, width, font), font, tone }] };
}

function time(ms: number, { language, text }: Context, digits = 0): string {
  return ms < 120_000
    ? `${(Math.max(0, ms) / 1000).toFixed(digits)} ${text.seconds}`
    : duration(ms, language);
}

/** A box for each Sentinel, and a line after as many as it takes. Dashed boxes stand for Sentinels that it lacks. */
function pips(filled: number, voters: number, needed: number, tone: Tone, width: number): Cell[] {
  const total = Math.max(voters, Math.min(needed, voters + 2));
  const pitch = Math.min(PIP + 7, width / total);
  const size = (pitch * PIP) / (PIP + 7);
  const boxes = Array.from({ length: total }, (_, index): Cell => {
    const place = { x: index * pitch, y: (PIP - size) / 2, width: size, height: size };
    return index < filled
      ? { ...place, tone, look: 'bar' }
      : { ...place, tone: index < voters ? 'plain' : 'empty' };
  });
  const x = Math.min(needed, total) * pitch - (pitch - size) / 2 - 1;
  return [...boxes, { x, y: -3, width: 2, height: PIP + 6, look: 'bar', tone: 'plain' }];
}

/** The room beside a picture for SDOWN or ODOWN. */
const FLAG = 46;

function silence(
  { downAfter, port, sdown, silentSince }: MasterBelief,
  width: number,
  context: Context,
): Entry {
  const { at, text } = context;
  const ms = silentSince === null ? 0 : Math.max(0, at - silentSince) / 1000;
  const track = { x: 0, y: 2, width: width - FLAG, height: PIP - 4 };
  const limit = time(downAfter, context, downAfter % 1000 === 0 ? 0 : 1);
  // Every ping is unanswered for a round trip, and the words should not flicker with that.
  const waiting = sdown || ms > Math.min(200, downAfter / 2);
  return {
    cells: [
      { ...track, tone: 'muted' },
      { ...track, width: track.width * clamp(ms / downAfter, 0, 1), look: 'bar', tone: 'visited' },
    ],
    flag: sdown ? 'SDOWN' : undefined,
    note: waiting ? text.silent(port, time(ms, context, 1), limit) : text.answers(port),
    tone: 'visited',
  };
}

function agreement(port: number, belief: MasterBelief, width: number, { text }: Context): Entry {
  const { agree, odown, peers, quorum, sdown } = belief;
  const tone = odown ? 'removed' : 'visited';
  const rows = [{ port, saysDown: sdown, sdown: false }, ...peers].map((peer) => ({
    code: String(peer.port),
    tone: peer.saysDown ? ('visited' as const) : undefined,
    meaning: text.says[peer.saysDown ? 'down' : peer.sdown ? 'unreachable' : 'nothing'],
  }));
  return {
    cells: pips(agree, peers.length + 1, quorum, tone, width - FLAG),
    flag: odown ? 'ODOWN' : undefined,
    note: sdown ? text.agree(agree, quorum) : text.notAsking,
    tone,
    tip: { heading: text.agreeTip, rows, note: text.agreeNote },
  };
}

function ballots({ own }: Watcher, belief: MasterBelief, width: number, { text }: Context): Entry {
  const { election, majority, peers, quorum, vote } = belief;
  const { epoch, port } = own;
  const needed = Math.max(majority, quorum);
  const voted = (cast: Vote | null): string | null =>
    cast?.epoch === epoch ? text.votedFor(cast.leader) : null;
  const standing = election?.epoch === epoch ? election : null;
  const rows = [{ port, vote }, ...peers].map((peer) => ({
    code: String(peer.port),
    meaning: voted(peer.vote) ?? text.noVote,
  }));
  const tone = standing?.won ? 'new' : 'vote';
  return {
    cells: pips(standing?.votes ?? 0, peers.length + 1, needed, tone, width - FLAG),
    flag: standing?.won && !standing.forced ? text.leader : undefined,
    note: standing?.forced
      ? text.forced
      : standing
        ? text.votes(standing.votes, needed)
        : (voted(vote) ?? text.notStanding),
    tone,
    tip: {
      heading: text.votesTip(epoch),
      rows: belief.failover || voted(vote) ? rows : [],
      note: text.votesNote,
    },
  };
}

function doing({ own }: Watcher, belief: MasterBelief, context: Context): Entry {
  const { at, text } = context;
  const { announced, failover, notBefore, odown, sdown } = belief;
  const left = (until: number): string => time((until - at) / 1000, context);
  const givesOut = text.givesOut(announced);
  if (own.tiltUntil !== null)
    return { title: 'TILT', note: text.actsIn(left(own.tiltUntil)), tone: 'visited' };
  if (failover) {
    const { deadline, state } = failover;
    const note = deadline === null || state === 'reconf_slaves' ? givesOut : text.givesUp(left(deadline));
    return { title: text.doing[state], note, tone: state === 'wait_start' ? 'vote' : 'new' };
  }
  if (sdown && notBefore !== null) return { title: text.holding, note: text.mayStand(left(notBefore)) };
  return { title: sdown && !odown ? text.asking : text.watching, note: givesOut };
}

function entryItem(id: string, rect: Rect, { cells = [], flag, note, tip, title, tone }: Entry): Item {
  const middle = rect.height / 2;
  const end = Math.max(0, ...cells.map(({ x, width }) => x + width));
  const labels = [line(0, middle + 9, rect.width + PAD - 2, note, 'note')];
  if (title) labels.push(line(0, middle - 8, rect.width + PAD - 2, title, 'title', tone));
  if (flag) labels.push(line(end + 6, middle - 8, FLAG, flag, 'strong', tone));
  const raised = cells.map((cell) => ({ ...cell, y: cell.y + middle - 8 - PIP / 2 }));
  return { id, ...rect, cells: raised, labels, tip };
}

export function heading(width: number, language: Language): Item {
  const { columns } = sentinelText[language];
  const labels = columnsOf(width).map(([column, place]) =>
    line(place.x, 7, place.width, columns[column], 'title', 'muted'),
  );
  return { id: 'heading', x: 0, y: 0, width, height: HEADING, cells: [], labels };
}

export function row(
  watcher: Watcher,
  rect: Rect,
  { at, language, focused, action }: { at: number; language: Language; focused: boolean; action: () => void },
): Item[] {
  const { belief, node, own } = watcher;
  const text = sentinelText[language];
  const context = { at, language, text };
  const running = node.state === 'up';
  const { width, height } = rect;
  const panel: Item = {
    id: node.site,
    ...rect,
    backdrop: true,
    cells: [
      {
        x: 0,
        y: 0,
        width,
        height,
        look: running ? 'panel' : undefined,
        tone: focused ? 'structure' : running ? 'plain' : 'muted',
      },
    ],
    labels: [
      line(
        PAD,
        height / 2 - 8,
        NAME_WIDTH,
        `${node.name} ${node.site}`,
        'strong',
        running ? undefined : 'muted',
      ),
      line(PAD, height / 2 + 9, NAME_WIDTH - 4, text.epoch(own.epoch), 'note'),
    ],
    title: node.site,
    action,
    data: { sentinel: node.port, sdown: belief?.sdown, odown: belief?.odown, leader: belief?.election?.won },
  };
  if (node.state !== 'up' || !belief) {
    const why = node.state === 'up' ? text.unaware : text.states[node.state];
    return [
      {
        ...panel,
        labels: [...panel.labels, line(PAD + NAME_WIDTH, height / 2, width, why, 'title', 'muted')],
      },
    ];
  }
  const entries: Record<Column, (room: number) => Entry> = {
    silence: (room) => silence(belief, room, context),
    agree: (room) => agreement(node.port, belief, room, context),
    votes: (room) => ballots(watcher, belief, room, context),
    doing: () => doing(watcher, belief, context),
  };
  return [
    panel,
    ...columnsOf(width).map(([column, place]): Item => {
      const item = entryItem(`${node.site}/${column}`, { ...rect, ...place }, entries[column](place.width));
      return { ...item, action, title: node.site, data: { column, of: node.port } };
    }),
  ];
}
