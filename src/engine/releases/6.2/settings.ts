import { flag } from '../../server/config/kinds';
import type { SettingChanges } from '../lineage';

export const OBEYED = { 'lua-replicate-commands': flag('yes') };

const LATER = new Set(
  (
    'aof-disable-auto-gc aof-timestamp-enabled appenddirname bind-source-addr busy-reply-threshold ' +
    'cluster-allow-pubsubshard-when-down cluster-announce-hostname cluster-link-sendbuf-limit cluster-port ' +
    'cluster-preferred-endpoint-type enable-debug-command enable-module-command enable-protected-configs ' +
    'latency-tracking latency-tracking-info-percentiles maxmemory-clients propagation-error-behavior ' +
    'repl-diskless-sync-max-replicas replica-ignore-disk-write-errors shutdown-on-sigint shutdown-on-sigterm ' +
    'shutdown-timeout socket-mark-id'
  ).split(' '),
);

export const settings: SettingChanges = {
  obeyed: OBEYED,
  unmodelled: { 'gopher-enabled': flag('no') },
  removed: (name) => LATER.has(name) || name.includes('listpack'),
  defaults: {
    'repl-diskless-sync': 'no',
    'acl-pubsub-default': 'allchannels',
    'replica-ignore-disk-write-errors': 'yes',
  },
};
