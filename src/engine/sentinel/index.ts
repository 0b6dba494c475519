/** All of Sentinel, which is loaded on first use. */
import { checkUsers } from '../acl/files';
import { type Bytes, bytes, encodeUtf8, toArray } from '../data/bytes';
import { Host, type HostOptions } from '../host';
import { DEFAULT_BUILD, profileOf } from '../machine/profile';
import type { ConfigFile } from '../server/config/file';
import type { Mode } from '../server/mode';
import { actionCommands } from './commands/actions';
import { optionCommands } from './commands/options';
import { queryCommands } from './commands/queries';
import { SENTINEL_SPECS } from './commands/specs';
import { SENTINEL_CONF, readSentinelConf as readConf } from './conf';
import { Sentinel } from './sentinel';

export { SENTINEL_CONF };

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
      const { listening, settings } = readConf(text, checkUser);
      return { settings: [DEFAULT_PORT, ...listening.filter(([name]) => name === 'port'), ...settings] };
    },
  },
  attach: (server) => new Sentinel(server),
};

/** With all that is wrong in it, as 7.0 would find. */
export function readSentinelConf(text: Bytes): ConfigFile {
  return readConf(text, checkUsers(profileOf(DEFAULT_BUILD), SENTINEL_MODE.commands));
}

/** A machine with this `sentinel.conf` on its disk. A port in the host's `settings` wins over the file's. */
export function sentinelHost(options: HostOptions, conf: string): Host {
  const host = new Host(options, [], SENTINEL_MODE);
  host.disk.put(SENTINEL_CONF, toArray(encodeUtf8(conf)));
  return host;
}
