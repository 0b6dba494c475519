import { error, int64 } from '../../commands/arguments';
import type { Parts } from '../parts';
import type { Bytes } from '../../data/bytes';

/** A number of seconds, as a filter of clients takes it. */
function seconds(text: Bytes, filter: string): number {
  const value = Number(int64(text, `${filter} is not an integer or out of range`));
  if (value <= 0) throw error(`${filter} should be greater than 0`);
  return value;
}

export const killFilters: NonNullable<Parts['killFilters']> = ({ server }, filters) => ({
  maxage: (text) => {
    const age = seconds(text, 'maxage');
    filters.maxage = (client) => server.now - client.connectedAt >= age * 1000;
  },
});
