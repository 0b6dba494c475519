import { expect, test } from 'vitest';
import { uncommonCommands } from './uncommon';
import { UNCOMMON_HANDLERS } from './uncommon-handlers';

test('the table has a stand-in for each handler that is fetched later, and for no other', () => {
  expect(Object.keys(uncommonCommands).sort()).toEqual(Object.keys(UNCOMMON_HANDLERS).sort());
});
