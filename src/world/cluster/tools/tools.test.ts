import { describe, expect, it } from 'vitest';
import { Bed, portsFrom, SECOND } from '../bed.test-helpers';
import { parseTool } from './call';
import { splitSlots } from './create';

const SIX = portsFrom(6379, 6)
  .map((port) => `127.0.0.1:${port}`)
  .join(' ');
const THIRDS = { 6379: '0-5460', 6380: '5461-10922', 6381: '10923-16383' };

describe('create', () => {
  it('C1: splits the slots, numbers the epochs and pairs the replicas', () => {
    const bed = new Bed(6);
    expect(bed.ask(6379, 'GET a')).toBe('CLUSTERDOWN Hash slot not served');
    const { ok, text } = bed.tool(`create ${SIX} --cluster-replicas 1 --cluster-yes`);
    expect(ok).toBe(true);
    expect(text.split('\n').filter((line) => !/^([MS]: | {3}|\.*$)/.test(line))).toEqual([
      '>>> Performing hash slots allocation on 6 nodes...',
      'Master[0] -> Slots 0 - 5460',
      'Master[1] -> Slots 5461 - 10922',
      'Master[2] -> Slots 10923 - 16383',
      'Adding replica 127.0.0.1:6383 to 127.0.0.1:6379',
      'Adding replica 127.0.0.1:6384 to 127.0.0.1:6380',
      'Adding replica 127.0.0.1:6382 to 127.0.0.1:6381',
      '>>> Trying to optimize slaves allocation for anti-affinity',
      '[WARNING] Some slaves are in the same host as their master',
      '>>> Nodes configuration updated',
      '>>> Assign a different config epoch to each node',
      '>>> Sending CLUSTER MEET messages to join the cluster',
      'Waiting for the cluster to join',
      '>>> Performing Cluster Check (using node 127.0.0.1:6379)',
      '[OK] All nodes agree about slots configuration.',
      '>>> Check for open slots...',
      '>>> Check slots coverage...',
      '[OK] All 16384 slots covered.',
    ]);
    expect(text).toContain(`M: ${bed.id(6379)} 127.0.0.1:6379\n   slots:[0-5460] (5461 slots) master\n`);
    bed.wait(4 * SECOND);
    const { nodes, currentEpoch, state } = bed.view(6379);
    expect([bed.slots(), currentEpoch, state]).toEqual([THIRDS, 6, 'ok']);
    expect(nodes.slice(0, 3).map(({ configEpoch }) => configEpoch)).toEqual([1, 2, 3]);
    expect(new Set(nodes.slice(3).map(({ master }) => master))).toEqual(new Set([6379, 6380, 6381]));
  });

  it('shows its plan, and changes nothing, until it is told yes', () => {
    const bed = new Bed(6);
    expect(bed.tool(`create ${SIX} --cluster-replicas 1`).text).toMatch(
      /Can I set the above.*\n# .*--cluster-yes/,
    );
    expect(bed.tool(`create ${SIX} --cluster-replicas 2`).text).toContain('At least 9 nodes are required.');
    expect(bed.tool('create 127.0.0.1:7000').text).toMatch(/7000: Connection refused\n# .* ports 6379, 6380/);
    expect(bed.slots()).toEqual({});
  });

  it('covers every slot once for any number of masters', () => {
    for (let masters = 3; masters <= 100; masters++) {
      const ends = splitSlots(masters).flat();
      expect([ends[0], ends.at(-1)]).toEqual([0, 16_383]);
      for (const [first, last] of splitSlots(masters))
        expect(Math.abs(last - first + 1 - 16_384 / masters)).toBeLessThan(1.1);
    }
  });

  it('makes a settled preset of 30 nodes', () => {
    const { nodes, state } = Bed.formed(30, 1).view(6408);
    expect(state).toBe('ok');
    expect(nodes.slice(15).map(({ master }) => master)).toEqual(portsFrom(6379, 15));
  });
});

describe('resharding', () => {
  it('C11: add-node, then a thousand slots for one new epoch', async () => {
    const bed = Bed.formed(6, 1, 1);
    bed.ask(6379, 'MSET {bar}1 a {bar}2 b');
    expect(bed.tool('move 5061 6380').text).toContain(
      'Moving slot 5061 from 127.0.0.1:6379 to 127.0.0.1:6380: ..',
    );
    expect(bed.view(6380).currentEpoch).toBe(7);

    expect((await bed.toolWithLua('add-node 127.0.0.1:6385 127.0.0.1:6379')).text).toMatch(
      /functions from cluster\n.*FUNCTION LIST.*\n.*FUNCTION RESTORE.*\n>>> Send CLUSTER MEET to node 127.0.0.1:6385 to make it join the cluster.\n\[OK\] New node added correctly.$/,
    );
    bed.wait(6 * SECOND);
    expect(bed.view(6381).nodes.at(-1)).toMatchObject({
      port: 6385,
      role: 'master',
      configEpoch: 0,
      slotCount: 0,
    });

    const started = bed.clock.now;
    const { ok, text } = bed.tool(
      `reshard 6379 --cluster-from all --cluster-to ${bed.id(6385)} --cluster-slots 1000 --cluster-yes`,
    );
    expect(ok).toBe(true);
    expect(bed.clock.now - started).toBeLessThan(3 * SECOND);
    expect(text).toContain(`Resharding plan:\n    Moving slot 5061 from ${bed.id(6380)}\n`);
    expect(text).toContain('… (+991)\nMoving slot 332 from 127.0.0.1:6379 to 127.0.0.1:6385: ');
    expect(bed.slots()[6385]).toBe('0-332 5061 5461-5793 10923-11255');
    expect(bed.view(6385).nodes.at(-1).configEpoch).toBe(8);
    expect(bed.ask(6385, 'MGET {bar}1 {bar}2')).toEqual(['a', 'b']);
  });

  it('rebalances by weight, and removes the node that is left empty', () => {
    const bed = Bed.formed(3, 0);
    expect(bed.tool('rebalance 6379').text).toContain(
      'No rebalancing needed! All nodes are within the 2.00% threshold.',
    );
    expect(bed.tool('del-node 6379 6381').text).toContain('is not empty! Reshard data away');
    bed.tool('rebalance 6379 --cluster-weight 6381=0 --cluster-simulate');
    expect(bed.slots()).toEqual(THIRDS);
    bed.ask(6381, 'SET foo 1');
    expect(bed.tool('rebalance 6379 --cluster-weight 6381=0').ok).toBe(true);
    expect(bed.tool('del-node 6379 6381').ok).toBe(true);
    expect(bed.view(6379).nodes.map(({ slotCount }) => slotCount)).toEqual([8192, 8192]);
    expect([bed.view(6381).nodes.length, bed.ask(6379, 'GET foo')]).toEqual([1, '1']);
  });

  it('adds a replica to the master that has fewest', () => {
    const bed = Bed.formed(6, 1, 1);
    bed.tool('del-node 6379 6383');
    expect(bed.tool('add-node 6385 6379 --cluster-slave').text).toContain(
      'Automatically selected master 127.0.0.1:6380',
    );
    expect(bed.view(6385).nodes.at(-1).master).toBe(6380);
  });

  it('records a slot key by key, and only a few of those that have none', () => {
    const bed = Bed.formed(3, 0);
    bed.ask(6379, 'MSET {bar}1 a {bar}2 b');
    bed.tool('move 5000-5100 6380 --cluster-pipeline 1');
    const steps = bed.desk.frame({ slot: null, key: null }).record.steps.filter(({ slot }) => slot);
    expect([...new Set(steps.map(({ slot }) => slot.slot))]).toEqual([5000, 5001, 5061, 5100]);
    const told = steps
      .filter(({ slot }) => slot.slot === 5061)
      .map(({ port, kind, slot }) => `${port} ${kind} ${slot.holders.map(({ total }) => total).join(':')}`);
    expect(told).toEqual([
      '6380 importing 2:0',
      '6379 migrating 2:0',
      '6379 list 2:0',
      '6379 migrate 1:1',
      '6379 list 1:1',
      '6379 migrate 0:2',
      '6379 list 0:2',
      '6380 node 0:2',
      '6379 node 0:2',
      '6381 node 0:2',
    ]);
  });
});

describe('fix', () => {
  const seeded = () => {
    const bed = Bed.formed(3, 0);
    bed.ask(6379, 'MSET {bar}1 a {bar}2 b');
    return bed;
  };
  const expectMended = (bed, owner) => {
    bed.wait(3 * SECOND);
    expect(bed.tool('check 6379').ok).toBe(true);
    expect(bed.ask(owner, 'MGET {bar}1 {bar}2')).toEqual(['a', 'b']);
  };

  it('mends a migration that was killed half way', () => {
    const bed = seeded();
    const { run } = bed.start('move 5061 6380 --cluster-pipeline 1 --pause 1s &');
    bed.wait(2.5 * SECOND);
    bed.tool('stop');
    expect([run.done, bed.ask(6379, 'DBSIZE'), bed.ask(6380, 'DBSIZE')]).toEqual([true, 1, 1]);
    expect(bed.tool('move 0 6380').text).toContain('*** Please fix your cluster problems before resharding');
    expect(bed.tool('fix 6379').text).toContain('Set as importing in: 127.0.0.1:6380');
    expectMended(bed, 6379);
  });

  it('will not choose between two values of a key unless it is told to replace', () => {
    const bed = seeded();
    bed.ask(6379, 'SET {bar}3 c');
    bed.open(5061, 6379, 6380);
    bed.ask(6380, 'ASKING', 'SET {bar}1 a');
    bed.ask(6379, 'SET {bar}1 newer');
    expect(bed.tool('fix 6379')).toMatchObject({ ok: false, text: expect.stringContaining('    - {bar}1') });
    expect(bed.tool('fix 6379 --cluster-replace').text).toContain('*** Replacing target keys...');
    expectMended(bed, 6379);
  });

  it('covers slots that nobody has, once it is told yes', () => {
    const bed = seeded();
    for (const port of [6379, 6380, 6381]) bed.ask(port, 'CLUSTER DELSLOTS 7 5061');
    expect(bed.tool('fix 6379').text).toMatch(
      /no keys across the cluster:\n\[7\]\nFix these.*\n# .*--cluster-yes/,
    );
    expect(bed.tool('fix 6379 --cluster-yes').text).toContain('>>> Covering slot 5061 with 127.0.0.1:6379');
    expectMended(bed, 6379);
  });

  // So does redis-cli 7.0.15: it takes the slot from the stray key's node before it asks that node to migrate.
  it('finds a stray key when it searches for multiple owners, and cannot bring it back', () => {
    const bed = seeded();
    bed.ask(6379, 'SET {bar}3 c');
    bed.ask(6380, `CLUSTER SETSLOT 5061 IMPORTING ${bed.id(6379)}`);
    bed.migrate(6379, 6380, '{bar}3');
    bed.ask(6380, 'CLUSTER SETSLOT 5061 STABLE');
    expect(bed.tool('fix 6379 --cluster-search-multiple-owners')).toMatchObject({
      ok: false,
      text: expect.stringMatching(
        /5061 has 2 owners.*owner: 127.0.0.1:6379.*MOVED 5061 127.0.0.1:6379\s+Failed to fix multiple owners for slot 5061$/s,
      ),
    });
  });

  it('fails on a slot that two nodes are migrating', () => {
    const bed = seeded();
    bed.ask(6379, `CLUSTER SETSLOT 7 MIGRATING ${bed.id(6381)}`);
    bed.ask(6380, `CLUSTER SETSLOT 7 NODE ${bed.id(6380)}`, 'CLUSTER BUMPEPOCH');
    bed.wait(3 * SECOND);
    bed.ask(6380, `CLUSTER SETSLOT 7 MIGRATING ${bed.id(6381)}`);
    expect(bed.tool('fix 6379')).toMatchObject({
      ok: false,
      text: expect.stringMatching(/can't fix this slot yet.*All 16384 slots covered/s),
    });
  });

  it('leaves the slots of a dead master alone', () => {
    const bed = seeded();
    bed.hosts.get(6381).kill();
    expect(bed.tool('fix 6379 --cluster-yes').text).toContain('with 1 unreachable masters is dangerous');
    expect(bed.slots()).toEqual(THIRDS);
  });

  it('gives up on a node that is cut off', () => {
    const bed = seeded();
    bed.network.links.cut('redis-cli', '6379');
    expect(bed.tool('fix 6379').text).toBe(
      'Could not connect to Redis at 127.0.0.1:6379: Connection timed out',
    );
  });
});

describe('the words of a call', () => {
  const read = (line) => parseTool(line.split(' '));

  it.each([
    'check 127.0.0.1:6379',
    'CHECK localhost:6379',
    'check 127.0.0.1 6379',
    '-c -p 7000 --cluster check 127.0.0.1:6379@16379 --cluster-yes',
  ])('reads %s', (line) => expect(read(line)).toMatchObject({ name: 'check', ports: [6379] }));

  it.each([
    ['reshard 6379', '--cluster-slots 1000 --cluster-to ID --cluster-from all'],
    ['reshard 6379 --cluster-slots 0', 'from 1 to 16384'],
    ['reshard 6379 --cluster-to --cluster-yes', 'ID or port'],
    ['check 192.168.1.5:6379', 'Every node is at 127.0.0.1'],
    ['check 6379 -a secret', 'no password'],
    ['check 6379 --cluster-slots 1', 'does not take --cluster-slots'],
    ['create 6379 6380 6379', 'only once'],
    ['move 5-16384 6380', 'from 0 to 16383'],
    ['backup 6379 /tmp', 'no cluster tool "backup"'],
    ['constructor', 'no cluster tool'],
    ['add-node 6385', 'Wrong number of arguments'],
  ])('refuses %s', (line, cause) => expect(read(line).problem.en).toContain(cause));
});
