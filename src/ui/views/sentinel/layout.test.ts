import { expect, test } from 'vitest';
import { frameSentinel } from '../../../engine/inspect/sentinel-frame';
import { Deployment, MASTER } from '../../../engine/sentinel/testing';
import { layoutSentinels } from './layout';
import { focusOf, watchersOf } from './watchers';

function draw(d, { language = 'en', chosen = null, width = 740 } = {}) {
  const nodes = d.sentinels.map((port) => {
    const { latest, server } = d.host(port);
    return {
      port,
      site: String(port),
      name: `S${port - 26_378}`,
      state: server ? 'up' : 'down',
      sentinel: frameSentinel(latest),
    };
  });
  const watchers = watchersOf({ nodes }, 'mymaster');
  const scene = { at: d.clock.now, watchers, focus: focusOf(watchers, chosen), onChoose: () => {} };
  const { items } = layoutSentinels(scene, { width, height: 310, squeeze: 0, language, details: false });
  const words = (item) => item.labels.flatMap(({ spans }) => spans.map(({ text }) => text));
  return { items, words, at: (id) => words(items.find((item) => item.id === id)) };
}

test('it follows a failover from the timers to the rule that chose the replica', () => {
  const d = Deployment.settled({ replicas: ['', 'replica-priority 10', 'replica-priority 0'] });
  expect(draw(d).at('26379/silence')).toEqual(['6379 answers']);
  d.kill(MASTER);
  d.wait(2600);
  expect(draw(d).at('26379/silence')[0]).toMatch(/^6379: 2\.[56] s, limit 5 s$/);

  const { site } = d.until('sentinel.selected');
  const { at, items } = draw(d);
  expect(at(`${site}/agree`)).toEqual([expect.stringMatching(/^[23] so far, needs 2$/), 'ODOWN']);
  expect(at(`${site}/votes`)).toEqual(['3 votes, needs 2', 'WON']);
  expect(items.filter(({ data }) => data?.tone === 'current').map(({ id }) => id)).toEqual([
    'send_slaveof_noone',
  ]);
  expect(items.flatMap(({ data }) => (data?.candidate ? [data] : []))).toEqual([
    { candidate: 6381, chosen: true, rule: 'priority' },
    { candidate: 6380, chosen: false, rule: 'priority' },
    { candidate: 6382, chosen: false, rule: 'priority', excluded: 'priorityZero' },
  ]);

  d.wait(5000);
  expect(draw(d).at('candidate/6381')).toContain('✓ chosen');
  d.wait(30_000);
  expect(draw(d).at('candidate/6380')).toContain('first in line');
});

test('a lone Sentinel shows a quorum without a majority', () => {
  const d = Deployment.settled({ quorum: 1 });
  d.kill(26_380, 26_381, MASTER);
  d.wait(6000);
  const { at } = draw(d);
  expect([at('26379/agree'), at('26379/votes')]).toEqual([
    ['1 so far, needs 1', 'ODOWN'],
    ['1 vote, needs 2'],
  ]);
  expect(at('26380')).toContain('Not running');
  d.until('sentinel.wait');
  expect(draw(d).at('26379/doing')).toEqual(['may stand in 6 min', 'Holding off']);
});

test.each(['en', 'zh'])('no words are cut at any event of a failover in %s', (language) => {
  const d = Deployment.settled();
  const cut = new Set();
  d.network.onEvent = () => {
    const { items, words } = draw(d, { language, width: 700 });
    for (const text of items.flatMap(words))
      if (text.endsWith('…') && !/^[\da-f]{8}…|for…$/.test(text)) cut.add(text);
  };
  d.kill(MASTER);
  d.wait(9000);
  expect(d.belief(26_379).port).not.toBe(MASTER);
  expect([...cut]).toEqual([]);
});
