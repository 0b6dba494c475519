import { expect, test } from 'vitest';
import { see, start } from '../session.test-helpers';

async function play(topology) {
  const { session, submit } = await start(0, { topology });
  return async (lines) => {
    await submit(lines);
    return see(session, 'network');
  };
}

test.each(['sentinel', 'cluster'])(
  'typed writes behind a cut are counted until they go, in %s',
  async (topology) => {
    const after = await play(topology);
    // The slot of `b` is the first master's. Pings and the frame of a transaction move the offset too.
    const cut = await after(
      'SET b 0\n:wait 1s\n:isolate 6379\nINCR b\nMULTI\nINCR b\nINCR b\nEXEC\nPUBLISH news 1\n:wait 1s',
    );
    expect(cut.nodes[0].writes).toMatchObject({ unshared: 3, doomed: 0, successor: null });
    expect(cut.nodes.find(({ master }) => master === 6379).writes).toMatchObject({ behind: 3, doomed: 0 });

    const [old, ...others] = (await after(':wait 20s')).nodes;
    expect(old.writes).toMatchObject({ doomed: 3, dropped: null });
    expect(others.find(({ port }) => port === old.writes.successor).role).toBe('master');
    expect(others.filter(({ writes }) => writes?.doomed)).toEqual([]);

    const healed = await after(':heal\n:wait 30s');
    expect(healed.nodes[0].writes).toMatchObject({ unshared: 0, doomed: 0, dropped: { count: 3 } });
  },
);

test('two masters made by hand each have their own writes, and neither is doomed', async () => {
  const after = await play('replicas');
  const { nodes } = await after(
    ':isolate 6379\nSET a 1\n:on 6380 REPLICAOF NO ONE\n:on 6380 SET b 1\n:on 6380 SET c 1',
  );
  expect(nodes.map(({ writes }) => [writes.unshared, writes.doomed])).toEqual([
    [1, 0],
    [2, 0],
    [0, 0],
  ]);
});

test('the application’s writes are doomed while the old master has them, and lost afterwards', async () => {
  const after = await play('sentinel');
  const { app, nodes } = await after(
    ':app rate 5\n:wait 1s\n:isolate 6379 app\n:wait 20s\n:app off\n:wait 1s',
  );
  expect(app.ledger.lost).toBeGreaterThanOrEqual(100);
  expect([app.ledger.doomed, nodes[0].writes.doomed]).toEqual([app.ledger.lost, app.ledger.lost]);
  expect((await after(':heal\n:wait 30s')).app.ledger).toMatchObject({ lost: app.ledger.lost, doomed: 0 });
});

test('a snapshot on a slow link shows how far it has come', async () => {
  const after = await play('replicas');
  const transfer = async (lines) => (await after(lines)).nodes[3].replication.link.transfer;
  const early = await transfer('DEBUG POPULATE 700\n:add replica\n:link 6379 6382 bandwidth 1kb\n:wait 10s');
  const later = await transfer(':wait 2s');
  expect(early.received).toBeGreaterThan(2000);
  expect(later.received - early.received).toBeCloseTo(2048, -2);
  expect(later.total).toBeGreaterThan(later.received);
});
