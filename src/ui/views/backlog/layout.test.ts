import { expect, it } from 'vitest';
import { frameReplication } from '../../../engine/inspect/replication-frame';
import { Bed, MS, SECOND } from '../../../engine/replication/bed.test-helpers';
import { fit } from '../../kit/drawing/fit';
import { spansWidth } from '../../kit/drawing/shapes';
import { layoutBacklog } from './layout';
import { placesIn, sourceFor } from './places';

const OPTIONS = { width: 570, height: 250, squeeze: 0, details: true };

function scene(replicas = 2) {
  const bed = new Bed();
  const nodes = bed.group(replicas, { 'repl-backlog-size': '16384', 'repl-diskless-sync-delay': '5' });
  const frame = () => ({
    at: bed.clock.now,
    nodes: nodes.map(({ host, port, site }) => {
      const replication = frameReplication(host.latest);
      const { link, role } = replication;
      return {
        port,
        site,
        role,
        replication,
        master: link?.master ?? null,
        state: host.server ? 'up' : 'down',
      };
    }),
  });
  /** Also sees that all of it fits, in both languages. */
  const look = (site = '6379') => {
    const now = frame();
    const source = sourceFor(now, site);
    const drawings = ['en', 'zh'].map((language) => layoutBacklog(now, source, '', { ...OPTIONS, language }));
    for (const { items, width } of drawings) {
      expect(width).toBeLessThanOrEqual(OPTIONS.width + 0.01);
      for (const { data, labels, title, width } of items.filter((item) => item.data.stop)) {
        expect(labels.map(({ spans }) => spans[0].text).join(' '), data.stop).toBe(title.trim());
        for (const { spans } of labels) expect(spansWidth(spans)).toBeLessThan(width);
      }
    }
    const { items } = drawings[0];
    return {
      source: source.port,
      standings: placesIn(now, source).map(({ standing }) => standing),
      tones: items.findLast(({ data }) => data.replica)?.cells.map(({ tone }) => tone),
      stops: items.filter(({ data }) => data.stop).map(({ data }) => data.tone),
    };
  };
  const write = (kilobytes) => {
    nodes[0].run(`SET k ${'x'.repeat(kilobytes * 1000)}`);
    bed.wait(MS);
  };
  return { bed, nodes, frame, look, write };
}

it('follows a replica out of the backlog, and through the full sync that results', () => {
  const { bed, nodes, look, write } = scene();
  const [master, , replica] = nodes;
  write(1);
  expect(look()).toMatchObject({
    standings: ['level', 'level'],
    stops: ['plain', 'removed', 'empty', 'current'],
  });
  bed.cut(master, replica);
  write(50);
  expect(look()).toMatchObject({ standings: ['level', 'behind'], tones: ['new', 'visited'] });
  // The master has not heard that the connection is gone.
  replica.run('CLIENT KILL TYPE master');
  expect(look()).toMatchObject({ standings: ['level', 'lapsed'], tones: ['new', 'removed', 'structure'] });
  bed.heal();
  bed.wait(SECOND);
  expect(look()).toMatchObject({
    standings: ['level', 'waiting'],
    stops: ['plain', 'new', 'removed', 'current'],
  });
});

it.each([7, 12])('keeps the decision in sight with %i replicas', (replicas) => {
  const now = scene(replicas).frame();
  const stage = { width: 774, height: 325 };
  const layout = (room) =>
    layoutBacklog(now, sourceFor(now, ''), '', { ...room, language: 'en', details: true });
  const { camera, drawing } = fit(layout, stage);
  const inSight = drawing.items.filter(
    ({ y, height }) => camera.y + (y + height) * camera.scale <= stage.height,
  );
  expect(inSight.filter(({ data }) => data.stop)).toHaveLength(4);
  expect(inSight.filter(({ data }) => data.replica).length).toBeGreaterThanOrEqual(7);
});

it('turns to the new master, and tells who may go on with it', () => {
  const { bed, nodes, look, write } = scene();
  const [master, promoted, sibling] = nodes;
  write(1);
  bed.cut(master, promoted);
  write(1);
  master.host.kill();
  promoted.run('REPLICAOF NO ONE');
  bed.cut(promoted, sibling);
  sibling.run('REPLICAOF 127.0.0.1 6380');
  expect(look()).toMatchObject({ source: 6380, standings: ['ahead'], stops: [] });
  bed.heal();
  bed.wait(SECOND);
  expect(look('6381').stops).toEqual(['plain', 'removed', 'empty', 'current']);
});

it('shows a short break as bytes that the backlog still has', () => {
  const { bed, nodes, look, write } = scene();
  const [master, , replica] = nodes;
  write(1);
  bed.cut(master, replica);
  replica.run('CLIENT KILL TYPE master');
  write(1);
  expect(look()).toMatchObject({ standings: ['level', 'away'], tones: ['new', 'structure'] });
  bed.heal();
  bed.wait(SECOND);
  expect(look()).toMatchObject({ standings: ['level', 'level'], stops: ['plain', 'new', 'new', 'current'] });
});
