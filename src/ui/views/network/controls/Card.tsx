import { type ReactNode, useId, useMemo } from 'react';
import type { NetworkFrame, Site } from '../../../../world/api';
import { PopoverPanel } from '../../../kit/controls/PopoverPanel';
import { useText } from '../../../kit/text/language';
import type { Subject } from '../common/subject';
import { networkText } from '../common/text';
import styles from './controls.module.css';
import { LinkCard } from './LinkCard';
import { MessageCard } from './MessageCard';
import { SiteCard } from './SiteCard';

export interface Opened {
  subject: Subject;
  /** Where the shape was when it was clicked. A message moves on. */
  rect: DOMRect;
}

interface Props extends Opened {
  frame: NetworkFrame;
  onChange: (opened: Opened | null) => void;
}

function useTitle(subject: Subject, { nodes, app }: NetworkFrame): string {
  const text = useText(networkText);
  if (subject.kind === 'message') return text.message;
  const name = (site: Site): string => nodes.find((node) => node.site === site)?.name ?? site;
  if (subject.kind === 'link') return text.link(name(subject.from), name(subject.to));
  const node = nodes.find(({ site }) => site === subject.site);
  if (!node) return subject.site === app?.site ? text.app : subject.site;
  return `${node.name} · ${text.shortRoles[node.role]} ${node.site}${node.state === 'up' ? '' : ` · ${text.signs[node.state]}`}`;
}

/** What opens beside a node, a link or a message. */
export function Card({ subject, rect, frame, onChange }: Props): ReactNode {
  const title = useTitle(subject, frame);
  const reference = useMemo(() => ({ getBoundingClientRect: () => rect }), [rect]);
  const onClose = (): void => onChange(null);
  return (
    <PopoverPanel id={useId()} label={title} reference={reference} placement="right" onOpenChange={onClose}>
      <div className={styles.card}>
        {subject.kind === 'message' ? <MessageCard key={subject.id} id={subject.id} /> : <h2>{title}</h2>}
        {subject.kind === 'link' && <LinkCard from={subject.from} to={subject.to} {...{ frame, onClose }} />}
        {subject.kind === 'site' && (
          <SiteCard
            key={subject.site}
            site={subject.site}
            {...{ frame, onClose }}
            onLink={(to) => onChange({ subject: { kind: 'link', from: subject.site, to }, rect })}
          />
        )}
      </div>
    </PopoverPanel>
  );
}
