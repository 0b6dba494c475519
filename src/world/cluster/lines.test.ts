/** The tools as lines of a run. */
import { expect, it } from 'vitest';
import { Session } from '../session';
import { printed, reopen, see } from '../session.test-helpers';

async function start(topology) {
  const session = new Session({ now: () => 0, pause: async () => {} });
  const { run } = await session.create({ seed: 3, startDate: Date.UTC(2024, 0, 1), topology });
  const ask = async (text) => {
    const update = await session.submit(1, text);
    run.lines.push(...update.lines);
    run.now = update.status.now;
    return printed(update);
  };
  return { session, run, ask };
}

const sight = async (session) => [
  await see(session, 'network'),
  await see(session, 'slots', { slot: 5061, key: null }),
];

it('takes the lines of a tutorial, with their prompts and continuations', async () => {
  const { ask } = await start('single');
  for (const port of [7000, 7001, 7002]) await ask(`$ redis-server --port ${port} --cluster-enabled yes`);
  const create =
    '$ ./redis-cli --cluster create 127.0.0.1:7000 127.0.0.1:7001 \\\r\n127.0.0.1:7002 --cluster-replicas 0';
  expect(await ask(create)).toContain('run the line again with --cluster-yes');
  expect(await ask(`${create} --cluster-yes`)).toContain('[OK] All 16384 slots covered.');
  expect(await ask('redis-cli --cluster del-node 127.0.0.1:7000 `<node-id>`')).toContain('angle brackets');
  expect(await ask('redis-cli --cluster reshard 127.0.0.1:7000')).toContain('--cluster-slots 1000');
  expect(await ask(':wait 3s\nredis-cli -c -p 7000 set foo bar')).toContain(
    '-> Redirected to slot [12182] located at 127.0.0.1:7002\nOK',
  );
});

it('replays a reshard that a crash met half way, whether or not it was looked at', async () => {
  const { session, run, ask } = await start('cluster');
  await ask(':app rate 50\nMSET {bar}1 a {bar}2 b {bar}3 c');
  await ask(':cluster move 5060-5062 6380 --cluster-pipeline 1 --pause 100ms &\n:wait 400ms');
  const [, { slot }] = await sight(session);
  expect(slot.holders.map(({ total }) => total)).toEqual([2, 1]);
  expect(await ask(':crash 6380\n:wait 10s')).toContain('IOERR');
  const replayed = (await reopen(run)).session;
  expect(await sight(replayed)).toEqual(await sight(session));
});
