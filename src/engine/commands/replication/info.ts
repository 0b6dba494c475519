import { twoDecimals } from '../../data/decimal';
import { seconds } from '../../persistence/waits';
import type { MasterLink } from '../../replication/master-link';
import { STATE_NAMES } from '../../replication/replica';
import type { Server } from '../../server/server';

type Fields = Record<string, string | number>;

function linkInfo({ config: { values }, machine }: Server, link: MasterLink): Fields {
  const { applied, client, download, downSince } = link;
  const ago = (date: number): number => seconds(machine.date) - seconds(date);
  const total = download?.total ?? (download?.mark ? 0 : -1);
  return {
    master_host: link.host,
    master_port: link.port,
    master_link_status: client ? 'up' : 'down',
    master_last_io_seconds_ago: client ? ago(link.heardAt) : -1,
    master_sync_in_progress: Number(download !== null),
    slave_read_repl_offset: (applied ?? 1) + link.unappliedBytes,
    slave_repl_offset: applied ?? 1,
    ...(download && {
      master_sync_total_bytes: total,
      master_sync_read_bytes: download.received,
      master_sync_left_bytes: total - download.received,
      master_sync_perc: twoDecimals(total > 0 ? (100 * download.received) / total : 0),
      master_sync_last_io_seconds_ago: ago(link.heardAt),
    }),
    ...(!client && { master_link_down_since_seconds: downSince === null ? -1 : ago(downSince) }),
    slave_priority: values['replica-priority'],
    slave_read_only: Number(values['replica-read-only']),
    replica_announced: Number(values['replica-announced']),
  };
}

/** `INFO replication` */
export function replicationInfo(server: Server): Fields {
  const { failover, history, link, replicas, stream } = server.replication;
  const { backlog } = stream;
  const rows = [...replicas.all].map(({ acked, greeting: { ip, port }, lag, state }, index) => [
    `slave${index}`,
    `ip=${ip},port=${port},state=${STATE_NAMES[state]},offset=${acked},lag=${lag}`,
  ]);
  return {
    role: link ? 'slave' : 'master',
    ...(link && linkInfo(server, link)),
    connected_slaves: replicas.all.size,
    ...(replicas.wanted > 0 && { min_slaves_good_slaves: replicas.good }),
    ...(Object.fromEntries(rows) as Fields),
    master_failover_state: failover.state,
    master_replid: history.id,
    master_replid2: history.previousId,
    master_repl_offset: history.offset,
    second_repl_offset: history.previous?.upTo ?? -1,
    repl_backlog_active: Number(backlog !== null),
    repl_backlog_size: stream.size,
    repl_backlog_first_byte_offset: backlog?.first ?? 0,
    repl_backlog_histlen: backlog?.length ?? 0,
  };
}
