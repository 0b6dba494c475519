import { expect, test } from 'vitest';
import { TestCluster } from '../../../engine/cluster/testing';
import { fit } from '../../kit/drawing/fit';
import { spansWidth } from '../../kit/drawing/shapes';
import { observersOf, slotInQuestion } from './beliefs';
import { layoutMatrix } from './matrix';

const STAGE = { width: 774, height: 326 };

function draw(cluster, language = 'en') {
  const nodes = cluster.ports.map((port) => ({
    port,
    state: cluster.host(port).server ? 'up' : 'down',
    cluster: cluster.view(port),
  }));
  const observers = observersOf({ nodes });
  const { events } = cluster;
  const scene = {
    at: cluster.clock.now,
    observers,
    slot: slotInQuestion(observers, events),
    event: events.at(-1),
  };
  return fit((room) => layoutMatrix(scene, { ...room, language }), STAGE);
}

const shown = (cluster, name) => draw(cluster).drawing.items.flatMap(({ data }) => data?.[name] ?? []);

function runTo(cluster, kind) {
  while (!cluster.events.some((event) => event.kind === kind)) cluster.clock.runNext();
}

test('it follows a failover from the first suspicion to the last node that hears of the winner', () => {
  const cluster = new TestCluster().form();
  expect(shown(cluster, 'opinion')).toEqual([]);
  cluster.host(7001).kill();
  runTo(cluster, 'cluster.pfail');
  expect(shown(cluster, 'opinion').sort((a, b) => a.localeCompare(b))).toEqual([
    'pfail',
    'waiting',
    'waiting',
    'waiting',
    'waiting',
  ]);
  runTo(cluster, 'cluster.promoted');
  expect(shown(cluster, 'opinion')).toEqual(Array(5).fill('fail'));
  expect(shown(cluster, 'election')).toEqual(['votes for 7004', 'votes for 7004', 'won: 2 votes']);
  expect(shown(cluster, 'owner')).toEqual(['7001 @2', '7001 @2', '7001 @2', '7004 @7', '7001 @2']);
  cluster.wait(1);
  expect(shown(cluster, 'owner')).toEqual(Array(5).fill('7004 @7'));
});

test.each([3, 6, 15])('%i shards fit the smallest stage, with all text inside its box', (shards) => {
  const cluster = new TestCluster().form(shards);
  cluster.host(7000).kill();
  runTo(cluster, 'cluster.electionPlanned');
  for (const language of ['en', 'zh']) {
    const { camera, drawing } = draw(cluster, language);
    expect(drawing.width * camera.scale).toBeLessThanOrEqual(STAGE.width);
    expect(drawing.height * camera.scale).toBeLessThanOrEqual(STAGE.height);
    const overflowing = drawing.items.filter(({ labels, width }) =>
      labels.some(({ spans }) => spansWidth(spans) > width + 1),
    );
    expect(overflowing.map(({ id }) => id)).toEqual([]);
  }
});
