import { bytes } from '../../engine/data/bytes';
import { asArgument, show } from '../../engine/data/display';
import { DISK_CAPACITY, SSD } from '../../engine/machine/disk';
import type { Status } from '../api';
import { LOOPBACK_DELAY } from '../common/loopback';
import { formatDuration } from '../console/duration';
import type { Node } from '../machines/node';
import type { Traffic } from '../clients/traffic';

/** They make a node what it is in its topology, and are not for a button to undo. */
const OF_TOPOLOGY = new Set(['replicaof', 'cluster-enabled']);

/** Redis's own, and those that `:` lines change. */
export function changedSettings({ server, host }: Node, traffic: Traffic): Status['settings'] {
  const { speed, capacity } = host.disk;
  const faults = [speed !== SSD && 'slow', capacity !== DISK_CAPACITY && 'full'].filter(Boolean);
  const rate = [...traffic.loads.values()].reduce((sum, { workload }) => sum + workload.rate, 0);
  const ofWorld = [
    { name: ':redirects', value: traffic.redirects ? 'on' : 'off', default: 'on' },
    { name: ':delay', value: formatDuration(traffic.link.delay), default: formatDuration(LOOPBACK_DELAY) },
    { name: ':poller', value: server.loop.poller, default: 'epoll' },
    { name: ':crowd', value: String(traffic.crowdSize), default: '0' },
    { name: ':traffic', value: rate > 0 ? `${rate}/s` : 'off', default: 'off' },
    { name: ':disk', value: faults.join(', ') || 'ok', default: 'ok' },
  ];
  const threads = (name: string): string =>
    `:io-threads ${name === 'io-threads' ? 1 : server.config.values['io-threads']}`;
  const ofRedis = server.config
    .changed()
    .filter(({ name }) => !OF_TOPOLOGY.has(name))
    .map(({ name, value, default: initial }) => ({
      name,
      value: show(bytes(value)),
      argument: asArgument(bytes(value)),
      default: initial,
      restore: name.startsWith('io-threads')
        ? threads(name)
        : `CONFIG SET ${name} ${asArgument(bytes(initial))}`,
    }));
  return [
    // Restored in this order, the count of threads goes last.
    ...ofRedis.toSorted((a, b) => Number(a.name === 'io-threads') - Number(b.name === 'io-threads')),
    ...ofWorld
      .filter((setting) => setting.value !== setting.default)
      .map((setting) => ({
        ...setting,
        argument: setting.value,
        restore: `${setting.name} ${setting.default}`,
      })),
  ];
}
