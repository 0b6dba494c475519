import { KeyRound, ScrollText, SquareTerminal } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { AppFrame, NetworkFrame, NodeFrame, Site } from '../../../../world/api';
import { appFailure } from '../../../../narrative/app-failures';
import { Button } from '../../../kit/controls/Button';
import { count } from '../../../kit/drawing/format';
import { useLanguage, useText } from '../../../kit/text/language';
import { LedgerCounts } from '../../../narration/events/LedgerCounts';
import { showView } from '../../../state/focus';
import { openConsole } from '../../../state/nodes';
import { runHere } from '../../../state/seeking';
import { seenStatus, useRun } from '../../../state/store';
import { focusConsole } from '../../../state/transcript';
import { type Belief, beliefsOf } from './beliefs';
import { Faults } from './Faults';
import { ConfigField, Field, SentinelFields } from './Fields';
import { appLine, hostLine, isAlone, joinLine } from './lines';
import { controlText } from './text';
import styles from './controls.module.css';

/** With Redis's defaults, since the worker lists only the settings that differ from them. */
const SETTINGS = { 'replica-priority': '100', 'min-replicas-to-write': '0', 'repl-timeout': '60' };

function Table({ rows }: { rows: Belief[] }): ReactNode {
  const text = useText(controlText);
  return (
    <dl className={styles.table}>
      {rows.map(([fact, ...values], index) => (
        <Fragment key={index}>
          <dt>{text.facts[fact]}</dt>
          <dd>{values.join('\n') || text.none}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

function Settings({
  node,
  frame,
  onClose,
}: { node: NodeFrame } & Pick<Props, 'frame' | 'onClose'>): ReactNode {
  const text = useText(controlText);
  const changed = useRun((state) => seenStatus(state)?.settings);
  const { port, kind, state } = node;
  const run = (line: string) => (): void => {
    runHere(line);
    onClose();
  };
  return (
    <details>
      <summary>{text.settings}</summary>
      {state === 'up' && kind === 'sentinel' && <SentinelFields nodes={[node]} />}
      {state === 'up' &&
        kind !== 'sentinel' &&
        Object.entries(SETTINGS).map(([name, usual]) => (
          <ConfigField
            key={name}
            nodes={[node]}
            name={name}
            value={changed?.find((setting) => setting.name === name)?.value ?? usual}
          />
        ))}
      <Field
        name={text.host}
        value={node.host ?? ''}
        pattern="[A-Za-z][\w\-]*"
        lines={(host) => hostLine(frame, host, port)}
      />
      <div className={styles.row}>
        {kind === 'redis' && (
          <Button label={text.addReplica} onClick={run(`:add node --replicaof 127.0.0.1 ${port}`)} />
        )}
        <Button label={text.remove} data-fault onClick={run(`:remove ${port}`)} />
      </div>
    </details>
  );
}

function Writes({ app: { ledger, rate }, frame }: { app: AppFrame; frame: NetworkFrame }): ReactNode {
  const text = useText(controlText);
  const language = useLanguage((state) => state.language);
  const copies = ledger.copies.map(({ port, held }) => `${port}: ${count(held)}`);
  return (
    <>
      <LedgerCounts ledger={ledger} />
      <Table
        rows={[
          ['copies', ...copies],
          ['error', appFailure(ledger.lastError ?? '', language)],
        ]}
      />
      <Field name={text.rate} value={rate} lines={(typed) => appLine(frame, typed)} />
    </>
  );
}

interface Props {
  site: Site;
  frame: NetworkFrame;
  onLink: (to: Site) => void;
  onClose: () => void;
}

export function SiteCard({ site, frame, onLink, onClose }: Props): ReactNode {
  const text = useText(controlText);
  const node = frame.nodes.find((each) => each.site === site);
  const others = [...frame.nodes.map((each) => each.site), ...frame.clients].filter(
    (other) => other !== site,
  );
  const cuts = frame.links.filter(({ from, to, cut }) => cut && (from === site || to === site));
  // A node on the large side of a partition can still be isolated.
  const cut = cuts.length > others.length;
  const then = (act: () => void) => (): void => {
    onClose();
    act();
  };
  const linkMenu = (
    <select
      className="field"
      aria-label={text.linkTo}
      value=""
      onChange={({ target }) => onLink(target.value)}
    >
      <option value="">{text.linkTo}</option>
      {others.map((other) => (
        <option key={other} value={other}>
          {[frame.nodes.find((each) => each.site === other)?.name ?? [], other].flat().join(' · ')}
        </option>
      ))}
    </select>
  );
  if (!node) {
    return (
      <>
        {frame.app?.site === site && <Writes app={frame.app} frame={frame} />}
        <div className={styles.row}>{linkMenu}</div>
      </>
    );
  }
  const join = node.state === 'up' && isAlone(node) && joinLine(frame, node.port);
  return (
    <>
      {join && (
        <div className={styles.row}>
          <Button look="primary" label={text.join} title={join} onClick={then(() => runHere(join))} />
        </div>
      )}
      <Faults target={site} state={node.state} cut={cut} onDone={onClose} />
      {node.host !== null && (
        <>
          <h3 className="panel-title">{text.wholeHost(node.host)}</h3>
          <Faults target={node.host} state={node.state} cut={cut} onDone={onClose} />
        </>
      )}
      <h3 className="panel-title">{node.state === 'up' ? text.beliefs : text.lastBeliefs}</h3>
      <Table rows={beliefsOf(node, text)} />
      <div className={styles.row}>
        <Button
          icon={SquareTerminal}
          label={text.console}
          onClick={then(() => void openConsole(node.port).then(focusConsole))}
        />
        <Button icon={ScrollText} label={text.log} onClick={then(() => useRun.setState({ logOpen: true }))} />
        {node.kind !== 'sentinel' && (
          <Button icon={KeyRound} label={text.keys} onClick={then(() => showView('keyspace'))} />
        )}
        {linkMenu}
      </div>
      <Settings node={node} frame={frame} onClose={onClose} />
    </>
  );
}
