import { expect, it } from 'vitest';
import { Bed, plain, request, SECOND } from './bed.test-helpers';

function connect(bed) {
  const client = bed.desk.client(bed.network.station('app'), [6379]);
  bed.wait(1000);
  const send = (line) => {
    let answer;
    client.send(request(line)[1], request(line), (result, port) => (answer = [plain(result), port]));
    bed.until(() => answer);
    return answer;
  };
  const path = () =>
    bed.desk
      .frame({ slot: null, key: null })
      .journeys[0].hops.map(({ port, outcome }) => `${port} ${outcome}`);
  return { client, send, path };
}

it('goes straight to the owner, and learns from MOVED but not from ASK', () => {
  const bed = Bed.formed(3, 0);
  const { client, send, path } = connect(bed);
  expect([send('SET foo 1'), path()]).toEqual([['OK', 6381], ['6381 reply']]);

  bed.open(12_182, 6381, 6380);
  bed.migrate(6381, 6380, 'foo');
  expect([send('GET foo'), path(), client.cache.get(12_182)]).toEqual([
    ['1', 6380],
    ['6381 ASK', '6380 reply'],
    6381,
  ]);

  for (const port of [6380, 6381]) bed.ask(port, `CLUSTER SETSLOT 12182 NODE ${bed.id(6380)}`);
  bed.tool('move 0-9 6380');
  expect([send('GET foo'), path(), client.cache.get(12_182)]).toEqual([
    ['1', 6380],
    ['6381 MOVED', '6380 reply'],
    6380,
  ]);
  bed.wait(SECOND);
  expect(client.cache.get(9)).toBe(6380);
});

it('tries again while the keys of one command are on two nodes', () => {
  const bed = Bed.formed(3, 0);
  const { send, path } = connect(bed);
  send('MSET {bar}1 a {bar}2 b');
  bed.start('move 5061 6380 --cluster-pipeline 1 --pause 100ms');
  bed.wait(250_000);
  expect(send('MGET {bar}1 {bar}2')).toEqual([['a', 'b'], 6380]);
  expect(path()[0]).toBe('6379 TRYAGAIN');
});

it('finds the new master after a failover, though its only seed has died', () => {
  const bed = Bed.formed(6, 1);
  const { send } = connect(bed);
  send('SET bar 1');
  bed.wait(SECOND);
  bed.hosts.get(6379).kill();
  bed.wait(12 * SECOND);
  const answers = Array.from({ length: 3 }, () => (bed.wait(SECOND), send('GET bar')));
  expect([answers[0], answers[2]]).toEqual([
    ['refused', 6379],
    ['1', 6382],
  ]);
});
