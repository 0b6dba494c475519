import { expect, test } from 'vitest';
import { Random } from '../../engine/machine/random';
import { eventsOf, printed, reopen, see, start } from '../session.test-helpers';

const SEEDS = Number(process.env.REDSCOPE_SEEDS ?? 4);
const TOPOLOGIES = ['single', 'replicas', 'sentinel', 'cluster'];
const VERSIONS = ['7.0', '6.2', '7.2'];

/** `P` is a port, `T` any target and `N` a number. */
const LINES =
  `:crash T|:powercut T|:pause T|:resume T|:resume|:restart T|:restart P fresh|:restart|:isolate T|:heal|:heal T
:partition T -> T|:link T delay Nms|:link bandwidth Nkb|:add node|:add replica|:add sentinel|:add cluster|:remove P
:host rack P P|:connect P|:connect P|:app|:app port P|:app off|:traffic rate 20|:traffic off|:wait N00ms|:wait Ns|:disconnect
SET kN N|GET kN|:on P ROLE|:send BLPOP q N|WAIT 1 N00|:crowd 2 INCR n|REPLICAOF NO ONE|REPLICAOF 127.0.0.1 P|SHUTDOWN NOSAVE
FLUSHALL|SWAPDB 0 1|DEBUG SLEEP 0.N|:cluster check P|:cluster move N P &|:pipeline SET a 1 ; GET a|:disk full|:disk ok`.split(
    /[|\n]/,
  );

test.each(Array.from({ length: SEEDS }, (_, seed) => seed))(
  'any lines in any order replay alike (seed %i)',
  async (seed) => {
    const random = new Random(seed, 'lines');
    const pick = (items) => items[random.below(items.length)];
    const { session, run, submit, advance } = await start(0, {
      seed,
      topology: TOPOLOGIES[seed % 4],
      version: VERSIONS[seed % 3],
    });
    session.setMilestones(['resync', 'vote']);
    const typed = [];
    for (let count = 0; count < 40; count++) {
      const ports = (await see(session, 'network')).nodes.map(({ port }) => port);
      const values = { P: ports, T: [...ports, 'app', 'rack'], N: [1, 2, 3, 6] };
      const [client, line] = [
        pick([1, 2, 3]),
        pick(LINES).replace(/(?<![A-Z])[PTN](?![A-Z])/g, (name) => pick(values[name])),
      ];
      typed.push(`:client ${client}`, line);
      expect(printed(await submit(line, client)), typed.join('\n')).not.toMatch(/Internal error/);
      expect(printed(await advance(pick([0, 0, 300_000]))), typed.join('\n')).not.toMatch(/Internal error/);
    }
    const state = async (world) => [await see(world, 'network'), await eventsOf(world)];
    // A replay records only its last stretch, and so knows nothing of what a cut has held back for longer.
    const comparable = ([frame, events]) => ({ ...frame, messages: null, events });
    expect(comparable(await state((await reopen(run)).session)), typed.join('\n')).toEqual(
      comparable(await state(session)),
    );
  },
);
