/** All of Sentinel, which is loaded on first use. */
import { bytes, encodeUtf8, toArray } from '../data/bytes';
import { Host, type HostOptions } from '../host';
import type { Mode } from '../server/mode';
import { actionCommands } from './commands/actions';
import { optionCommands } from './commands/options';
import { queryCommands } from './commands/queries';
import { SENTINEL_SPECS } from './commands/specs';
import { SENTINEL_CONF, readSentinelConf } from './conf';
import { Sentinel } from './sentinel';

export { SENTINEL_CONF, readSentinelConf };

const DEFAULT_PORT = [bytes('port'), bytes('26379')] as const;

const SENTINEL_MODE: Mode = {
  name: 'sentinel',
  commands: {
    handlers: { ...queryCommands, ...actionCommands, ...optionCommands },
    specs: SENTINEL_SPECS,
    only: 'acl auth client command hello info ping psubscribe publish punsubscribe role shutdown subscribe unsubscribe'.split(
      ' ',
    ),
  },
  configFile: {
    path: SENTINEL_CONF,
    read: (text, _, checkUser) => {
      const { listening, settings } = readSentinelConf(text, checkUser);
      return { settings: [DEFAULT_PORT, ...listening.filter(([name]) => name === 'port'), ...settings] };
    },
  },
  attach: (server) => new Sentinel(server),
};

/** A machine with this `sentinel.conf` on its disk. A port in the host's `settings` wins over the file's. */
export function sentinelHost(options: HostOptions, conf: string): Host {
  const host = new Host(options, [], SENTINEL_MODE);
  host.disk.put(SENTINEL_CONF, toArray(encodeUtf8(conf)));
  return host;
}
