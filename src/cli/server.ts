import { randomInt } from 'node:crypto';
import { createServer, type Socket } from 'node:net';
import { bytes } from '../engine/data/bytes';
import { DEFAULT_PROFILE } from '../engine/machine/profile';
import { arrange } from '../world/files/arrange';
import { World } from '../world/world';
import { EXIT } from './failure';
import { openFiles } from './files';
import { listen, LOOPBACK } from './listen';
import type { NodeOptions } from './options';
import { WallClock } from './wall-clock';

/**
 * A client with this many bytes of replies unread is not read from until it catches up. The mark is high
 * because many clients write a whole pipeline before they read anything, and would wait for ever.
 */
const MAX_UNREAD = 128 * 1024 * 1024;

/** Joins a real connection to a simulated one, with no delay between them. */
function bridge(outside: Socket, world: World, wall: WallClock): void {
  // A reset or a broken pipe is followed by `close`, which is all that the server needs to hear.
  outside.on('error', () => {});
  wall.act(() => {
    const inside = world.network.connect(world.port, 0, `${outside.remoteAddress}:${outside.remotePort}`);
    if (!inside) return void outside.destroy();
    inside.onData = (data) => {
      if (!outside.writable) return;
      outside.write(data, 'latin1');
      if (outside.writableLength > MAX_UNREAD) outside.pause();
    };
    inside.backlog = () => outside.writableLength;
    inside.onClose = (abrupt) => (abrupt ? outside.destroy() : outside.destroySoon());
    outside.on('data', (data) => wall.act(() => inside.send(bytes(data.toString('latin1')))));
    outside.on('drain', () => outside.resume());
    outside.on('close', () => wall.act(() => inside.close()));
  });
}

/** Puts the world's node on a loopback port, on the wall clock, until it shuts down or the process is ended. */
export async function serveNodes({
  port: asked,
  seed = randomInt(2 ** 32),
  settings,
  load,
}: NodeOptions): Promise<void> {
  const options = { seed, profile: DEFAULT_PROFILE, settings, modelCost: false };
  const opened = load.length > 0 ? await openFiles(load, { ...options, startDate: Date.now() }) : null;
  const listener = createServer({ noDelay: true });
  const port = await listen(listener, asked);
  try {
    const world = new World({ ...options, startDate: Date.now(), port });
    const arranged = opened && arrange(opened.files, settings);
    if (arranged && 'paths' in arranged) world.install(arranged, null);
    world.host.onExit = () => {
      if (world.host.ending?.how !== 'shutdown') process.exitCode = EXIT.failed;
      listener.close();
    };
    const wall = new WallClock(world.clock);
    listener.on('connection', (socket) => bridge(socket, world, wall));
  } catch (error) {
    listener.close();
    throw error;
  }
  if (opened?.report.data) {
    const { keys, expired, expiredToday } = opened.report.data;
    console.error(
      `redscope: keys loaded: ${keys - expiredToday}; keys that had expired by today: ${expired + expiredToday}`,
    );
  }
  console.log(
    `Redscope (Redis ${DEFAULT_PROFILE.release}, seed ${seed}): ready to accept connections on ${LOOPBACK}:${port}`,
  );
}
