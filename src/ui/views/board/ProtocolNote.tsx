import type { ReactNode } from 'react';
import { catalogue, useText } from '../../kit/text/language';
import { releaseTitle } from '../../kit/text/release';
import { useRun } from '../../state/store';
import styles from './protocol.module.css';

const TEXT = catalogue(
  {
    shown: 'Redis 7’s protocol',
    why: (version: string) =>
      `These nodes sync, vote and move slots as Redis 7 does. ${releaseTitle(version)}’s second replication connection and atomic slot migration are not modelled.`,
  },
  {
    shown: 'Redis 7 的协议',
    why: (version) =>
      `这些节点按 Redis 7 的方式同步、投票和迁移槽。${releaseTitle(version)} 的第二条复制连接和原子槽迁移没有模拟。`,
  },
);

/** The later servers have other ways between nodes than the ones that are drawn. */
export function ProtocolNote(): ReactNode {
  const text = useText(TEXT);
  const version = useRun(({ status }) => status?.version);
  if (version !== '8.6' && version !== 'valkey-9.1') return null;
  return (
    <p className={`soft ${styles.note}`} title={text.why(version)} data-protocol>
      {text.shown}
    </p>
  );
}
