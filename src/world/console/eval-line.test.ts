import { expect, test } from 'vitest';
import { evalCall } from './eval-line';
import { argumentsOf } from './words';

test('a script with a long run of marks is kept out of the editor', () => {
  const source = (marks) => `return 'e${'\u0301'.repeat(marks)}'`;
  const call = (marks) => evalCall(argumentsOf(`EVAL "${source(marks)}" 0`));
  expect(call(30).source).toBe(source(30));
  expect(call(31)).toBeNull();
});
