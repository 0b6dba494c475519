import { FineNetwork, request, SECOND } from '../../engine/bed.test-helpers';
import { clusterHost } from '../../engine/cluster';
import { frameCluster } from '../../engine/inspect/cluster-frame';
import { Wire } from '../network/wire';
import { ClusterDesk, parseTool } from '.';

export { request, SECOND };
export const portsFrom = (first, count) => Array.from({ length: count }, (_, n) => first + n);
export const plain = (reply) => reply.items?.map(plain) ?? reply.text ?? reply.value ?? reply.why ?? null;

/** Empty cluster nodes from port 6379 on, and a desk to work on them from. */
export class Bed extends FineNetwork {
  constructor(nodes, seed = 1) {
    super(seed);
    const { clock, network } = this;
    const servers = () =>
      new Map([...this.hosts].flatMap(([port, { server }]) => (server ? [[port, server]] : [])));
    this.desk = new ClusterDesk({ clock, network, seed, servers });
    this.station = network.station('test');
    for (const port of portsFrom(6379, nodes)) {
      const settings = {
        port: `${port}`,
        save: '',
        'cluster-node-timeout': '5000',
        'repl-diskless-sync-delay': '0',
      };
      this.hosts.set(port, clusterHost(this.machine(port), Object.entries(settings)));
      this.hosts.get(port).start();
      this.wait(13_000);
    }
  }

  /** The first `nodes` make a cluster, and `spare` more stay out of it. */
  static formed(nodes, replicas, spare = 0) {
    const bed = new Bed(nodes + spare);
    bed.desk.form(portsFrom(6379, nodes), replicas);
    return bed;
  }

  /** Redscope's remarks are printed after a `#`. */
  start(line) {
    const lines = [];
    const paper = { say: (text) => lines.push(text), remark: ({ en }) => lines.push(`# ${en}`) };
    const call = parseTool(line.split(' '));
    if (call.problem) throw new Error(call.problem.en);
    return { run: this.desk.start(call, paper), lines };
  }

  tool(line) {
    const { run, lines } = this.start(line);
    this.until(() => run.done);
    return { ok: run.succeeded, text: lines.join('\n') };
  }

  /** For one that may hold the clock while Lua loads, as `add-node` does to copy functions. */
  async toolWithLua(line) {
    const { run, lines } = this.start(line);
    while (!run.done) {
      this.until(() => run.done || this.clock.hold);
      await this.clock.hold;
    }
    return { ok: run.succeeded, text: lines.join('\n') };
  }

  /** Lines are sent on one connection. Returns the last reply. */
  ask(port, ...lines) {
    const wire = new Wire(this.station, this.clock, port);
    const replies = [];
    for (const line of lines) wire.send(request(line), Infinity, (reply) => replies.push(plain(reply)));
    this.until(() => replies.length === lines.length);
    wire.close();
    return replies.at(-1);
  }

  view(port) {
    return frameCluster(this.hosts.get(port).server);
  }

  id(port) {
    return this.view(port).id;
  }

  /** By port, as `believer` has them. */
  slots(believer = 6379) {
    const owners = this.view(believer).nodes.filter(({ slotCount }) => slotCount > 0);
    const text = (ranges) => ranges.map((range) => [...new Set(range)].join('-')).join(' ');
    return Object.fromEntries(owners.map(({ port, slots }) => [port, text(slots)]));
  }

  /** The first half of moving a slot by hand. */
  open(slot, from, to) {
    this.ask(to, `CLUSTER SETSLOT ${slot} IMPORTING ${this.id(from)}`);
    this.ask(from, `CLUSTER SETSLOT ${slot} MIGRATING ${this.id(to)}`);
  }

  migrate(from, to, key, options = '') {
    return this.ask(from, `MIGRATE 127.0.0.1 ${to} "" 0 5000 ${options} KEYS ${key}`);
  }
}
