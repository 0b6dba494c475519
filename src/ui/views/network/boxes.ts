/** What each machine's box says: its own idea of itself, which is not always the others'. */
import type { SentinelFrame } from '../../../engine/inspect/sentinel-frame';
import type { NetworkFrame, NodeFrame, NodeState, Site } from '../../../world/api';
import { count } from '../../kit/drawing/format';
import { cutEnd, textWidth } from '../../kit/drawing/measure';
import type { Rect } from '../../kit/drawing/shapes';
import type { Language } from '../../kit/text/language';
import { timeText } from '../../narration/events/text';
import { networkText } from './common/text';

export interface Box extends Rect {
  site: Site;
  role: NodeFrame['role'] | 'client';
  state: NodeState;
  title: string;
  /** Under the title. One with a `value` is a row of a table. */
  lines: { text: string; value?: string; alarming?: boolean }[];
  /** In full, for a screen reader and a tooltip. */
  name: string;
  host: string | null;
  leading: boolean;
}

type Text = (typeof networkText)['en'];
type Line = Box['lines'][number];

const SIGNS: Record<NodeState, string> = { up: '', paused: '‖ ', down: '× ', off: '○ ' };
const TWO_LINES = 30;

function sentinelLine({ masters, tiltUntil, port: own }: SentinelFrame, text: Text): Line {
  const master = masters.find(({ sdown, failover }) => sdown || failover) ?? masters[0];
  if (tiltUntil !== null) return { text: 'TILT', alarming: true };
  if (!master) return { text: text.idle };
  const { port, failover, election, vote } = master;
  if (failover && failover.state !== 'wait_start') return { text: text.leader(failover.epoch) };
  if (failover) return { text: text.votes(election?.votes ?? 0, Math.max(master.quorum, master.majority)) };
  if (master.sdown && vote && vote.epoch > master.configEpoch)
    return { text: vote.leader === own ? text.gaveUp : text.votedFor(vote.leader) };
  if (master.sdown) return { text: text[master.odown ? 'odown' : 'sdown'](port), alarming: true };
  return { text: text.watches(masters.map((each) => each.port)) };
}

function lineOf({ state, sentinel, cluster, role, offset, port }: NodeFrame, text: Text): Line {
  if (state !== 'up') return { text: text.signs[state] };
  if (sentinel) return sentinelLine(sentinel, text);
  if (!cluster) return { text: text.offset(offset) };
  const slots = cluster.nodes.find((node) => node.port === port)?.slotCount ?? 0;
  if (cluster.nodes.length === 1 && slots === 0) return { text: text.alone };
  if (cluster.election?.phase === 'voting')
    return { text: text.votes(cluster.election.votes.length, cluster.election.needed) };
  if (cluster.state === 'fail') return { text: text.clusterDown, alarming: true };
  return { text: role === 'master' ? text.slots(slots) : text.offset(offset) };
}

export function nodeBox(node: NodeFrame, rect: Rect, language: Language): Box {
  const text = networkText[language];
  const { site, role, state, host, sentinel } = node;
  const line = lineOf(node, text);
  const room = rect.width - 8;
  const title = `${SIGNS[state]}${text.shortRoles[role]} ${site}`;
  // Judged by the longest, so that all boxes of a size are alike.
  const roomy = textWidth(`${text.shortRoles.sentinel} ${site}`, 'title') <= room;
  const brief = state === 'up' ? text.shortRoles[role] : text.states[state];
  const second = roomy && textWidth(line.text, 'note') <= room + 4 ? line.text : brief;
  const leads = sentinel?.masters.some(({ failover }) => failover && failover.state !== 'wait_start');
  return {
    ...rect,
    site,
    role,
    state,
    host,
    title: roomy && textWidth(title, 'title') <= room + 2 ? title : SIGNS[state] + site,
    lines: rect.height < TWO_LINES ? [] : [{ ...line, text: second }],
    name: `${text.shortRoles[role]} ${site}, ${line.text}`,
    leading: state === 'up' && Boolean(leads),
  };
}

export function clientBox(site: Site, { app }: NetworkFrame, rect: Rect, language: Language): Box {
  const text = networkText[language];
  const own = app?.site === site ? app : null;
  const title = cutEnd(own ? text.app : site, rect.width - 8, 'title');
  const counts = own && rect.height > 56 ? (['acknowledged', 'refused', 'lost'] as const) : [];
  const lines = counts.map((name) => ({
    text: cutEnd(timeText[language].counts[name], rect.width - 36, 'note'),
    value: count(own?.ledger[name] ?? 0),
    alarming: name === 'lost' && Boolean(own?.ledger.lost),
  }));
  const state = own?.running === false ? 'off' : 'up';
  return { ...rect, site, role: 'client', state, title, lines, name: title, host: null, leading: false };
}
