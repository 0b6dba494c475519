import { expect, test } from 'vitest';
import { pageOfLately } from './common/page';

const SECOND = 1_000_000;

test('a page that looks back holds the present and the events of the last seconds', () => {
  for (const ago of [0, 0.3, 4.1, 16].map((seconds) => seconds * SECOND)) {
    const at = 61.23 * SECOND;
    const { from, span } = pageOfLately(at, [SECOND, at - ago, at], SECOND / 2);
    expect(from).toBeLessThanOrEqual(at - ago);
    expect(from + span).toBeGreaterThan(at);
    expect(span).toBeLessThanOrEqual(Math.max(SECOND / 2, 3 * ago));
  }
  expect(pageOfLately(60 * SECOND, [SECOND], SECOND / 2)).toBeNull();
});
