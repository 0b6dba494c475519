import { expect, test } from 'vitest';
import { TestCluster } from '../../../engine/cluster/testing';
import { expectTidy, ROOMS } from '../board/tidy.test-helpers';
import { observersOf } from './beliefs';
import { layoutCircle } from './circle';

const name = (port) => String.fromCharCode(65 + port - 7000);

/** Also sees that it is tidy in every room. */
function draw(cluster) {
  const nodes = cluster.ports.map((port) => ({
    port,
    state: cluster.host(port).server ? 'up' : 'down',
    cluster: cluster.view(port),
  }));
  const scene = { at: cluster.clock.now, observers: observersOf({ nodes }), events: cluster.events, name };
  for (const room of ROOMS) expectTidy(layoutCircle(scene, room), room);
  const { items } = layoutCircle(scene, ROOMS[0]);
  return {
    headline: items[0].labels[0].spans[0].text,
    remarks: items.flatMap(({ data }) => data?.remark ?? []),
    says: items.at(-1).data.says,
  };
}

function drawAt(cluster, kind) {
  while (!cluster.events.some((event) => event.kind === kind)) cluster.clock.runNext();
  return draw(cluster);
}

test('suspicion spreads, becomes a verdict, and ends in a new master', () => {
  const cluster = new TestCluster().form();
  cluster.wait(1);
  expect(draw(cluster)).toMatchObject({ headline: expect.stringContaining('All is well'), remarks: [] });
  cluster.host(7001).kill();
  expect(draw(cluster).headline).toBe('B has gone silent');
  expect(drawAt(cluster, 'cluster.pfail').remarks.filter((words) => words === 'suspects B')).toHaveLength(1);
  expect(drawAt(cluster, 'cluster.report')).toMatchObject({
    headline: expect.stringMatching(/^[12] of 3 masters/),
    says: 'doubt',
  });
  expect(drawAt(cluster, 'cluster.failHeard')).toMatchObject({
    headline: 'Most masters agree: B has failed',
    says: 'fail',
  });
  expect(drawAt(cluster, 'cluster.voteGranted')).toMatchObject({
    headline: 'E asks for votes to replace B',
    says: 'vote',
  });
  expect(drawAt(cluster, 'cluster.promoted').remarks).not.toContain('accepts E');
  cluster.wait(1);
  expect(draw(cluster)).toMatchObject({
    headline: 'E has replaced B',
    remarks: ['accepts E', 'accepts E', 'accepts E', 'won epoch 7', 'accepts E'],
  });
});

test.each([4, 6, 15])('%i shards stay tidy through a failure', (shards) => {
  const cluster = new TestCluster().form(shards);
  cluster.host(7000).kill();
  expect(drawAt(cluster, 'cluster.pfail').remarks).toContain('suspects A');
  expect(drawAt(cluster, 'cluster.failHeard').says).toBe('fail');
});
