import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { useShallow } from 'zustand/shallow';
import type { LIMITS } from '../../../world/common/limits';
import { useText } from '../../kit/text/language';
import { topologyText } from '../../narration/topology-text';
import { hangUp } from '../../state/commands';
import { chooseNode, isSeveral, openConsole, portOf } from '../../state/nodes';
import { useRun } from '../../state/store';
import { selectClient } from '../../state/transcript';
import { discardTab, waitingOf } from './tab';
import { TEXT } from './screen/text';

const LAST_CLIENT: (typeof LIMITS)['clients'] = 99;
/** With more nodes than this, a node gets a tab only when its console is asked for. */
const MOST_OFFERED = 7;

// Closing a tab leaves its lines in the run, so it is back when the run is next opened, in another epoch.
const useTabs = create(() => ({ added: [1], closed: { epoch: 0, ids: [] as number[] } }));

function NodeName({ port }: { port: number }): ReactElement {
  const { roles } = useText(topologyText);
  const node = useRun(({ status }) => status?.nodes.find((each) => each.port === port));
  const gone = node?.state !== 'up' && node?.state !== 'paused';
  return (
    <span className="console-node" data-gone={gone}>
      {node && `${roles[node.role]} `}
      {port}
    </span>
  );
}

function Name({ client }: { client: number }): ReactElement {
  const text = useText(TEXT);
  const port = useRun(({ status }) => (status && isSeveral(status) ? portOf(status, client) : null));
  return port === null ? <>{text.client(client)}</> : <NodeName port={port} />;
}

/** The nodes that none of these clients is on. */
function Unvisited({ clients, onChoose }: { clients: number[]; onChoose: () => void }): ReactElement[] {
  const ports = useRun(
    useShallow(({ status }) => {
      if (!status || !isSeveral(status) || status.nodes.length > MOST_OFFERED) return [];
      const visited = clients.map((client) => portOf(status, client));
      return status.nodes.map(({ port }) => port).filter((port) => !visited.includes(port));
    }),
  );
  return ports.map((port) => (
    <div key={port} className="console-tab">
      <button type="button" aria-pressed={false} onClick={() => void openConsole(port).then(onChoose)}>
        <NodeName port={port} />
      </button>
    </div>
  ));
}

function Signs({ client }: { client: number }): ReactElement {
  const text = useText(TEXT);
  const waiting = useRun(({ status }) => waitingOf({ status, client }));
  const unread = useRun((state) => state.unread.includes(client));
  return (
    <>
      {waiting && <small data-waiting={waiting}>{text.states[waiting]}</small>}
      {unread && <i className="console-unread" role="img" aria-label={text.unread} title={text.unread} />}
    </>
  );
}

interface Props {
  /** False while the server log is in front. */
  active: boolean;
  onChoose: () => void;
}

/** A tab for each client of the run, and for those that have been added and have not spoken yet. */
export function ClientTabs({ active, onChoose }: Props): ReactElement {
  const text = useText(TEXT);
  const client = useRun((state) => state.client);
  const epoch = useRun((state) => state.epoch);
  const known = useRun(useShallow((state) => state.status?.clients.map(({ id }) => id) ?? []));
  const { added, closed } = useTabs();

  const hidden = closed.epoch === epoch ? closed.ids : [];
  const all = [...new Set([...added, ...known, client])].sort((a, b) => a - b);
  const open = all.filter((id) => id === client || !hidden.includes(id));

  function choose(id: number): void {
    selectClient(id);
    const { status } = useRun.getState();
    if (status) void chooseNode(portOf(status, id));
    onChoose();
  }

  function add(): void {
    const id = Math.max(...all) + 1;
    useTabs.setState({ added: [...added, id] });
    choose(id);
  }

  function close(id: number): void {
    useTabs.setState({
      added: added.filter((other) => other !== id),
      closed: { epoch, ids: known.includes(id) ? [...hidden, id] : hidden },
    });
    discardTab(id);
    void hangUp(id);
    const index = open.indexOf(id);
    choose(id === client ? (open[index - 1] ?? open[index + 1] ?? id) : client);
  }

  return (
    <div className="console-tabs" role="group" aria-label={text.clients}>
      {open.map((id) => (
        <div key={id} className="console-tab">
          <button type="button" aria-pressed={active && id === client} onClick={() => choose(id)}>
            <Name client={id} />
            <Signs client={id} />
          </button>
          {open.length > 1 && (
            <button
              type="button"
              aria-label={text.closeClient(id)}
              title={text.closeClient(id)}
              onClick={() => close(id)}
            >
              <X size={13} aria-hidden />
            </button>
          )}
        </div>
      ))}
      <Unvisited clients={open} onChoose={onChoose} />
      <button
        type="button"
        aria-label={text.addClient}
        title={text.addClient}
        disabled={all.includes(LAST_CLIENT)}
        onClick={add}
      >
        <Plus size={15} aria-hidden />
      </button>
    </div>
  );
}
