import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TestServer } from '../../../engine/testing';
import { sum } from '../../kit/drawing/shapes';
import { layoutSkiplist } from './layout';

const OPTIONS = { language: 'en', details: false, width: 900, height: 400, squeeze: 0 };
const number = (text) => Number(text.replaceAll(',', ''));
const sorted = (spans) => spans.toSorted((a, b) => a - b);

function sortedSet(length, seed) {
  const server = new TestServer({ seed });
  server.run('CONFIG SET zset-max-listpack-entries 0');
  server.send(['ZADD', 'z', ...Array.from({ length }, (_, i) => [String(i), `m${i}`]).flat()]);
  return server;
}

/** What a reader can add up: the spans on the marked links, and the terms of the heading. */
function read({ frame }) {
  const { items, links } = layoutSkiplist(frame.value.parts[0], OPTIONS);
  const { spans } = items.find(({ id }) => id === 'hint').labels[0];
  const heading = spans.map(({ text }) => text).join('');
  const [, terms, hidden = '0', hiddenLinks = '0', total = terms] =
    /^Spans followed: ([\d,+ ]+?)(?: \+ ([\d,]+) \((\d+) links? not drawn\))?(?: = ([\d,]+))?$/.exec(heading);
  return {
    marked: links.filter(({ tone }) => tone === 'visited').map(({ data }) => data.span),
    terms: terms.split(' + ').map(number),
    hidden: number(hidden),
    hiddenLinks: number(hiddenLinks),
    total: number(total),
  };
}

test('at every step of a search, the marked spans and those not drawn add up to its rank', () => {
  let withHidden = 0;
  const lengths = fc.oneof(fc.constant(129), fc.integer({ min: 1, max: 1500 }));
  fc.assert(
    fc.property(lengths, fc.nat(), fc.nat(), (length, seed, pick) => {
      const server = sortedSet(length, seed);
      const at = pick % length;
      const lines = [`ZRANK z m${at}`, `ZRANGE z ${at} ${at + 20}`, `ZCOUNT z ${at} +inf`];
      for (const line of [...lines, `ZADD z ${at}.5 new`, `ZREM z m${at}`]) {
        let [rank, hops] = [0, 0];
        for (const step of server.trace(line).steps) {
          if (step.kind === 'skiplist.start') hops = 0;
          if (step.kind === 'skiplist.advance') [rank, hops] = [step.vars.rank, hops + 1];
          if (hops === 0 || !/^skiplist.(advance|drop|reach|walk)/.test(step.kind)) continue;
          if (['rank', 'byRank'].includes(step.vars.goal)) expect(step.vars.rank).toBe(rank);
          const { marked, terms, hidden, hiddenLinks, total } = read(step);
          expect(sorted(marked)).toEqual(sorted(terms));
          expect([sum(marked) + hidden, total, marked.length + hiddenLinks]).toEqual([rank, rank, hops]);
          if (hidden > 0) withHidden++;
        }
      }
    }),
    { seed: 15, numRuns: 20 },
  );
  expect(withHidden).toBeGreaterThan(50);
});

test('no sum is shown once a change has begun to alter the spans', () => {
  const { steps } = sortedSet(129, 1).trace('ZREM z m100');
  const { hops } = steps.find(({ kind }) => kind === 'skiplist.unlink').frame.value.parts[0];
  expect(hops).toEqual([]);
});
