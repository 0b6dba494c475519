/** Redscope's `--cluster` tools on its own nodes must print what `redis-cli` prints on real ones. */
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Bed, plain, portsFrom, request, SECOND } from '../src/world/cluster/bed.test-helpers';
import { freePort, hasRedis, startRedis } from './real-redis';

const NODES = ['A', 'B', 'C', 'D'];

/** `A` is a node's address, `<A>` its ID and `#A` its port. A line that starts with a node is a command to it. */
const SCRIPT = `
create A B --cluster-yes
create A B C --cluster-yes
settle
A: MSET {bar}1 a {bar}2 b {bar}3 c
A: MSET {b}1 a {b}2 b
check B
create A B C --cluster-yes
add-node D A
settle
reshard A --cluster-from <A>,<C> --cluster-to <D> --cluster-slots 7 --cluster-yes
reshard A --cluster-from <D> --cluster-to <D> --cluster-slots 1 --cluster-yes
del-node A <D>
rebalance A --cluster-simulate
rebalance A --cluster-weight <A>=3 <B>=2.5 <C>=1.5 --cluster-simulate
B: CLUSTER SETSLOT 5061 IMPORTING <A>
A: CLUSTER SETSLOT 5061 MIGRATING <B>
reshard A --cluster-from all --cluster-to <D> --cluster-slots 1 --cluster-yes
fix A
A: CLUSTER SETSLOT 3300 MIGRATING <C>
fix A
C: CLUSTER SETSLOT 3300 IMPORTING <A>
fix A
C: CLUSTER SETSLOT 5061 IMPORTING <B>
B: CLUSTER SETSLOT 5061 MIGRATING <C>
B: MIGRATE 127.0.0.1 #C "" 0 5000 KEYS {bar}1
fix A
B: MGET {bar}1 {bar}2 {bar}3
B: CLUSTER SETSLOT 3300 IMPORTING <A>
C: CLUSTER SETSLOT 3300 IMPORTING <A>
A: CLUSTER SETSLOT 3300 MIGRATING <B>
fix A
B: MGET {b}1 {b}2
A: CLUSTER SETSLOT 3300 IMPORTING <B>
C: CLUSTER SETSLOT 3300 IMPORTING <B>
B: CLUSTER SETSLOT 3300 MIGRATING <D>
fix A
info A`;

async function realCluster() {
  const servers = [];
  for (const _ of NODES) {
    const settings = ['--cluster-enabled', 'yes', '--cluster-node-timeout', '2000'];
    const server = await startRedis([...settings, '--cluster-port', `${await freePort()}`]);
    onTestFinished(() => server.stop());
    servers.push(server);
  }
  const ask = async (port, line) =>
    plain((await servers.find((each) => each.port === port).send(request(line))).reply);
  // It colours its output for an xterm, even through a pipe.
  const env = { ...process.env, TERM: 'dumb' };
  const tool = (line) =>
    new Promise((resolve) => {
      execFile('redis-cli', ['--cluster', ...line.split(' ')], { env }, (error, out, err) =>
        resolve({ ok: !error, text: out + err }),
      );
    });
  return { ports: servers.map(({ port }) => port), ask, tool, wait: () => sleep(200) };
}

function simulatedCluster() {
  const bed = new Bed(NODES.length);
  return {
    ports: portsFrom(6379, NODES.length),
    ask: (port, line) => bed.ask(port, line),
    tool: (line) => bed.toolWithLua(`${line} --verbose`),
    wait: () => bed.wait(SECOND / 5),
  };
}

/** Until every node that has joined is up and knows all the others. */
async function settle({ ports, ask, wait }) {
  for (;;) {
    await wait();
    const views = await Promise.all(ports.map((port) => ask(port, 'CLUSTER NODES')));
    const states = await Promise.all(ports.map((port) => ask(port, 'CLUSTER INFO')));
    const joined = views.filter((view) => view.trim().includes('\n'));
    const knowsAll = (view) => view.match(/master/g).length === joined.length && !view.includes('handshake');
    if (
      joined.every(knowsAll) &&
      states.filter((state) => state.includes('state:ok')).length === joined.length
    )
      return;
  }
}

/** Nodes are listed in the order of a hash table, and the dots of waiting depend on chance. */
function tidy(text) {
  const lines = text
    .replace(/^# .*/gm, '')
    .replace(/\n +(?=slots:)/g, ' ')
    .replace(/\b[A-D](,[A-D])+\b/g, (nodes) => nodes.split(',').sort().join())
    .split('\n')
    .filter((line) => !/^\.*$/.test(line));
  const listsNode = (line) => /^ *M: |keys \||has slots in/.test(line);
  const sorted = lines.filter(listsNode).sort();
  return lines.map((line) => (listsNode(line) ? sorted.shift() : line));
}

async function transcript(cluster) {
  const { ports, ask, tool } = cluster;
  const ids = await Promise.all(ports.map((port) => ask(port, 'CLUSTER MYID')));
  const at = (name) => NODES.indexOf(name);
  const concrete = (line) =>
    line.replace(/<([A-D])>|#([A-D])|\b([A-D])\b/g, (_, id, port, node) =>
      id ? ids[at(id)] : port ? ports[at(port)] : `127.0.0.1:${ports[at(node)]}`,
    );
  const abstract = (text) =>
    NODES.reduce(
      (done, name, n) =>
        done
          .replaceAll(`127.0.0.1:${ports[n]}`, name)
          .replaceAll(ids[n], `<${name}>`)
          .replaceAll(ids[n].slice(0, 8), name),
      text,
    );

  const said = [];
  for (const line of SCRIPT.trim().split('\n')) {
    if (line === 'settle') await settle(cluster);
    else if (line[1] === ':') said.push([line, await ask(ports[at(line[0])], concrete(line.slice(3)))]);
    else {
      const { ok, text } = await tool(concrete(line));
      said.push([line, ok, tidy(abstract(text))]);
    }
  }
  return said;
}

test.skipIf(!hasRedis)(
  'create, check, add-node, reshard, rebalance, fix, del-node and info',
  async () => expect(await transcript(simulatedCluster())).toEqual(await transcript(await realCluster())),
  60_000,
);
