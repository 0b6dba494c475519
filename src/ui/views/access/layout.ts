/** A request on its way through three gates. Under each gate hang its rules, and a wall stands where it is stopped. */
import type { AccessFrame } from '../../../world/api';
import { cut, cutEnd } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Drawing,
  enclose,
  headline,
  HEADLINE_HEIGHT,
  isGap,
  type Item,
  type Link,
  type Rect,
  type Room,
  type Span,
  type Tone,
  withoutGaps,
} from '../../kit/drawing/shapes';
import type { Language } from '../../kit/text/language';
import { accessText } from './text';

export type Subject = NonNullable<AccessFrame['subject']>;
type Gate = Subject['gates'][number];
type Text = (typeof accessText)['en'];

/** `passed` is null until the request has been asked about there. */
interface Post {
  id: string;
  title: string;
  asked: string;
  passed: boolean | null;
  gate?: Gate;
}

const CHECKS = ['unknown', 'off', 'password'] as const;
const HEIGHT = 42;
const RULE = { height: 22, pitch: 25 };
const NARROW = 560;
const WIDEST = 740;
const END = 76;

const brief = (words: string): string => cut(words, 130, 'headline');
const spell = (command: string): string => command.replace('|', ' ').toUpperCase();

function headlineOf({ user, account, gates, request, outcome }: Subject, { says }: Text): string {
  const name = brief(user);
  if (request === null) return account ? says.rules(name) : says.deleted(name);
  if (outcome === 'unknown' || outcome === 'pattern') return says[outcome];
  if (outcome && outcome !== 'refused') return says[outcome](name);
  const { finding, rules = [] } = gates.find((gate) => gate.finding?.allowed === false) ?? {};
  if (!finding) return says.asks(name);
  const rule = withoutGaps(rules).find(({ index }) => index === finding.rule)?.text ?? '';
  if (finding.gate === 'command') return says.command(brief(rule), brief(spell(finding.object)));
  const wording = rule === '' ? finding.gate : rule.startsWith('%R') ? 'readOnly' : 'writeOnly';
  return says[wording](brief(finding.object));
}

function postsOf({ gates, outcome }: Subject, text: Text): Post[] {
  const failed = CHECKS.findIndex((check) => check === outcome);
  if (failed >= 0)
    return CHECKS.map((id, at) => ({
      id,
      title: text.checks[id],
      asked: '',
      passed: at > failed ? null : at < failed,
    }));
  const last = outcome === 'allowed' ? gates.length : gates.findLastIndex(({ finding }) => finding);
  return gates.map((gate, at) => {
    const { finding } = gate;
    const post = { id: gate.gate, title: text.gates[gate.gate], gate };
    if (!finding) {
      const skipped = at < last && outcome !== 'pattern';
      return { ...post, asked: skipped ? text.notAsked : '', passed: at < last || null };
    }
    const object = finding.gate === 'command' ? spell(finding.object) : finding.object;
    return {
      ...post,
      asked: finding.needs ? `${text.needs[finding.needs]} ${object}` : object,
      passed: finding.allowed,
    };
  });
}

function card(id: string, rect: Rect, tone: Tone, title: string, note: string): Item {
  const lines: Span[][] = [[{ text: cutEnd(title, rect.width - 10, 'title'), font: 'title' }]];
  const shown = cutEnd(note, rect.width - 10, 'code');
  if (note !== '') lines.push([{ text: shown, font: 'code' }]);
  return { ...box(id, rect, tone, lines), title: shown === note ? undefined : note };
}

/** The rule that decided is marked. If none did, all of them have failed. */
function rulesUnder({ gate, rules, finding }: Gate, { x, y, width }: Rect, text: Text): Item[] {
  const place = (row: number): Rect => ({
    x,
    y: y + HEIGHT + 10 + row * RULE.pitch,
    width,
    height: RULE.height,
  });
  const note = (row: number, words: string, tone: Tone): Item =>
    box(`${gate} rest`, place(row), tone, [[{ text: words, font: 'note' }]]);
  if (rules.length === 0) return [note(0, text.none, finding ? 'removed' : 'empty')];
  return rules.map((rule, row) => {
    if (isGap(rule)) return note(row, text.more(rule.count), 'empty');
    const decides = finding?.rule === rule.index;
    const tone = decides ? (finding.allowed ? 'new' : 'removed') : finding ? 'muted' : 'plain';
    const shown = cut(rule.text, width - 12, 'code');
    const chip = box(`${gate} ${rule.index}`, place(row), tone, [
      [{ text: shown, font: decides ? 'strong' : 'code' }],
    ]);
    chip.cells[0]!.look = 'round';
    return {
      ...chip,
      title: shown === rule.text ? undefined : rule.text,
      data: { rule: rule.text, decides },
    };
  });
}

function wallAt({ x, y, width }: Rect): Item {
  const wall = box('wall', { x: x + width + 2, y: y - 6, width: 7, height: HEIGHT + 12 }, 'removed', []);
  wall.cells[0]!.look = 'bar';
  return { ...wall, data: { kind: 'wall' } };
}

function road(from: Item, to: Item, travelled: boolean): Link {
  const level = from.y === to.y;
  const points: Link['points'] = level
    ? [
        [from.x + from.width, from.y + HEIGHT / 2],
        [to.x, to.y + HEIGHT / 2],
      ]
    : [
        [to.x + to.width / 2, from.y + HEIGHT],
        [to.x + to.width / 2, to.y],
      ];
  return { id: `to ${to.id}`, points, tone: travelled ? 'new' : 'muted', dashed: !travelled };
}

export function layoutAccess(subject: Subject, room: Room, language: Language): Drawing {
  const text = accessText[language];
  const { user, request, outcome, selector, selectors } = subject;
  const narrow = room.width < NARROW;
  const width = narrow ? 356 : Math.min(room.width, WIDEST);
  const gap = narrow ? 14 : 26;
  const items = [headline(headlineOf(subject, text), width)];
  let y = HEADLINE_HEIGHT + 8;
  if (selectors > 1 && !CHECKS.some((check) => check === outcome)) {
    items.push(caption('selector', 0, y - 4, [{ text: text.selector(selector, selectors), font: 'title' }]));
    y += 22;
  }

  // Side by side, the request and the end take their share. Otherwise the request goes above, and the end is left out.
  const beside = request !== null && !narrow;
  const column = beside ? (width - END - 4 * gap) / 4 : (width - 10 - 2 * gap) / 3;
  const stops: Item[] = [];
  if (request !== null)
    stops.push(
      card(
        'request',
        { x: 0, y, width: narrow ? width : column, height: HEIGHT },
        'structure',
        user,
        request,
      ),
    );
  if (request !== null && narrow) y += HEIGHT + 18;
  const placeOf = (at: number): Rect => ({
    x: (at + Number(beside)) * (column + gap),
    y,
    width: column,
    height: HEIGHT,
  });

  const posts = postsOf(subject, text);
  for (const [at, { id, title, asked, passed, gate }] of posts.entries()) {
    const rect = placeOf(at);
    const tone = passed === null ? 'plain' : passed ? 'new' : 'removed';
    const sign = passed === null ? '' : passed ? '✓ ' : '✗ ';
    stops.push({
      ...card(id, rect, tone, sign + title, asked),
      data: { gate: id, passed: passed ?? undefined },
    });
    if (gate) items.push(...rulesUnder(gate, rect, text));
    if (passed === false) items.push(wallAt(rect));
  }
  if (beside) {
    const [tone, words] = [
      outcome === 'allowed' ? 'new' : 'empty',
      posts[0]!.gate ? text.allowed : text.loggedIn,
    ] as const;
    stops.push(card('end', { ...placeOf(posts.length), width: END }, tone, words, ''));
  }
  const links = stops.slice(1).flatMap((to, at) => {
    const walled = request === null || posts[at - 1]?.passed === false;
    return walled ? [] : road(stops[at]!, to, posts[at] ? posts[at].passed !== null : outcome === 'allowed');
  });
  return enclose([...items, ...stops], links, { width });
}
