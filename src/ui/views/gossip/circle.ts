/** The nodes in a circle, with suspicion spreading among them. A crowd stands in rows, and goes by colour alone. */
import type { NetworkEvent } from '../../../world/network/api';
import { textWidth } from '../../kit/drawing/measure';
import {
  box,
  centred,
  type Drawing,
  enclose,
  headline,
  HEADLINE_HEIGHT,
  type Item,
  type Label,
  type Link,
  type Options,
  type Point,
  type Span,
  type Tone,
} from '../../kit/drawing/shapes';
import type { Namer } from '../../../narrative/names';
import { type Observer, opinionOf } from './beliefs';
import { headlineOf, remarkOf, type Rumour, rumourOf, wordsAt } from './rumour';
import { gossipText } from './text';

export interface CircleScene {
  at: number;
  observers: Observer[];
  /** Up to the player's place. */
  events: NetworkEvent[];
  name: Namer;
  onChoose: (node: string) => void;
}

const FEW = 8;
const WIDE = 600;

interface Seating {
  width: number;
  height: number;
  radius: number;
  seats: Point[];
  /** Where the words of a message stand. */
  middle: Point;
  labels: 'beside' | 'under' | 'none';
}

function seat(count: number, room: number): Seating {
  const wide = room >= WIDE;
  const width = wide ? WIDE + 40 : 360;
  if (count > FEW) {
    const rows = Math.max(2, Math.ceil(count / Math.floor(width / 34)));
    const columns = Math.ceil(count / rows);
    const pitch = Math.max(32, 110 / (rows - 1));
    const seats = Array.from({ length: count }, (_, index): Point => [
      ((index % columns) + 0.5) * (width / columns),
      HEADLINE_HEIGHT + 20 + Math.floor(index / columns) * pitch,
    ]);
    const y = seats.at(-1)![1] + 38;
    return { width, height: y + 13, radius: 14, seats, middle: [width / 2, y], labels: 'none' };
  }
  const [rx, ry, y] = wide ? [count > 6 ? 175 : 160, 76, 130] : [count > 6 ? 125 : 138, 98, 150];
  // The first at the top, and the rest down both sides, so that the first masters stand together.
  const seats = Array.from({ length: count }, (_, index): Point => {
    const angle = (Math.ceil(index / 2) * (index % 2 ? 1 : -1) * 2 * Math.PI) / count;
    return [width / 2 + rx * Math.sin(angle), y - ry * Math.cos(angle)];
  });
  const middle: Point = [width / 2, wide ? y : y + 12];
  return {
    width,
    height: wide ? 228 : 298,
    radius: wide ? 21 : 17,
    seats,
    middle,
    labels: wide ? 'beside' : 'under',
  };
}

function between([x1, y1]: Point, [x2, y2]: Point, radius: number): Point[] {
  const share = (radius + 3) / Math.hypot(x2 - x1, y2 - y1);
  const [dx, dy] = [(x2 - x1) * share, (y2 - y1) * share];
  return [
    [x1 + dx, y1 + dy],
    [x2 - dx, y2 - dy],
  ];
}

function toneOf(observer: Observer, { subject, stage }: Rumour, remark: Tone | undefined): Tone {
  if (!observer.running || (observer === subject && stage === 'fail')) return 'removed';
  if (remark === 'removed') return 'visited';
  return remark && remark !== 'muted' ? remark : observer.self.role === 'master' ? 'structure' : 'plain';
}

export function layoutCircle(
  { at, observers, events, name, onChoose }: CircleScene,
  options: Options,
): Drawing {
  const text = gossipText[options.language];
  const { width, height, radius, seats, middle, labels } = seat(observers.length, options.width);
  const rumour = rumourOf(observers, at);
  const { subject, doubters, quorum } = rumour;
  const seatOf = (port: number): Point | undefined =>
    seats[observers.findIndex((each) => each.port === port)];
  const last = events.at(-1);

  const nodes = observers.map((observer, index): Item => {
    const { port, running, state, self } = observer;
    const [x, y] = seats[index]!;
    const remark = running ? remarkOf(observer, rumour, observers, at, name, text) : null;
    const tone = toneOf(observer, rumour, remark?.tone);
    const role = state === 'up' ? text[self.role ?? 'replica'] : text.states[state];
    const lines: Span[][] = [
      [
        { text: `${role} `, font: 'note', tone: running ? undefined : 'removed' },
        { text: String(port), font: 'small' },
      ],
    ];
    if (remark) lines.push([{ text: remark.words, font: 'title', tone: remark.tone }]);
    else if (observer === subject && rumour.stage === 'pfail' && labels === 'beside')
      lines.push([
        {
          text: text.tally('●'.repeat(doubters).padEnd(quorum, '○'), quorum),
          font: 'title',
          tone: 'visited',
        },
      ]);
    const left = x < width / 2 - 1;
    // Above and below the circle, a label keeps clear of the lines that meet at its node.
    const lift = Math.abs(x - width / 2) < 1 ? Math.sign(y - middle[1]) * 8 : 0;
    const placed = lines.map((spans, line): Label =>
      labels === 'under'
        ? { x: radius, y: 2 * radius + 9 + line * 14, anchor: 'middle', spans }
        : {
            x: left ? -7 : 2 * radius + 7,
            y: radius + lift + (line - (lines.length - 1) / 2) * 15,
            anchor: left ? 'end' : 'start',
            spans,
          },
    );
    const size = { width: 2 * radius, height: 2 * radius };
    const marked = last?.at === at && last.site === String(port);
    return {
      id: `node/${port}`,
      x: x - radius,
      y: y - radius,
      ...size,
      cells: [
        ...(marked
          ? [
              {
                x: -3,
                y: -3,
                width: size.width + 6,
                height: size.height + 6,
                tone: 'current',
                look: 'round',
              } as const,
            ]
          : []),
        { x: 0, y: 0, ...size, tone, look: 'round' },
      ],
      labels: [
        centred(radius, radius + 1, name(port), labels === 'none' ? 'strong' : 'large', tone),
        ...(labels === 'none' ? [] : placed),
      ],
      title: [`${name(port)} (${port})`, role, remark?.words].filter(Boolean).join(' · '),
      action: () => onChoose(String(port)),
      data: {
        observer: port,
        subject: subject?.port,
        opinion: running && subject ? opinionOf(observer, subject.port, at)?.kind : undefined,
        remark: remark?.words,
      },
    };
  });

  const words = wordsAt(events, at).filter(({ from, to }) => from !== to && seatOf(from) && seatOf(to));
  const said = words.at(-1);
  const tone =
    said && ({ doubt: 'visited', fail: 'removed', vote: 'vote', claim: 'new' } as const)[said.says];
  const links = words.slice(labels === 'none' ? -FEW : 0).map(({ from, to }): Link => ({
    id: `word/${from}/${to}`,
    points: between(seatOf(from)!, seatOf(to)!, radius),
    tone,
  }));
  if (subject && labels !== 'none' && !said && !rumour.heir)
    for (const { port, running } of observers) {
      const kind = running && nodes.find(({ data }) => data?.observer === port)?.data?.opinion;
      if (!kind || kind === 'unknown') continue;
      const points = between(seatOf(port)!, seatOf(subject.port)!, radius);
      links.push({
        id: `ping/${port}`,
        points,
        dashed: true,
        tone: kind === 'waiting' ? 'plain' : kind === 'fail' ? 'removed' : 'visited',
      });
    }

  if (!subject && !said && labels === 'beside')
    for (const [index, { port }] of observers.entries())
      for (const other of observers.slice(index + 1)) {
        const points = between(seats[index]!, seatOf(other.port)!, radius);
        links.push({ id: `bus/${port}/${other.port}`, points, bare: true, tone: 'muted' });
      }

  const items = [headline(headlineOf(rumour, name, text), width), ...nodes];
  if (said && tone) {
    const quote = text.says[said.says](name(said.about));
    const size = textWidth(quote, 'title') + 16;
    const rect = { x: middle[0] - size / 2, y: middle[1] - 12, width: size, height: 24 };
    items.push({
      ...box('word', rect, tone, [[{ text: quote, font: 'title', tone }]]),
      data: { says: said.says },
    });
  }
  return enclose(items, links, { width, height });
}
