/** The present state of what the stage and the key list are pointed at, as last read from the worker. */
import { create } from 'zustand';
import type { KeyFrame, KeyList, KeyspaceFrame, Scene } from '../../world/api';
import { look } from '../session/connection';
import { sameKey, useStage } from './store';

interface LiveState {
  key: KeyFrame | null;
  keyspace: KeyspaceFrame | null;
  list: KeyList | null;
}

export const useLive = create<LiveState>(() => ({ key: null, keyspace: null, list: null }));

/** Keeps the old object if nothing has changed, so that an idle page draws nothing. */
function put<K extends keyof LiveState>(name: K, value: LiveState[K]): void {
  if (JSON.stringify(value) !== JSON.stringify(useLive.getState()[name])) useLive.setState({ [name]: value });
}

/** A trace ends with the present, which saves the stage a round trip. */
export function adoptScene(scene: Scene): void {
  const { key, db } = useStage.getState();
  if (sameKey(scene.key?.name, key)) put('key', scene.key);
  if (scene.keyspace.db === db) put('keyspace', scene.keyspace);
}

let reading = false;
let requests = 0;

async function read(): Promise<void> {
  const request = requests;
  const { db, key, offsets, filter } = useStage.getState();
  const [keyFrame, keyspace, list] = await Promise.all([
    key && look((world) => world.keyFrame({ ...key, offsets: offsets.key })),
    look((world) => world.keyspaceFrame({ db, offsets: offsets.keyspace })),
    look((world) => world.keys({ db, filter })),
  ]);
  if (request !== requests) return read();
  put('key', keyFrame);
  put('keyspace', keyspace);
  put('list', list);
}

/** Requests that come during a read are served by one more read. */
export function refreshLive(): void {
  requests++;
  if (reading) return;
  reading = true;
  void read().finally(() => (reading = false));
}
