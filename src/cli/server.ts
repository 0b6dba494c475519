import { randomInt } from 'node:crypto';
import { createServer, type Socket } from 'node:net';
import { bytes } from '../engine/data/bytes';
import { DEFAULT_PROFILE } from '../engine/machine/profile';
import { World } from '../world/world';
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

/** Puts the world's node on a loopback port, on the wall clock, until the process is ended. */
export async function serveNodes({
  port: asked,
  seed = randomInt(2 ** 32),
  settings,
}: NodeOptions): Promise<void> {
  const listener = createServer({ noDelay: true });
  const port = await listen(listener, asked);
  try {
    const world = new World({
      seed,
      startDate: Date.now(),
      profile: DEFAULT_PROFILE,
      port,
      settings,
      modelCost: false,
    });
    const wall = new WallClock(world.clock);
    listener.on('connection', (socket) => bridge(socket, world, wall));
  } catch (error) {
    listener.close();
    throw error;
  }
  console.log(
    `Redscope (Redis ${DEFAULT_PROFILE.release}, seed ${seed}): ready to accept connections on ${LOOPBACK}:${port}`,
  );
}
