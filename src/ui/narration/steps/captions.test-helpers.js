import { expect } from 'vitest';
import { widthOf } from '../../features/console/screen/wrap';
import { caption, placeInCode } from './caption';

/** Its captions are whole sentences in both languages, and its pseudo-code fits the panel. */
export function expectNarrated(step) {
  expect(caption(step, 'en')).toMatch(/^[^\p{Script=Han}]+\.$/u);
  expect(caption(step, 'zh')).toMatch(/\p{Script=Han}.*。$/u);
  expect(caption(step, 'en') + caption(step, 'zh')).not.toMatch(/undefined|null|NaN|Infinity| {2}/);
  const lines = Object.values(placeInCode(step).algorithm.lines).flat();
  expect(lines.filter((line) => widthOf(line) > 36)).toEqual([]);
}
