/** The one thing that a value's picture says: what this step does to it, or else how it is stored. */
import type {
  IntsetFrame,
  ListpackFrame,
  QuicklistFrame,
  SdsFrame,
  SkiplistFrame,
  ValueFrame,
} from '../../../world/api';
import { byteSize, count } from '../../kit/drawing/format';
import { cut, textWidth } from '../../kit/drawing/measure';
import {
  type Drawing,
  enclose,
  headline,
  HEADLINE_HEIGHT,
  type Options,
  sum,
} from '../../kit/drawing/shapes';
import type { Language } from '../../kit/text/language';
import { showsDominoes } from '../bytes/dominoes';
import { usesCompanion } from '../skiplist/companion';
import { deadlinesHeadline, showsDeadlines } from './deadlines';
import { type HeadlineText, headlineText } from './headline-text';
import { keyText, whyConverted } from './text';

type Step = ValueFrame['step'];

const LINE = 21;

const short = (name: string): string => cut(name, 130, 'headline');
const quoted = (name: string): string => `“${short(name)}”`;

function ofString({ embedded, block, length, capacity }: SdsFrame, step: Step, text: HeadlineText): string {
  const spare = byteSize(capacity - length);
  switch (step?.kind) {
    case 'sds.full':
      return text.full(byteSize(step.vars.needed), spare);
    case 'sds.fits':
      return text.fits(byteSize(step.vars.needed), spare);
    case 'sds.grow':
      return text.grown(spare);
    case 'sds.write':
      return text.appended(byteSize(step.vars.count), spare);
    default:
      return embedded ? text.embstr(byteSize(block.allocated)) : text.raw(byteSize(length), spare);
  }
}

function ofPacked(value: ValueFrame, frame: ListpackFrame, text: HeadlineText): string {
  const { step } = value;
  const { part, block, count: entries } = frame;
  const size = byteSize(block.size);
  switch (step?.kind) {
    case 'listpack.pass':
      return text.walking(quoted(step.vars.wanted));
    case 'listpack.found':
      return text.found(quoted(step.vars.wanted));
    case 'listpack.absent':
      return text.absent(quoted(step.vars.wanted));
    case 'listpack.open':
      return text.opened(byteSize(step.vars.size));
    case 'listpack.write':
    case 'listpack.overwrite':
      return text.written(quoted(step.vars.value), size);
    case 'listpack.remove':
      return text.removed(quoted(step.vars.value));
    case 'listpack.close':
      return text.closed(size);
    case 'prevlen.update':
      return step.vars.to > step.vars.from
        ? text.noteGrows(step.vars.length)
        : text.noteFits(step.vars.length);
    case 'prevlen.absorb':
      return text.noteFits(step.vars.length);
    case 'prevlen.overflow':
      return text.noteOverflows(step.vars.length);
    case 'prevlen.cascade':
      // The entry that set it off has grown already.
      return text.cascade(step.vars.entries + 1);
    default:
      return showsDominoes(value, frame) ? text.notes : text.packed(part, entries, size);
  }
}

function ofIntset({ count: members, width, block }: IntsetFrame, step: Step, text: HeadlineText): string {
  switch (step?.kind) {
    case 'intset.probe':
      return text.halving(String(step.vars.wanted), step.vars.high - step.vars.low + 1, members);
    case 'intset.found':
      return text.found(String(step.vars.wanted));
    case 'intset.absent':
      return text.absent(String(step.vars.wanted));
    case 'intset.tooWide':
      return text.tooWide(String(step.vars.wanted), byteSize(width));
    case 'intset.widen':
      return text.widened(byteSize(step.vars.from), byteSize(step.vars.to));
    case 'intset.open':
      return text.opened(byteSize(width));
    case 'intset.remove':
      return text.removed(String(step.vars.value));
    case 'intset.close':
      return text.closed(byteSize(block.size));
    default:
      return text.intset(members, byteSize(width));
  }
}

function ofQuicklist(frame: QuicklistFrame, step: Step, text: HeadlineText): string {
  const news = Object.entries(text.nodes).find(([name]) => step?.kind === `quicklist.${name}`);
  const usual = step?.kind === 'listpack.write' ? text.goesIn(quoted(step.vars.value)) : text.nodes.usual;
  return (news?.[1] ?? usual) + text.colon + text.chain(frame.count, frame.nodeCount);
}

function ofSkiplist({ length, level, hops = [] }: SkiplistFrame, step: Step, text: HeadlineText): string {
  switch (step?.kind) {
    case 'skiplist.start':
    case 'skiplist.advance':
    case 'skiplist.drop': {
      const { member, target, goal } = step.vars;
      const sought =
        member !== null
          ? `${short(member)} (${short(target)})`
          : goal === 'byRank'
            ? text.rank(target)
            : short(target);
      return hops.length === 0
        ? text.start(sought)
        : text.hops(sought, hops.length, sum(hops.map(({ span }) => span)));
    }
    case 'skiplist.reach':
      // A search for anything else stops one node short.
      if (step.vars.goal !== 'rank' && step.vars.goal !== 'byRank')
        return text.found(short(step.vars.member));
      return text.reached(short(step.vars.member), hops.length);
    case 'skiplist.height':
      return step.vars.kept
        ? text.kept(short(step.vars.member))
        : text.tossed(short(step.vars.member), step.vars.height);
    case 'skiplist.link':
    case 'skiplist.backward':
      return text.linked(short(step.vars.member));
    case 'skiplist.unlink':
    case 'skiplist.removed':
      return text.unlinked(short(step.vars.member));
    default:
      return text.skiplist(length, level);
  }
}

function ofConversion({ step, conversion, length }: ValueFrame, language: Language): string | null {
  const text = headlineText[language];
  if (step?.kind === 'convert.start')
    return `${step.vars.from} → ${step.vars.to}${text.colon}${whyConverted(step.vars, keyText[language])}`;
  if (!conversion) return null;
  const change = `${conversion.from} → ${conversion.to}`;
  return step?.kind === 'convert.done'
    ? text.converted(change, byteSize(conversion.bytesBefore), byteSize(conversion.bytesAfter))
    : text.copying(change, conversion.copied, length);
}

/** Of a string whose object has the key in it, unless the step is about its text. */
function ofHoused({ object, encoding, length, step, ttlMs }: ValueFrame, text: HeadlineText): string {
  const size = byteSize(object.allocated);
  if (step?.kind === 'object.grow')
    return step.vars.split ? text.pushedOut : text.roomForDeadline(byteSize(step.vars.from), size);
  if (encoding === 'raw') return text.keyApart(byteSize(length));
  return text.keyInside(size, ttlMs !== null, encoding === 'int');
}

/** Null for a picture that has a heading of its own. */
function wordsFor(value: ValueFrame, language: Language): string | null {
  const text = headlineText[language];
  const { step } = value;
  const part = value.parts[0]!;
  const conversion = ofConversion(value, language);
  if (conversion) return conversion;
  const deadlines = showsDeadlines(value) && deadlinesHeadline(value, language);
  if (deadlines) return deadlines;
  if (step?.kind === 'rank.reverse') {
    const { length, rank } = step.vars;
    return text.reversed(`${count(length)} − 1 − ${count(rank)} = ${count(length - 1 - rank)}`);
  }
  if (value.housing && (part.part === 'int' || part.part === 'sds') && !step?.kind.startsWith('sds.'))
    return ofHoused(value, text);
  switch (part.part) {
    case 'int':
      return text[part.shared ? 'shared' : 'int'](part.value);
    case 'sds':
      return ofString(part, step, text);
    case 'listpack':
    case 'ziplist':
      return ofPacked(value, part, text);
    case 'intset':
      return ofIntset(part, step, text);
    case 'quicklist':
      return ofQuicklist(part, step, text);
    case 'skiplist':
      return usesCompanion(value) ? text.companion : ofSkiplist(part, step, text);
    default:
      return null;
  }
}

export function layoutHeadline(value: ValueFrame, { language, width, squeeze }: Options): Drawing | null {
  const words = wordsFor(value, language);
  if (words === null) return null;
  // A picture is made smaller before its headline is broken.
  const whole = squeeze === 0 || textWidth(words, 'headline') <= width;
  const [first = '', ...rest] = whole ? [words] : words.split(/(?<=:) |(?<=：)/);
  const items = [headline(first, whole ? Infinity : width)];
  if (rest.length > 0) items.push({ ...headline(rest.join(' '), width), id: 'headline:2', y: 3 + LINE });
  return enclose(items, [], { height: HEADLINE_HEIGHT + (items.length - 1) * LINE });
}
