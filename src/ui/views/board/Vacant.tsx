/** What stands in for a picture of keys when there is nothing to draw. */
import type { ReactNode } from 'react';
import { Button } from '../../kit/controls/Button';
import { useText } from '../../kit/text/language';
import { showView } from '../../state/focus';
import { useGuided } from '../../state/presenting';
import { seenStatus, useRun } from '../../state/store';
import { ExampleCards } from '../examples/Examples';
import { vacantText } from './vacant-text';

/** `name` is that of a key which does not exist. */
export function Vacant({ name, live }: { name?: string; live: boolean }): ReactNode {
  const text = useText(vacantText);
  const now = useRun(({ moment }) => moment === null) && live;
  const guided = useGuided();
  const db = useRun((state) => state.db);
  const hasKeys = useRun((state) => seenStatus(state)?.databases.some((other) => other.db === db));
  if (!hasKeys && !guided && now) {
    const title = name === undefined ? text.emptyDatabase(db) : text.noSuchKey(name);
    return (
      <div className="invitation">
        <h2>{title}</h2>
        <p>{text.invite}</p>
        <ExampleCards />
      </div>
    );
  }
  const unnamed = hasKeys ? text.noKeyChosen : text.emptyDatabase(db);
  return (
    <div className="absent">
      {name !== undefined && <code>{name}</code>}
      {name === undefined ? unnamed : now ? text.missing : text.absent}
      {hasKeys && live && <Button label={text.seeKeyspace} onClick={() => showView('keyspace')} />}
    </div>
  );
}
