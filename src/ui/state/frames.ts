/** The present state of what the stage and the key list are pointed at, as last read from the worker. */
import { create } from 'zustand';
import type {
  ClientsFrame,
  Counted,
  DiskFrame,
  EvalCall,
  EvictionFrame,
  ExpiryFrame,
  KeyFrame,
  KeyList,
  KeyspaceFrame,
  LoopFrame,
  MemoryFrame,
  ResourceFrame,
  Scene,
  ScriptFrame,
  Series,
  TwinFrames,
} from '../../world/api';
import { look } from './connection';
import { compared } from './versus';
import { showsCensus, usePictures } from '../views/board/pictures';
import { isResourceView, RESOURCE_VIEWS, sameKey, useStage } from './focus';

interface LiveState {
  key: KeyFrame | null;
  keyspace: KeyspaceFrame | null;
  list: KeyList | null;
  /** These are read only while their view is open. */
  clients: ClientsFrame | null;
  loop: LoopFrame | null;
  script: ScriptFrame | null;
  lastEval: EvalCall | null;
  expiry: ExpiryFrame | null;
  eviction: EvictionFrame | null;
  memory: MemoryFrame | null;
  disk: DiskFrame | null;
  /** For the charts of those four. */
  series: Series | null;
  /** In compare mode. */
  twin: TwinFrames | null;
}

export const useLive = create<LiveState>(() => ({
  key: null,
  keyspace: null,
  list: null,
  clients: null,
  loop: null,
  script: null,
  lastEval: null,
  expiry: null,
  eviction: null,
  memory: null,
  disk: null,
  series: null,
  twin: null,
}));

/** Keeps the old object if nothing has changed, so that an idle page draws nothing. */
function put<K extends keyof LiveState>(name: K, value: LiveState[K]): void {
  if (JSON.stringify(value) !== JSON.stringify(useLive.getState()[name])) useLive.setState({ [name]: value });
}

/** A trace ends with the present, which saves the stage a round trip. */
export function adoptScene(scene: Scene): void {
  const { key, db } = useStage.getState();
  if (sameKey(scene.key?.name, key)) put('key', scene.key);
  if (scene.keyspace.db === db) put('keyspace', scene.keyspace);
  if (scene.clients) put('clients', scene.clients);
  if (scene.script) put('script', scene.script);
  for (const view of RESOURCE_VIEWS) {
    const frame = scene[view];
    // A step's frame may have no census, and must not blank the one that is shown.
    if (frame && (frame.view !== 'memory' || frame.census)) put(view, frame);
  }
}

const OUTDATED_MS = 300;

let reading = false;
let requests = 0;
/** As of the last read. Null unless a picture of the census is on the stage. */
let counted: Counted | null = null;
let recount: ReturnType<typeof setTimeout> | undefined;

/** A count starts again whenever the world moves, so the clock waits for it. */
export function isCounting(): boolean {
  return counted !== null && counted.counting !== null;
}

async function read(): Promise<void> {
  const request = requests;
  const { view, overview, db, key, offsets, filter } = useStage.getState();
  const count = view === 'memory' && !overview && showsCensus(usePictures.getState().memory);
  const [keyFrame, keyspace, list, clients, loop, script, lastEval, resource, series, twin] =
    await Promise.all([
      key && look((world) => world.keyFrame({ ...key, offsets: offsets.key })),
      look((world) => world.keyspaceFrame({ db, offsets: offsets.keyspace })),
      look((world) => world.keys({ db, filter })),
      view === 'clients' && look((world) => world.clientsFrame()),
      view === 'loop' && look((world) => world.loopFrame()),
      view === 'script' && look((world) => world.scriptFrame()),
      view === 'script' && look((world) => world.lastEval()),
      isResourceView(view) &&
        look<ResourceFrame>((world) =>
          view === 'memory' ? world.memoryFrame({ count }) : world[`${view}Frame`](),
        ),
      isResourceView(view) && look((world) => world.series()),
      compared() && look((world) => world.twinFrames({ db, key, offsets })),
    ]);
  counted = count && resource && resource.view === 'memory' ? resource : null;
  if (request !== requests) return read();
  put('key', keyFrame);
  put('keyspace', keyspace);
  put('list', list);
  put('twin', twin ?? null);
  if (clients !== false) put('clients', clients);
  if (loop !== false) put('loop', loop);
  if (script !== false) put('script', script);
  if (lastEval !== false) put('lastEval', lastEval);
  if (resource) put(resource.view, resource);
  if (series) put('series', series);
}

/** Requests that come during a read are served by one more read. */
export function refreshLive(): void {
  requests++;
  if (reading) return;
  reading = true;
  clearTimeout(recount);
  void read()
    .catch((error: unknown) => {
      counted = null;
      throw error;
    })
    .finally(() => {
      reading = false;
      if (counted?.outdated) recount = setTimeout(refreshLive, isCounting() ? 0 : OUTDATED_MS);
    });
}

useStage.subscribe(
  (now, before) => (now.view !== before.view || now.overview !== before.overview) && refreshLive(),
);
usePictures.subscribe((now, before) => now.memory !== before.memory && refreshLive());
