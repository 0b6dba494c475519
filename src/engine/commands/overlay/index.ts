import type { Handlers } from '../../server/call';
import { bitfieldCommands } from './bitfield';
import { bitmapCommands } from './bitmap';
import { geoCommands } from './geo';
import { geoSearchCommands } from './geo-search';
import { hyperLogLogCommands } from './hyperloglog';

export const overlayCommands: Handlers = {
  ...bitmapCommands,
  ...bitfieldCommands,
  ...hyperLogLogCommands,
  ...geoCommands,
  ...geoSearchCommands,
};
