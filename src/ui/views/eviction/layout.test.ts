import { expect, it } from 'vitest';
import { roomFor } from '../board/marks';
import { CASES, faultsOf, headlineOf } from '../overlay/faults.test-helpers';
import { layoutEviction } from './layout';

const curve = (hitRatio) => ({ hitRatio, points: [0, 60].map((second) => ({ second, hitRatio })) });
const result = (policy, samples, hitRatio) => ({ policy, samples, ...curve(hitRatio) });

it('a comparison names its winner, and is legible on a stage and on a phone', () => {
  const results = [
    ...[1, 5, 10].map((samples) => result('allkeys-lru', samples, 0.6 + samples / 100)),
    result('allkeys-lfu', 5, 0.76),
    result('allkeys-random', 5, 0.6),
  ];
  const contest = { workload: { access: 'zipf', keys: 2000, rate: 500 }, room: 500, seconds: 60 };
  const outcome = { contest, answer: { exact: curve(0.71), results } };
  const rooms = [...CASES, { ...CASES[0], width: 500, height: 200 }].map(roomFor);
  const drawings = rooms.map((room) => layoutEviction('compare', { outcome }, room));
  expect(drawings.flatMap((drawing, at) => faultsOf(drawing, rooms[at]))).toEqual([]);
  expect(headlineOf(drawings[0])).toBe('allkeys-lfu wins: 76% hits');
});
