import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { TestServer } from '../../../engine/testing';
import { Chain } from './Chain';

test.each([
  ['GEOADD k 116 39 Beijing', false],
  ['HSET k a 1', false],
  ['SET k hello', true],
  ['SET k 123456', true],
])('after %s, the value lies inside its object: %s', (line, inside) => {
  const { value } = new TestServer().trace(line).after.key;
  const markup = renderToStaticMarkup(<Chain value={value} />);
  expect(markup.includes('data-inside="true"')).toBe(inside);
});
