import { describe, expect, it } from 'vitest';
import { catalogue } from '../world/lessons/catalogue';
import { COURSES } from './courses';

const SHIPPED = (await catalogue()).flatMap((unit) => unit.lessons);

it('there are five classes of 90 minutes, and a revision of three and a half hours', () => {
  expect(COURSES.map(({ classes }) => classes.map(({ minutes }) => minutes))).toEqual([
    [90, 90, 90, 90, 90],
    [60, 60, 60, 30],
  ]);
});

describe.each(COURSES)('the course $id', ({ classes }) => {
  it('has only shipped lessons, each of them once', () => {
    const ids = classes.flatMap(({ lessons }) => lessons);
    expect(SHIPPED.map(({ id }) => id)).toEqual(expect.arrayContaining(ids));
    expect(new Set(ids).size).toBe(ids.length);
  });

  it.each(classes)('leaves a tenth to a fifth of “$title.en” for questions', ({ minutes, lessons }) => {
    const taught = SHIPPED.filter(({ id }) => lessons.includes(id)).reduce(
      (sum, { en }) => sum + en.minutes,
      0,
    );
    expect(minutes - taught).toBeGreaterThanOrEqual(minutes / 10);
    expect(minutes - taught).toBeLessThanOrEqual(minutes / 5);
  });
});
