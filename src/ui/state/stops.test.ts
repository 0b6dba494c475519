import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Step, StepTarget, Trace } from '../../world/api';
import { briskMs } from './pace';
import { BEFORE, frameAt, indexAt, nextMain, positionOf, stopsOf } from './stops';

function stepsOn(...targets: StepTarget[]) {
  return targets.map(
    (target, index) => ({ target, kind: 'dict.hash', frame: `frame ${index}` }) as unknown as Step,
  );
}

const steps = stepsOn('keys', 'expires', 'value', 'value', 'companion', 'companion', 'keys');
const trace = {
  steps,
  before: { key: 'key before', keyspace: 'keyspace before' },
  after: { key: 'key after' },
} as unknown as Trace;
const outline = (stops: ReturnType<typeof stopsOf>) =>
  stops.slice(1, -1).map(({ kind, from, to }) => `${kind} ${from}-${to}`);

describe('folding', () => {
  it('folds the keyspace and the companion dict in the Key view', () => {
    expect(outline(stopsOf(steps, 'key', []))).toEqual(['fold 0-1', 'step 2-2', 'step 3-3', 'fold 4-6']);
  });

  it('folds the value in the Keyspace view', () => {
    expect(outline(stopsOf(steps, 'keyspace', []))).toEqual(['step 0-0', 'step 1-1', 'fold 2-5', 'step 6-6']);
  });

  it('opens one fold and leaves the other', () => {
    const stops = stopsOf(steps, 'key', [4]);
    expect(outline(stops)).toEqual(['fold 0-1', 'step 2-2', 'step 3-3', 'step 4-4', 'step 5-5', 'step 6-6']);
    expect(stops.filter(({ fold }) => fold === 4)).toHaveLength(3);
  });

  it('keeps the view’s latest frame through a fold, and shows an opened step’s own', () => {
    const frames = (opened: number[]) =>
      stopsOf(steps, 'key', opened).map((stop) => frameAt(trace, stop, 'key'));
    expect(frames([])).toEqual(['key before', 'key before', 'frame 2', 'frame 3', 'frame 3', 'key after']);
    expect(frames([0]).slice(1, 3)).toEqual(['frame 0', 'frame 1']);
  });

  it('puts every position in exactly one stop, in order', () => {
    const targets = fc.array(fc.constantFrom<StepTarget>('keys', 'expires', 'value', 'companion'));
    const property = fc.property(
      targets,
      fc.constantFrom('key', 'keyspace'),
      fc.array(fc.nat(10)),
      (list, view, opened) => {
        const stops = stopsOf(stepsOn(...list), view, opened);
        const owners = stops.flatMap(({ from, to }, index) =>
          Array.from({ length: to - from + 1 }, () => index),
        );
        expect(owners).toEqual(
          Array.from({ length: list.length + 2 }, (_, offset) => indexAt(stops, BEFORE + offset)),
        );
      },
    );
    fc.assert(property, { seed: 1 });
  });
});

it('plays briskly from one of the view’s own steps to the next, and then to the end', () => {
  expect([BEFORE, 2, 3].map((position) => nextMain(steps, 'key', position))).toEqual([2, 3, 7]);
});

it('finds a landmark’s step in the dict that it names', () => {
  const grows = stepsOn('keys', 'value').map((step) => ({ ...step, kind: 'dict.grow' }) as Step);
  expect(positionOf(grows, { kind: 'rehashStart', target: 'value', key: 'h', from: 4, to: 8 })).toBe(1);
  expect(positionOf(grows, { kind: 'expiry', key: 'h' })).toBe(2);
});

it('fits a typed command into three seconds, or does not play it', () => {
  const beats = [2, 30, 200].map((count) =>
    briskMs(stepsOn(...Array<StepTarget>(count).fill('value')), 'key'),
  );
  expect(beats).toEqual([500, 100, null]);
});

it('a skiplist’s dict has steps of its own only when it does all the work', () => {
  const kinds = (...targets: StepTarget[]) => stopsOf(stepsOn(...targets), 'key', []).map(({ kind }) => kind);
  expect(kinds('keys', 'companion', 'companion')).toEqual(['before', 'fold', 'step', 'step', 'after']);
  expect(kinds('keys', 'companion', 'value')).toEqual(['before', 'fold', 'step', 'after']);
});
