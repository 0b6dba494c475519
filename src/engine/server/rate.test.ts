import { expect, it } from 'vitest';
import { TestServer } from '../testing';

it('instantaneous_ops_per_sec covers the last 1.6 seconds', () => {
  const test = new TestServer();
  const rate = () => Number(/instantaneous_ops_per_sec:(\d+)/.exec(test.run('INFO stats').raw)[1]);
  for (let millisecond = 0; millisecond < 2000; millisecond++) test.post('PING');
  test.heard();
  expect(rate()).toBeCloseTo(1000, -1);
  test.wait(800_000);
  expect(Math.abs(rate() - 500)).toBeLessThan(70);
  test.wait(2_000_000);
  expect(rate()).toBe(0);
});
