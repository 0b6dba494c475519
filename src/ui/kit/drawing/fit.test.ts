import { expect, test } from 'vitest';
import { fit, refit } from './fit';
import { box, enclose } from './shapes';

const STAGE = { width: 800, height: 300 };

const row = (count, marked) => () =>
  enclose(
    Array.from({ length: count }, (_, at) => ({
      ...box(`${at}`, { x: at * 50, y: 0, width: 50, height: 100 }, 'plain', []),
      mark: at === marked ? 'current' : undefined,
    })),
    [],
  );

test('a larger stage shows the same picture larger', () => {
  expect(fit(row(8), { width: 1600, height: 600 }).camera.scale).toBeGreaterThan(
    1.7 * fit(row(8), STAGE).camera.scale,
  );
});

test('a floor on the size of text holds, though the picture then has to be panned', () => {
  expect(fit(row(15), STAGE).camera.scale * 11).toBeLessThan(12);
  expect(fit(row(15), { ...STAGE, leastText: 18 }).camera.scale * 11).toBeCloseTo(18);
  expect(fit(row(4), { ...STAGE, leastText: 18 }).camera).toEqual(fit(row(4), STAGE).camera);
});

test('between steps the picture holds still unless it has outgrown the stage', () => {
  const first = fit(row(12), STAGE);
  expect(fit(row(3), STAGE, first).camera).toEqual(first.camera);
  const grown = fit(row(15), STAGE, first);
  expect(grown.camera.scale).toBeLessThan(first.camera.scale);
  expect(grown.camera.x + 750 * grown.camera.scale).toBeLessThanOrEqual(STAGE.width);
});

test('a picture that grows stays in the middle, and one that has shrunk returns there after the command', () => {
  const middle = ({ camera, drawing }) => camera.x + (drawing.width * camera.scale) / 2;
  const grown = fit(row(6), STAGE, fit(row(2), STAGE));
  expect(middle(grown)).toBeCloseTo(STAGE.width / 2);
  expect(middle(refit(row(2), STAGE, grown))).toBeCloseTo(STAGE.width / 2);
});

test('after a command it zooms back in only for a real gain', () => {
  const first = fit(row(12), STAGE);
  expect(refit(row(11), STAGE, first).camera).toEqual(first.camera);
  expect(refit(row(3), STAGE, first).camera.scale).toBeGreaterThan(first.camera.scale);
});

test('what cannot fit stays legible, and pans only when the mark leaves the view', () => {
  const far = fit(row(60, 40), STAGE);
  const { x, scale } = far.camera;
  expect(scale).toBeGreaterThan(0.9);
  expect(x + 2000 * scale).toBeGreaterThan(0);
  expect(x + 2050 * scale).toBeLessThan(STAGE.width);
  expect(fit(row(60, 38), STAGE, far).camera).toEqual(far.camera);
});
