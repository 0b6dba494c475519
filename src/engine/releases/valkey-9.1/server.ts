/** Valkey's own names, settings, errors and `INFO`, and what it has that is not modelled. */

import { keySlot } from '../../cluster/key-slot';
import { wordOf } from '../../commands/arguments';
import { cachedScript } from '../../commands/scripting';
import { defineGroup } from '../../commands/specs/define';
import { bytes } from '../../data/bytes';
import { INT64_MAX } from '../../data/integer';
import { numberOf } from '../../machine/profile';
import { WORDINGS, fault } from '../../protocol/errors';
import type { Handler } from '../../server/call';
import { INT32_MAX, choice, flag, integer, memory, text } from '../../server/config/kinds';
import { IMMUTABLE } from '../../server/config/settings';
import { notModelled } from '../../server/limits';
import { insert, inserted, omit } from '../info';
import type { Differences, SettingChanges } from '../lineage';
import { inClusterOnly, unmodelled, withoutOptions } from '../modern/unmodelled';
import { each, first } from '../revise';

const WHILE_BUSY = 'noscript loading stale allow_busy';
const CLIENT_FILTERS = 'name flags idle lib-name lib-ver db capa ip'.split(' ');
const NEGATED_FILTERS = [...CLIENT_FILTERS, 'id', 'type', 'addr', 'laddr', 'user'].map(
  (name) => `not-${name}`,
);

/** Sentinel's subcommands that have a second name, with "primary" for "master". */
const RENAMED = { primary: 3, primaries: 2, 'get-primary-addr-by-name': 3, 'is-primary-down-by-addr': 6 };

const underOldName: Handler = (call) => {
  const old = wordOf(call.args[1]!).replace('primaries', 'masters').replace('primary', 'master');
  return call.server.dispatcher.lookup([call.args[0]!, bytes(old)])!.handler!(call);
};

/** The filters stand at every other place. A value may well be spelt like one. */
const knownFilters = first(({ args, name }) => {
  const unknown = [
    ...CLIENT_FILTERS,
    ...NEGATED_FILTERS,
    ...(name === 'client|list' ? ['user', 'addr', 'laddr', 'skipme', 'maxage'] : []),
  ];
  const filter = args.find(
    (word, at) => at > 1 && at % 2 === 0 && at + 1 < args.length && unknown.includes(wordOf(word)),
  );
  if (filter) throw notModelled(`${name.replace('|', ' ')} ${filter}`.toUpperCase());
});

// prettier-ignore
const added = [
  ...defineGroup('scripting', '@scripting', [
    { name: 'script|show', usage: 'sha1', summary: "Get a cached script's text.",
      since: '8.0.0', arity: 3, flags: 'noscript stale' },
  ]),
  ...defineGroup('connection', '@connection', [
    { name: 'client|capa', usage: 'capability...', summary: 'Say what this client can handle.',
      since: '8.0.0', arity: -3, flags: WHILE_BUSY },
  ]),
  ...defineGroup('sentinel', '', Object.entries(RENAMED).map(([name, arity]) => (
    { name: `sentinel|${name}`, summary: 'The same as the subcommand with "master" in its name.',
      since: '8.0.0', arity, flags: 'admin' }
  ))),
  ...unmodelled('connection', '8.1.0', 'Mark this client as one that imports data.', { 'client|import-source': 3 }),
  ...unmodelled('cluster', '9.0.0', 'Move whole slots at once.', {
    'cluster|migrateslots': -4, 'cluster|getslotmigrations': 2, 'cluster|cancelslotmigrations': 2,
    'cluster|flushslot': -3, 'cluster|syncslots': -3,
  }),
  ...unmodelled('cluster', '8.0.0', 'Show figures for each slot.', { 'cluster|slot-stats': -4 }),
  ...unmodelled('cluster', '9.1.0', 'Walk the keys of a whole cluster.', { clusterscan: -2 }),
];

const port = integer(0, 0, 65_535);

const settings: SettingChanges = {
  obeyed: {
    masterauth: text('', { alias: 'primaryauth' }),
    masteruser: text('', { alias: 'primaryuser' }),
  },
  unmodelled: {
    ...each(
      'availability-zone cluster-announce-client-ipv4 cluster-announce-client-ipv6 rdma-bind',
      text(''),
    ),
    ...each('cluster-announce-client-port cluster-announce-client-tls-port rdma-port', port),
    ...each('cluster-slot-stats-enabled dual-channel-replication-enabled', flag('no')),
    ...each('extended-redis-compatibility import-mode', flag('no')),
    ...each('mptcp repl-mptcp', flag('no', IMMUTABLE)),
    ...each('hash-seed unixsocketgroup', text('', IMMUTABLE)),
    'active-defrag-cycle-us': integer(500, 0, 100_000),
    'cluster-blacklist-ttl': integer(60, 0, INT64_MAX),
    'cluster-config-save-behavior': text('sync'),
    'cluster-databases': integer(1, 1, INT32_MAX, IMMUTABLE),
    'cluster-manual-failover-timeout': integer(5000, 1, INT32_MAX),
    'cluster-slot-migration-log-max-len': integer(1000, 0, INT64_MAX),
    'hide-user-data-from-log': flag('yes'),
    'io-threads': integer(1, 1, 256),
    'log-format': text('legacy'),
    'log-timestamp-format': text('legacy'),
    'prefetch-batch-max-size': integer(16, 0, 128),
    'rdb-version-check': choice('strict', ['strict', 'relaxed']),
    'rdma-completion-vector': integer(-1, -1, 1024, IMMUTABLE),
    'rdma-rx-size': integer(2 ** 20, 2 ** 16, 2 ** 24, IMMUTABLE),
    'slot-migration-max-failover-repl-bytes': memory('0'),
    'tls-auto-reload-interval': integer(0, 0, INT32_MAX),
  },
  defaults: {
    ...each('lazyfree-lazy-eviction lazyfree-lazy-expire lazyfree-lazy-server-del', 'yes'),
    ...each('lazyfree-lazy-user-del lazyfree-lazy-user-flush replica-lazy-flush', 'yes'),
    'dynamic-hz': 'no',
    'repl-backlog-size': String(10 * 2 ** 20),
    'syslog-ident': 'valkey',
  },
  removed: (name) => name === 'dynamic-hz' || name === 'sanitize-dump-payload',
};

export const server: Differences = {
  traits: { product: 'Valkey' },
  parts: {
    scriptApi: (api, { machine }) => {
      const version = numberOf(machine.profile);
      const number = version.split('.').reduce((sum, part) => sum * 256 + Number(part), 0);
      return {
        ...api,
        constants: {
          ...api.constants,
          SERVER_NAME: 'valkey',
          VALKEY_VERSION: version,
          VALKEY_VERSION_NUM: number,
        },
      };
    },
  },
  commands: {
    added,
    specs: {
      ...each('multi watch', { flags: 'noscript loading stale fast no_multi allow_busy' }),
      ...each('client|caching client|getname client|getredir client|id', { flags: WHILE_BUSY }),
      ...each('client|no-touch client|setinfo client|setname', { flags: WHILE_BUSY }),
      'client|no-evict': { flags: `admin ${WHILE_BUSY}` },
      'client|reply': { flags: 'noscript loading stale no_multi allow_busy' },
      ...each('cluster|info cluster|myid cluster|myshardid cluster|nodes', { flags: 'loading stale' }),
      'cluster|replicate': { arity: -3 },
      ...each('memory|malloc-stats memory|purge', { flags: 'loading' }),
      ...each('script|exists script|flush', { flags: 'noscript stale' }),
      select: { flags: 'loading stale fast allow_busy' },
      'sentinel|failover': { arity: -3 },
    },
    handlers: {
      ...Object.fromEntries(
        added.flatMap(({ name }) => (name.startsWith('cluster|') ? [[name, inClusterOnly]] : [])),
      ),
      ...Object.fromEntries(Object.keys(RENAMED).map((name) => [`sentinel|${name}`, underOldName])),
      'cluster|keyslot': ({ args, reply }) => reply.integer(keySlot(args[2]!)),
      'script|show': ({ args, reply, server: own }) => {
        const script = cachedScript(own, args[2]!);
        if (!script) throw fault('noScript');
        reply.bulk(script.source);
      },
      // Valkey passes over a capability that it does not know, and knows only this one.
      'client|capa': ({ args, reply }) => {
        if (args.some((word) => wordOf(word) === 'redirect')) throw notModelled('CLIENT CAPA REDIRECT');
        reply.ok();
      },
    },
    revisions: {
      ...each('client|kill client|list', knownFilters),
      bgsave: withoutOptions(1, 'cancel'),
      shutdown: withoutOptions(1, 'safe', 'failover'),
      'cluster|replicate': first(({ args }) => {
        if (args.length > 3) throw notModelled('CLUSTER REPLICATE NO ONE');
      }),
      'cluster|setslot': withoutOptions(4, 'timeout'),
      'sentinel|failover': first(({ args }) => {
        if (args.length > 3) throw notModelled('SENTINEL FAILOVER COORDINATED');
      }),
      'acl|setuser': first(({ args }) => {
        if (args.slice(3).some((rule) => /^\(?(db=|resetdbs)/i.test(rule)))
          throw notModelled('An ACL rule for databases');
      }),
    },
  },
  settings,
  errors: {
    notInTransaction: (command) => `ERR Command '${command}' not allowed inside a transaction`,
    loading: () => 'LOADING Valkey is loading the dataset in memory',
    snapshotsFail: () =>
      WORDINGS.snapshotsFail(
        "Valkey is configured to save RDB snapshots, but it's currently unable to persist to",
        'Valkey',
      ),
    noScript: () => 'NOSCRIPT No matching script.',
    scriptFailed: (message, { source, line }) => `${message} script: on ${source}:${line}.`,
    scriptBusy: (kind) =>
      `BUSY Valkey is busy running a script. You can only call ${kind} KILL or SHUTDOWN NOSAVE.`,
    unknownInScript: () => 'ERR Unknown command called from script',
    arityInScript: () => 'ERR Wrong number of args calling command from script',
    deniedInScript: () => 'ERR This Valkey command is not allowed from script',
    argumentTypeInScript: () => 'ERR Command arguments must be strings or integers',
    noArgumentsInScript: () => 'ERR Please specify at least one argument for this call',
  },
  info: {
    Server: (fields, { machine, mode }) => {
      const named = insert(omit(fields, /^(redis_mode|atomicvar_api)$/), 'redis_version', {
        server_name: 'valkey',
        valkey_version: numberOf(machine.profile),
        valkey_release_stage: 'ga',
      });
      return insert(named, 'redis_build_id', { server_mode: mode });
    },
    Clients: inserted('clients_in_timeout_table', ({ pause }) => ({ paused_actions: pause.holds ?? 'none' })),
  },
};
