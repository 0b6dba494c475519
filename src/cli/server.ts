import { randomInt } from 'node:crypto';
import { createServer, type Server } from 'node:net';
import { ALL_HANDLERS } from '../engine/commands/all';
import { buildOf } from '../engine/machine/profile';
import type { GivenFile, Topology } from '../world/api';
import { arrange } from '../world/files/arrange';
import { choose } from '../world/files/choose';
import { MASTER_NAME, PRESET_PORTS } from '../world/network/presets';
import { dataNodes, distribute, TO_REJOIN } from '../world/network/reconfigure';
import type { Node } from '../world/machines/node';
import { World } from '../world/machines/world';
import { prepare } from '../world/run/prepare';
import { bridge } from './bridge';
import { EXIT, Failure } from './failure';
import { openFiles } from './files';
import { listen, LOOPBACK } from './listen';
import { followLog } from './log';
import { highestPort, type NodeOptions } from './options';
import { WallClock } from './wall-clock';
import { titleOf } from '../engine/machine/profile';

const MAX_ATTEMPTS = 200;

const newListener = (): Server => createServer({ noDelay: true, allowHalfOpen: true });

/** Returns the first port. If the system is to pick it, that is tried again until the others are free too. */
async function listenOnAll(listeners: Server[], asked: number, topology: Topology): Promise<number> {
  for (let attempt = 1; ; attempt++) {
    try {
      const port = await listen(listeners[0]!, asked);
      if (port > highestPort(topology))
        throw new Failure('found no free ports; choose one with --port', EXIT.failed);
      for (const [index, offset] of PRESET_PORTS[topology].entries())
        if (index > 0) await listen(listeners[index]!, port + offset);
      return port;
    } catch (error) {
      for (const listener of listeners) listener.close();
      if (asked !== 0 || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}

/** Puts the world's nodes on loopback ports, on the wall clock, until all have shut down or the process is ended. */
export async function serveNodes({
  port: asked,
  seed = randomInt(2 ** 32),
  settings,
  load,
  version,
  topology = 'single',
}: NodeOptions): Promise<void> {
  const opened = load.length > 0 ? await openFiles(load, settings, version, topology) : null;
  const options = {
    seed,
    profile: buildOf(opened?.report.version ?? version ?? '7.0'),
    settings,
    modelCost: false,
  };
  await prepare({ ...options, topology });
  const listeners = PRESET_PORTS[topology].map(newListener);
  const port = await listenOnAll(listeners, asked, topology);
  const moveTo = async (wanted: number): Promise<boolean> => {
    const [old, next] = [listeners[0]!, newListener()];
    for (const accept of old.listeners('connection')) next.on('connection', accept as () => void);
    if (!(await listen(next, wanted).catch(() => null))) return false;
    old.close();
    listeners[0] = next;
    return true;
  };
  // Nodes that restart on someone's files are given time, before the present, to find each other again.
  const lead = opened && topology !== 'single' ? TO_REJOIN : 0;
  let nodes: Node[];
  try {
    const world = new World({
      ...options,
      startDate: Date.now() - lead / 1000,
      port,
      preset: topology,
      handlers: ALL_HANDLERS,
      // In a topology, the others would go on looking for a node at its old port.
      outside: { pid: process.pid, moveTo: topology === 'single' ? moveTo : undefined },
    });
    followLog(world, (line) => process.stderr.write(line));
    if (opened) install(world, opened.files);
    world.clock.runUntil(lead);
    nodes = [...world.nodes.values()];
    nodes.forEach(({ host }, index) => {
      host.onExit = () => {
        if (host.ending?.how !== 'shutdown') process.exitCode = EXIT.failed;
        listeners[index]!.close();
      };
    });
    const wall = new WallClock(world.clock);
    nodes.forEach((node, index) =>
      listeners[index]!.on('connection', (socket) => bridge(socket, world.network, node.port, wall)),
    );
  } catch (error) {
    for (const listener of listeners) listener.close();
    throw error;
  }
  if (opened?.report.data) {
    const { keys, expired, expiredToday } = opened.report.data;
    console.error(
      `redscope: keys loaded: ${keys - expiredToday}; keys that had expired by today: ${expired + expiredToday}`,
    );
  }
  const ready = `Redscope (${titleOf(options.profile.release)}, seed ${seed}): ready to accept connections on ${LOOPBACK}:${port}`;
  const roles = nodes.map((node) => `  ${LOOPBACK}:${node.port} ${describeRole(node)}`);
  console.log([ready, ...(nodes.length > 1 ? roles : [])].join('\n'));
}

function install(world: World, files: GivenFile[]): void {
  const { commandLine, company, first } = world;
  const arranged = arrange(
    choose(files, commandLine).used,
    commandLine,
    world.server.machine.profile,
    company,
  );
  if ('problem' in arranged) throw new Failure(arranged.problem.en, EXIT.failed);
  const others = arranged.shared ? dataNodes(world).filter((node) => node !== first) : [];
  if (arranged.shared) distribute(world, arranged.shared);
  for (const { host } of others) host.kill();
  world.install(arranged, null);
  for (const node of others) node.start([]);
}

function describeRole({ kind, master }: Node): string {
  if (kind === 'sentinel') return `Sentinel of ${MASTER_NAME}`;
  return master === null ? 'master' : `replica of ${master}`;
}
