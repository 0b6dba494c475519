import { error, int64 } from '../../commands/arguments';
import type { Parts } from '../parts';

/** A number of seconds, as a filter of clients takes it. */
export function seconds(text: Parameters<typeof int64>[0], filter: string): number {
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
