import { expect, test } from 'vitest';
import { TestServer } from '../../../engine/testing';
import { fit } from '../../kit/drawing/fit';
import { layoutOverlay } from './layout';

/** What a lesson's panel leaves of a window of 1280 by 720. */
const STAGE = { width: 684, height: 280 };

test.each(['PFADD k a b c', 'GEOADD k 13.36 38.11 Palermo 15.08 37.5 Catania', 'SETBIT k 700 1'])(
  'every picture of %s is whole beside a lesson',
  (line) => {
    const parts = new TestServer()
      .trace(line)
      .steps.flatMap(({ frame }) => frame.value?.parts ?? [])
      .filter(({ part }) => part === 'overlay');
    expect(parts).not.toEqual([]);
    for (const part of parts) {
      for (const language of ['en', 'zh']) {
        const { drawing, camera } = fit((room) => layoutOverlay(part, { ...room, language }), STAGE);
        expect(camera.x).toBeGreaterThan(0);
        expect(camera.x + drawing.width * camera.scale).toBeLessThan(STAGE.width);
      }
    }
  },
);
